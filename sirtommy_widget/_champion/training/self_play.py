"""Temporal-difference learning from self-play. All of it is meant to be compiled."""

import numpy as np

from ..deadlock import is_deadlocked
from ..network import DEADLOCKED, Array, Network, evaluate, sigmoid
from ..options import reach
from ..state import CARD, LEFT, State, turn
from .descent import descend
from .openings import careless_opening

TRACE = 0.7  # the lambda of TD(lambda)
MOST_RATED = 100
# The end of a game that is as good as won takes much time and teaches little, so most are cut.
SURE, SURE_GAMES_CUT = 6.0, 0.8
FEWEST_CARELESS, MOST_CARELESS = 10, 44  # the cards played before a lost game is taken up


def learn_to_win(
    network: Network,
    start: State,
    decks: Array,
    faults: Array,
    rate: float,
    random: np.random.Generator,
) -> int:
    """Play each deck of ranks, and learn. Returns the number of games won.

    `faults` has two numbers for each game: the cards that are played carelessly at its start, and
    the share of random choices after those.
    """
    won = 0
    for game in range(len(decks)):
        deck, careless, slips = decks[game], int(faults[game, 0]), faults[game, 1]
        state = careless_opening(start, deck[:careless], random)
        won += _play_to_win(network, state, deck[careless:], slips, rate, random)
    return won


def learn_to_save_cards(
    network: Network, start: State, decks: Array, rate: float, random: np.random.Generator
) -> None:
    """Begin each deck carelessly. If that loses the game, play on for cards, and learn."""
    for deck in decks:
        careless = random.integers(FEWEST_CARELESS, MOST_CARELESS + 1)
        state = careless_opening(start, deck[:careless], random)
        if is_deadlocked(state):
            _play_for_cards(network, state, deck[careless:], rate)


def _play_to_win(
    network: Network,
    state: State,
    stock: Array,
    slips: float,
    rate: float,
    random: np.random.Generator,
) -> bool:
    """Play until the game is won or deadlocked. Says whether it was won."""
    if not _is_alive(network, state):
        return False
    path = [state]
    may_be_cut = rate > 0 and random.random() < SURE_GAMES_CUT
    best_values, traces = np.zeros(len(stock)), np.full(len(stock), TRACE)
    for index, rank in enumerate(stock):
        options = _options_after(path[-1], rank, index == len(stock) - 1)
        if index == len(stock) - 1:
            best_values[index] = min([option[LEFT] for option in options]) == 0
            break
        logits = evaluate(network, options, for_wins=True)
        best = _first_alive(options, logits, np.argsort(-logits))
        if best < 0:
            break
        best_values[index] = sigmoid(logits[best])
        if may_be_cut and logits[best] > SURE:
            break
        if random.random() < slips:  # what follows a slip says nothing of the best play
            best = _first_alive(options, logits, np.argsort(random.random(len(options))))
            traces[index] = 0
        path.append(options[best])
    _learn(network, path, best_values, traces, rate, for_wins=True)
    return bool(best_values[-1] == 1)


def _play_for_cards(network: Network, state: State, stock: Array, rate: float) -> None:
    path, best_values = [state], np.zeros(len(stock))
    for index, rank in enumerate(stock[:-1]):
        options = _options_after(path[-1], rank, is_last=False)
        logits = evaluate(network, options, for_wins=False)
        best_values[index] = sigmoid(logits.max())
        path.append(options[logits.argmax()])
    left = min([option[LEFT] for option in _options_after(path[-1], stock[-1], is_last=True)])
    best_values[-1] = 1 - left / 52
    _learn(network, path, best_values, np.full(len(stock), TRACE), rate, for_wins=False)


def _learn(
    network: Network,
    path: list[State],
    best_values: Array,
    traces: Array,
    rate: float,
    for_wins: bool,
) -> None:
    """`best_values[i]` is the worth of the best option after the card that followed `path[i]`."""
    if rate == 0:
        return
    target = best_values[len(path) - 1]
    for index in range(len(path) - 1, -1, -1):
        target = traces[index] * target + (1 - traces[index]) * best_values[index]
        descend(network, path[index], target, rate, for_wins)


def _options_after(state: State, rank: int, is_last: bool) -> list[State]:
    drawn = state.copy()
    turn(drawn, rank)
    reached = reach(drawn, build_late=True, most=2**31 if is_last else MOST_RATED)[0]
    return [option for option in reached if option[CARD] == 0]


def _is_alive(network: Network, state: State) -> bool:
    return evaluate(network, [state], for_wins=True)[0] > DEADLOCKED and not is_deadlocked(state)


def _first_alive(options: list[State], logits: Array, order: Array) -> int:
    for index in order:
        if logits[index] > DEADLOCKED and not is_deadlocked(options[index]):
            return index
    return -1
