"""Worksheets, students' work on them, and its reading and marking."""
