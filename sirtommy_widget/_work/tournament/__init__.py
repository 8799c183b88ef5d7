"""Races a class's strategies, each in a process of its own."""
