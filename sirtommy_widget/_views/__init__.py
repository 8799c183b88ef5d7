"""Python's end of each widget: state, actions and snapshots. It loads without Jupyter or NumPy."""
