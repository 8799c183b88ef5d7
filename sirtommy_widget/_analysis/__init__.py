"""Advice, the solver and the review."""
