"""Plays many deals: which ones, in what batches, and on which workers."""
