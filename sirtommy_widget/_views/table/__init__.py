"""A table's state, its actions and its snapshots."""
