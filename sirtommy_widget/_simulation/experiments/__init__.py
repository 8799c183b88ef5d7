"""The questions that are put to many deals, such as `simulate`, and their results."""
