"""Trains the champion's network by self-play: `python -m sirtommy_widget._training --help`."""
