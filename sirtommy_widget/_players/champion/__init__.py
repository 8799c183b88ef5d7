"""The champion's insides: options, features, the network and exact endings.

This is tuned code. It is plain Python over flat sequences of ints, kept to what Numba accepts,
so that one definition serves hints (lists, uncompiled) and training and simulation (arrays,
compiled). `tests/champion/` ties it to the readable rules.
"""
