"""Hints with their causes, and the review of a game."""
