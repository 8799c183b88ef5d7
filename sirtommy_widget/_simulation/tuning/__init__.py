"""Searches for the numbers with which a strategy wins most."""
