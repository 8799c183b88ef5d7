"""Turns strategies into machine code with Numba. It is loaded only when something is compiled."""
