"""The lessons, and a whole class's games read back."""
