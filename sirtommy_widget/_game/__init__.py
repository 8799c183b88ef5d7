"""The one mutable object, `Game`, with its history, its record and its stepping."""
