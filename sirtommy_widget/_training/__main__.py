"""The training command. It prints the learning curve as it goes."""

import argparse
import time
from pathlib import Path

import numpy as np

from .._engine.network import Array, save_network
from .._engine.state import opening_state
from .._experiments.decks import dealt_ranks
from .._experiments.jit import jit
from .._rules.rules import STANDARD
from .self_play import learn_from_games, new_network

FIRST_TRAINING_DEAL = 2**63
FIRST_CHECKING_DEAL = 2**62
FIRST_RATE = 0.014  # it falls in a straight line to zero
CLUMSY_GAMES = 0.15  # the share played with slips, so that beginners' positions are learned too
MOST_SLIPS = 0.5  # the highest share of random choices in such a game
BATCH = 1000
CHECKS = 10


def train(games: int, seed: int, checking_games: int, output: Path) -> None:
    random = np.random.default_rng(seed)
    network = new_network(random)
    start = opening_state()
    learn = jit(learn_from_games, fastmath=True, error_model="numpy")
    checking_decks = _decks(FIRST_CHECKING_DEAL, checking_games)

    print("games,cpu_minutes,win_rate", flush=True)
    played = 0
    for check in range(1, CHECKS + 1):
        while batch := min(BATCH, games * check // CHECKS - played):
            clumsy = random.random(batch) < CLUMSY_GAMES
            slips = clumsy * MOST_SLIPS * random.random(batch) ** 2
            rate = FIRST_RATE * (1 - played / games)
            learn(network, start, _decks(FIRST_TRAINING_DEAL + played, batch), rate, slips, random)
            played += batch
        wins = learn(network, start, checking_decks, 0.0, np.zeros(checking_games), random)
        save_network(network, output)
        print(f"{played},{time.process_time() / 60:.1f},{wins / checking_games:.4f}", flush=True)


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
    arguments = parser.parse_args()
    if not arguments.output.parent.is_dir():
        parser.error(f"there is no folder {arguments.output.parent}")
    train(arguments.games, arguments.seed, arguments.checking_games, arguments.output)


if __name__ == "__main__":
    main()
