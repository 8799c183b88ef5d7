"""Corrects the network's chances, so that games given 30% are won three times in ten.

The network is too gloomy in some phases of a game, and too hopeful in others. So its logit gets a
shift, and a slope on each side of 0, that vary with the size of the stock. One position's options
share that size, and therefore keep their order: the correction changes no move.
"""

from typing import Any

import numpy as np

from .network import Array, sigmoid

_STOCKS = np.array([0, 13, 26, 39, 52])  # between these sizes the correction changes linearly
NO_CORRECTION = np.zeros(3 * len(_STOCKS))


def corrected(chances: Any, stocks: Any, correction: Array) -> Any:
    """Chances above 0 and below 1, each with the size of its stock."""
    logits = logits_of(chances)
    return sigmoid(logits + correction_terms(logits, stocks) @ correction)


def logits_of(chances: Any) -> Any:
    return np.log(chances / (1 - chances))


def correction_terms(logits: Any, stocks: Any) -> Array:
    """What a correction's numbers are multiplied by, along the last axis."""
    nearness = np.maximum(0, 1 - np.abs(np.subtract.outer(stocks, _STOCKS)) / _STOCKS[1])
    shapes = np.ones_like(logits), np.minimum(logits, 0), np.maximum(logits, 0)
    return np.concatenate([nearness * shape[..., None] for shape in shapes], axis=-1)
