"""The training command. It prints the learning curve as it goes."""

import argparse
import time
from pathlib import Path

import numpy as np

from .._compiler.jit import jit
from .._engine.network import Array, Network, load_network, save_network
from .._engine.state import opening_state
from .._rules.rules import STANDARD
from .._running.decks import dealt_ranks
from .self_play import learn_from_games, new_network

FIRST_TRAINING_DEAL = 2**63
FIRST_CHECKING_DEAL = 2**62
FIRST_RATE = 0.014  # it falls in a straight line to zero
CLUMSY_GAMES = 0.15  # the share played with slips, so that beginners' positions are learned too
MOST_SLIPS = 0.5  # the highest share of random choices in such a game
BATCH = 1000
CHECKS = 10

# Refining goes on from saved weights, more gently, and adds games in which aces get buried.
FIRST_REFINING_DEAL = FIRST_TRAINING_DEAL + 2**62
FIRST_REFINING_RATE = 0.003
MOST_NEGLECT = 0.8  # the highest share of safe cards buried in such a game


def train(games: int, seed: int, checking_games: int, output: Path, saved: Path | None) -> None:
    random = np.random.default_rng(seed)
    if saved:
        network = Network(*(layer.astype(np.float32) for layer in load_network(saved)))
        first_deal, first_rate = FIRST_REFINING_DEAL, FIRST_REFINING_RATE
    else:
        network, first_deal, first_rate = new_network(random), FIRST_TRAINING_DEAL, FIRST_RATE
    start = opening_state()
    learn = jit(learn_from_games, fastmath=True, error_model="numpy")
    checking_decks = _decks(FIRST_CHECKING_DEAL, checking_games)

    print("games,cpu_minutes,win_rate", flush=True)
    played = 0
    for check in range(1, CHECKS + 1):
        while batch := min(BATCH, games * check // CHECKS - played):
            faults = np.zeros((batch, 2))
            faults[:, 0] = _shares(random, batch, MOST_SLIPS)
            if saved:
                faults[:, 1] = _shares(random, batch, MOST_NEGLECT)
            rate = first_rate * (1 - played / games)
            learn(network, start, _decks(first_deal + played, batch), rate, faults, random)
            played += batch
        wins = learn(network, start, checking_decks, 0.0, np.zeros((checking_games, 2)), random)
        save_network(network, output)
        print(f"{played},{time.process_time() / 60:.1f},{wins / checking_games:.4f}", flush=True)


def _shares(random: np.random.Generator, games: int, most: float) -> Array:
    """How often each game shows a fault: never in most games, and seldom in most of the rest."""
    return (random.random(games) < CLUMSY_GAMES) * most * random.random(games) ** 2


def _decks(first_deal: int, count: int) -> Array:
    return dealt_ranks(np.uint64(first_deal) + np.arange(count, dtype=np.uint64), STANDARD)


def _positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the champion's network. Needs Numba.")
    parser.add_argument("output", type=Path, help="the .npz file to write")
    parser.add_argument("--games", type=_positive, default=5_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checking-games", type=_positive, default=5000, help="for the curve")
    parser.add_argument("--refine", type=Path, metavar="WEIGHTS", help="go on from this .npz file")
    arguments = parser.parse_args()
    if arguments.refine and not arguments.refine.is_file():
        parser.error(f"there is no file {arguments.refine}")
    if not arguments.output.parent.is_dir():
        parser.error(f"there is no folder {arguments.output.parent}")
    train(
        arguments.games,
        arguments.seed,
        arguments.checking_games,
        arguments.output,
        arguments.refine,
    )


if __name__ == "__main__":
    main()
