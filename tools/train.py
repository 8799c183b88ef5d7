"""The training command. It prints the learning curve as it goes."""

import argparse
import time
from pathlib import Path

import numpy as np

from sirtommy_widget._champion.network import Array, Network, Networks, save_networks
from sirtommy_widget._champion.training.descent import new_network
from sirtommy_widget._champion.training.openings import opening_state
from sirtommy_widget._champion.training.self_play import learn_to_save_cards, learn_to_win
from sirtommy_widget._rules.rules import STANDARD
from sirtommy_widget._simulation.compiler.jit import jit
from sirtommy_widget._simulation.running.decks import dealt_ranks

FIRST_TRAINING_DEAL = 2**63
FIRST_CHECKING_DEAL = 2**62
BATCH = 1000
CHECKS = 10

# Both rates fall in a straight line to zero. Shares of cards differ less than chances of winning
# do, so their errors are small and need the higher rate.
RATE_FOR_WINS, RATE_FOR_CARDS = 0.006, 0.02

# Some games have faults, so that the positions which beginners reach are learned too.
CARELESS_GAMES, MOST_CARELESS_CARDS = 0.3, 36
CLUMSY_GAMES, MOST_SLIPS = 0.1, 0.5


def train(games: int, seed: int, checking_games: int, output: Path) -> None:
    random = np.random.default_rng(seed)
    networks = Networks(wins=new_network(128, 32, random), cards=new_network(32, 16, random))
    _train_for_wins(networks.wins, games, checking_games, random)
    _train_for_cards(networks.cards, games, np.random.default_rng([seed, 1]))
    save_networks(networks, output)


def _train_for_wins(
    network: Network, games: int, checking_games: int, random: np.random.Generator
) -> None:
    learn, start = jit(learn_to_win, fastmath=True, error_model="numpy"), opening_state()
    checking_decks = _decks(FIRST_CHECKING_DEAL, checking_games)
    print("games,cpu_minutes,win_rate", flush=True)
    played = 0
    for check in range(1, CHECKS + 1):
        while batch := min(BATCH, games * check // CHECKS - played):
            decks = _decks(FIRST_TRAINING_DEAL + played, batch)
            rate = RATE_FOR_WINS * (1 - played / games)
            learn(network, start, decks, _faults(random, batch), rate, random)
            played += batch
        wins = learn(network, start, checking_decks, np.zeros((checking_games, 2)), 0.0, random)
        print(f"{played},{time.process_time() / 60:.1f},{wins / checking_games:.4f}", flush=True)


def _train_for_cards(network: Network, games: int, random: np.random.Generator) -> None:
    learn, start = jit(learn_to_save_cards, fastmath=True, error_model="numpy"), opening_state()
    for played in range(0, games, BATCH):
        decks = _decks(FIRST_TRAINING_DEAL + played, min(BATCH, games - played))
        learn(network, start, decks, RATE_FOR_CARDS * (1 - played / games), random)


def _faults(random: np.random.Generator, games: int) -> Array:
    """For each game, the cards played carelessly at its start, and its share of random choices."""
    careless = random.integers(1, MOST_CARELESS_CARDS + 1, games)
    careless[random.random(games) >= CARELESS_GAMES] = 0
    slips = MOST_SLIPS * random.random(games) ** 2  # seldom, in most of the clumsy games
    slips[random.random(games) >= CLUMSY_GAMES] = 0
    return np.column_stack([careless, slips])


def _decks(first_deal: int, count: int) -> Array:
    return dealt_ranks(np.uint64(first_deal) + np.arange(count, dtype=np.uint64), STANDARD)


def _positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the champion's networks. Needs Numba.")
    parser.add_argument("output", type=Path, help="the .npz file to write")
    parser.add_argument("--games", type=_positive, default=1_200_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checking-games", type=_positive, default=5000, help="for the curve")
    arguments = parser.parse_args()
    if not arguments.output.parent.is_dir():
        parser.error(f"there is no folder {arguments.output.parent}")
    train(arguments.games, arguments.seed, arguments.checking_games, arguments.output)


if __name__ == "__main__":
    main()
