"""Trains the champion's network by self-play: `python -m tools.train --help`.

Learning is by temporal differences and gradient descent, and some games start from the positions
that beginners reach. All of that is meant to be compiled. Last comes the fit of the correction,
which turns the network's chances into the shares of games really won.
"""

import numpy as np

from sirtommy_widget._core.position import opening_position
from sirtommy_widget._core.rules import STANDARD
from sirtommy_widget._players.champion.choice import best_line
from sirtommy_widget._players.champion.endings import is_deadlocked, is_ending, new_memo
from sirtommy_widget._players.champion.features import ROWS, SEATS
from sirtommy_widget._players.champion.network import (
    DEADLOCKED,
    LEAK,
    Array,
    Network,
    Networks,
    correction_terms,
    evaluate,
    forward,
    logits_of,
    move_sums,
    rows_of,
    sigmoid,
)
from sirtommy_widget._players.champion.state import (
    BUILD,
    CARD,
    LEFT,
    STOCK,
    State,
    choices,
    fits,
    play,
    play_safe_builds,
    reach,
    state_of,
    top,
    turn,
)

DENSE_RATE = 0.2  # of the upper layers, which every position updates, beside the table's


def new_network(width: int, nodes: int, random: np.random.Generator) -> Network:
    table = np.zeros((ROWS, width), np.float32)  # rows that never occur stay 0, and compress
    hidden = random.normal(0, (2 / width) ** 0.5, (nodes, width + 1))
    output = random.normal(0, (1 / nodes) ** 0.5, nodes + 1)
    return Network(table, hidden.astype(np.float32), output.astype(np.float32))


def descend(network: Network, state: State, target: float, rate: float, for_wins: bool) -> None:
    """One step on the cross-entropy."""
    table, hidden, output = network
    width, rows = table.shape[1], rows_of(state, for_wins)
    sums, first = np.zeros(width, np.float32), np.empty(width, np.float32)
    second = np.empty(len(hidden), np.float32)
    move_sums(table, sums, np.zeros(SEATS, np.int32), rows)
    error = sigmoid(forward(network, sums, first, second)) - target
    dense_rate = rate * DENSE_RATE

    gradient = np.zeros(width, np.float32)
    for node in range(len(hidden)):
        node_error = np.float32(error * output[node] * (1.0 if second[node] > 0 else LEAK))
        step = np.float32(dense_rate * node_error)
        output[node] -= dense_rate * error * second[node]
        for unit in range(width):
            gradient[unit] += node_error * hidden[node, unit]
            hidden[node, unit] -= step * first[unit]
        hidden[node, width] -= step
    output[-1] -= dense_rate * error

    for unit in range(width):
        gradient[unit] *= np.float32(rate * (1.0 if first[unit] >= 0 else LEAK))
    for row in rows:
        if row > 0:
            for unit in range(width):
                table[row, unit] -= gradient[unit]


def careless_opening(start: State, ranks: Array, random: np.random.Generator) -> State:
    """Play these cards as one of several kinds of beginner would."""
    state = start.copy()
    builds = random.random() < 0.75  # the others lay every card on a pile, aces too
    wildness = min(1.0, 1.5 * random.random() ** 2) if builds else 1.0
    for rank in ranks:
        turn(state, rank)
        if builds and fits(state, rank):
            play(state, BUILD)
        elif random.random() < wildness:
            play(state, int(random.random() * 4))
        else:
            play(state, _closest_pile(state))
        while builds and len(choices(state)) > 0:
            play(state, choices(state)[0])
    play_safe_builds(state)
    return state


def _closest_pile(state: State) -> int:
    """The traditional advice, as in `strategies.closest`."""
    best, least = 0, 99
    for pile in range(4):
        rank = top(state, pile)
        cost = rank if rank >= state[CARD] else 20 if rank == 0 else 40 - rank
        if cost < least:
            best, least = pile, cost
    return best


def opening_state() -> State:
    """The standard game before its first card, in the form for compiled code."""
    return np.array(state_of(opening_position(STANDARD)), np.int8)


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


_NEWTON_STEPS = 10
_PRIOR = 30  # how many forecasts' worth of trust goes to leaving the chances as they are


def forecasts(networks: Networks, starts: Array, decks: Array) -> tuple[Array, Array, Array]:
    """Play each deck's last cards from its start. Meant to be compiled.

    It gives the uncorrected chance at each card (NaN before the start), whether that was exact,
    and whether each game was won.
    """
    chances, exact = np.full(decks.shape, np.nan), np.zeros(decks.shape, np.bool_)
    won = np.zeros(len(decks), np.bool_)
    for game in range(len(decks)):
        state, memo = starts[game].copy(), new_memo()
        for index in range(decks.shape[1] - state[STOCK], decks.shape[1]):
            turn(state, decks[game, index])
            line, chance, is_exact = best_line(state, networks, is_ending(state), memo)
            chances[game, index], exact[game, index] = chance, is_exact
            if is_exact and chance == 0:
                break
            play_safe_builds(state)
            for move in line:
                play(state, move)
                play_safe_builds(state)
        won[game] = state[LEFT] == 0
    return chances, exact, won


def fitted_correction(chances: Array, exact: Array, won: Array) -> Array:
    """A logistic regression of the wins on what `forecasts` estimated."""
    games, cards = np.nonzero((chances > 0) & (chances < 1) & ~exact)
    logits = logits_of(chances[games, cards])
    terms = correction_terms(logits, chances.shape[1] - 1 - cards)
    weights, prior = np.zeros(terms.shape[1]), _PRIOR * np.eye(terms.shape[1])
    for _ in range(_NEWTON_STEPS):
        fitted = sigmoid(logits + terms @ weights)
        slope = terms.T @ (won[games] - fitted) - prior @ weights
        weights += np.linalg.solve((terms.T * (fitted * (1 - fitted))) @ terms + prior, slope)
    return weights
