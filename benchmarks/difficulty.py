"""Whether the grades differ for players that took no part in grading.

python -m benchmarks.difficulty
"""

import random
import time
from functools import partial

import sirtommy_widget as st
from sirtommy_widget.strategies import champion, patient
from tests.support import snug

DEALS = 300


def slipping(player, share):
    """It plays as another does, but now and then puts the card on any pile."""
    choices = random.Random(1)

    @st.every_move
    def play(position):
        if position.card and not position.fits(position.card) and choices.random() < share:
            return choices.randrange(4)
        return player(position)

    return play


PLAYERS = {
    "snug, penalty 4": snug,
    "snug, penalty 8": partial(snug, penalty=8),
    "patient, 1 slip in 20": slipping(patient, 0.05),
    "champion, 1 slip in 5": slipping(champion, 0.2),
}

if __name__ == "__main__":
    for difficulty in ("easy", "medium", "hard"):
        deals, longest = [], 0
        for seed in range(DEALS):
            began = time.perf_counter()
            deals.append(st.pick_deal(difficulty, seed))
            longest = max(longest, time.perf_counter() - began)
        print(f"{difficulty}: the slowest pick took {longest:.2f} s (target 1)")
        for name, player in PLAYERS.items():
            print(f"  {name}: {st.simulate(player, deals=deals, progress=False).win_rate:.1%}")
