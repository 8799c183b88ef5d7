"""The table: the only layer that knows about Jupyter."""
