"""The training command. It prints the learning curve as it goes."""

import argparse
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from sirtommy_widget._core.rules import STANDARD
from sirtommy_widget._players.champion.network import (
    GRID,
    Array,
    Network,
    Networks,
    correction_terms,
    load_networks,
)
from sirtommy_widget._simulation.compiler.jit import jit, jit_parts, keep_on_disk
from sirtommy_widget._simulation.deals import Deals
from tools.training import (
    careless_opening,
    fitted_correction,
    forecasts,
    learn_to_save_cards,
    learn_to_win,
    new_network,
    opening_state,
)

FIRST_TRAINING_DEAL = 2**63
DEALS_A_SEED = 2**40
FIRST_CHECKING_DEAL = 2**62
BATCH = 1000
CHECKS = 10
NO_CORRECTION = np.zeros_like(correction_terms(np.float64(0), 0))

# Both rates fall in a straight line to zero. Shares of cards differ less than chances of winning
# do, so their errors are small and need the higher rate.
RATE_FOR_WINS, RATE_FOR_CARDS = 0.006, 0.02

# Some games have faults, so that the positions which beginners reach are learned too.
CARELESS_GAMES, MOST_CARELESS_CARDS = 0.3, 36
CLUMSY_GAMES, MOST_SLIPS = 0.1, 0.5


def save_networks(networks: Networks, correction: Array, path: Path) -> None:
    layers: dict[str, Any] = {
        f"{aim}_{name}": np.round(layer * GRID).astype(np.int16)
        for aim, network in networks._asdict().items()
        for name, layer in network._asdict().items()
    }
    with path.open("wb") as file:
        np.savez_compressed(file, correction=np.round(correction * GRID).astype(np.int16), **layers)


def train(arguments: argparse.Namespace) -> None:
    games, seed, output = arguments.games, arguments.seed, arguments.output
    random, first = np.random.default_rng(seed), FIRST_TRAINING_DEAL + (seed - 1) * DEALS_A_SEED
    if arguments.start:
        saved = load_networks(arguments.start)
        wins = Network(*(layer.astype(np.float32) for layer in saved.wins))
        networks = Networks(wins, saved.cards)
    else:
        networks = Networks(wins=new_network(128, 32, random), cards=new_network(32, 16, random))
    if games:
        _train_for_wins(networks.wins, first, arguments, random)
    if not arguments.start:
        _train_for_cards(networks.cards, first, games, np.random.default_rng([seed, 1]))
    save_networks(networks, NO_CORRECTION, output)
    if arguments.calibrating_games:
        networks = load_networks(output)  # rounded, as they will play
        correction = _calibrate(networks, first + games, arguments.calibrating_games, random)
        save_networks(networks, correction, output)


def _train_for_wins(
    network: Network, first: int, arguments: argparse.Namespace, random: np.random.Generator
) -> None:
    games, checking_games = arguments.games, arguments.checking_games
    learn, start = jit(learn_to_win, fastmath=True, error_model="numpy"), opening_state()
    checking_decks = _decks(FIRST_CHECKING_DEAL, checking_games)
    print("games,cpu_minutes,win_rate", flush=True)
    played = 0
    for check in range(1, CHECKS + 1):
        while batch := min(BATCH, games * check // CHECKS - played):
            decks = _decks(first + played, batch)
            rate = arguments.rate * (1 - played / games)
            learn(network, start, decks, _faults(random, batch), rate, random)
            played += batch
        wins = learn(network, start, checking_decks, np.zeros((checking_games, 2)), 0.0, random)
        print(f"{played},{time.process_time() / 60:.1f},{wins / checking_games:.4f}", flush=True)


def _train_for_cards(network: Network, first: int, games: int, random: np.random.Generator) -> None:
    learn, start = jit(learn_to_save_cards, fastmath=True, error_model="numpy"), opening_state()
    for played in range(0, games, BATCH):
        decks = _decks(first + played, min(BATCH, games - played))
        learn(network, start, decks, RATE_FOR_CARDS * (1 - played / games), random)


def _calibrate(networks: Networks, first: int, games: int, random: np.random.Generator) -> Array:
    decks, start = _decks(first, games), opening_state().tolist()
    # The network is gloomy about its own positions and hopeful about beginners', so both count.
    careless = random.integers(4, 27, games) * (random.random(games) < 0.6)
    openings = [deck[:cards].tolist() for deck, cards in zip(decks, careless, strict=True)]
    starts = np.array([careless_opening(start, ranks, random) for ranks in openings], np.int8)
    return fitted_correction(*played_forecasts(networks, starts, decks))


def played_forecasts(networks: Networks, starts: Array, decks: Array) -> list[Array]:
    """`forecasts`, compiled, on all the cores."""
    parts = jit_parts(forecasts, nogil=True, fastmath=True, error_model="numpy")
    keep_on_disk(parts)

    def play(at: int) -> list[Array]:
        return list(parts[0](networks, starts[at : at + BATCH], decks[at : at + BATCH]))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        batches = list(pool.map(play, range(0, len(decks), BATCH)))
    return [np.concatenate(column) for column in zip(*batches, strict=True)]


def _faults(random: np.random.Generator, games: int) -> Array:
    """For each game, the cards played carelessly at its start, and its share of random choices."""
    careless = random.integers(1, MOST_CARELESS_CARDS + 1, games)
    careless[random.random(games) >= CARELESS_GAMES] = 0
    slips = MOST_SLIPS * random.random(games) ** 2  # seldom, in most of the clumsy games
    slips[random.random(games) >= CLUMSY_GAMES] = 0
    return np.column_stack([careless, slips])


def _decks(first_deal: int, count: int) -> Array:
    return Deals(STANDARD, range(first_deal, first_deal + count)).ranks()


def _at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        return int(text)

    return whole_number


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the champion's networks. Needs Numba.")
    add = parser.add_argument
    add("output", type=Path, help="the .npz file to write")
    add("--start", type=Path, help="weights to train on from; their network for cards is kept")
    add("--games", type=_at_least(0), default=1_200_000, help="0 only calibrates --start")
    add("--rate", type=float, default=RATE_FOR_WINS, help="the first learning rate for wins")
    add("--seed", type=_at_least(1), default=1, help="each seed has its own deals")
    add("--checking-games", type=_at_least(1), default=5000, help="for the curve")
    add("--calibrating-games", type=_at_least(0), default=100_000, help="for the correction")
    arguments = parser.parse_args()
    if not arguments.output.parent.is_dir():
        parser.error(f"there is no folder {arguments.output.parent}")
    if arguments.start and not arguments.start.is_file():
        parser.error(f"there is no file {arguments.start}")
    if not arguments.games and not arguments.start:
        parser.error("--games 0 needs --start")
    if not 0 < arguments.rate < 1:
        parser.error("--rate must be between 0 and 1")
    train(arguments)


if __name__ == "__main__":
    main()
