"""Reads what a class handed in: texts, sheets and folders. It judges no game."""
