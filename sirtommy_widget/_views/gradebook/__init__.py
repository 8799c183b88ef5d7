"""Python's end of the screen on which a teacher collects, marks and exports."""
