"""Plays many deals: which ones, in what batches, on which workers, and with a progress bar."""
