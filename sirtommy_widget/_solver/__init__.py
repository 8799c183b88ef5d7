"""Says whether a game can be won when the stock's order is known."""
