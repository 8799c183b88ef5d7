"""Plays many deals, and says what they show."""
