"""Many games at once: simulation, comparison, and questions about the deck."""
