"""Replays a class's games, decides which of them count, and reports on them."""
