"""Trains the champion's network by self-play: `python -m tools.train --help`."""
