"""Questions, experiments and worksheets, and the school course. It loads without NumPy."""
