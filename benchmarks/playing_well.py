"""The win rates of docs/playing-well.md: python -m benchmarks.playing_well [GAMES]

`reader` follows the printed card word for word, and shares no code with `nearest` or `locked`.
"""

import sys
from functools import partial

import sirtommy_widget as st

FIRST_DEAL = 5_000_001  # the method was not chosen on these deals


def lanes(pile):
    found = []
    for card in pile:
        beneath = [lane for lane, under in zip(found, pile, strict=False) if under <= card]
        found.append(min(beneath) - 1 if beneath else 4)
    return found


def locks(position, move, rank):
    after = position.after(move)
    up = sum(top >= rank for top in after.foundations)
    laid = [each for pile in after.piles for each in zip(pile, lanes(pile), strict=True)]
    own = [lane for card, lane in laid if card == rank]
    return any(up + sum(other <= lane for other in own) > lane for lane in own)


@st.every_move
def reader(position, tests_locks=True, is_traditional=False):
    card, piles = position.card, [pile or (14,) for pile in position.piles]

    def allowed(move, rank):
        return not (tests_locks and locks(position, move, rank))

    if card and position.fits(card) and allowed("build", card):
        return "build"
    if card and is_traditional:
        return st.strategies.closest(position)
    if card:
        safe = [number for number in range(4) if allowed(number, card)] or [0]
        higher = [number for number in safe if piles[number][-1] == card + 1]
        return higher[0] if higher else min(safe, key=lambda n: abs(min(piles[n]) - card))
    tops = enumerate(position.tops)
    ready = [
        number for number, top in tops if position.fits(top) and allowed(f"build {number}", top)
    ]
    if ready:
        return f"build {min(ready, key=lambda number: min(piles[number]))}"
    return "draw" if position.stock_size else position.legal_moves[0]


WITHOUT_THE_LOCK_TEST = {
    "the card": partial(reader, tests_locks=False),
    "traditional, with digging": partial(reader, tests_locks=False, is_traditional=True),
}

if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 100_000
    print(st.simulate(st.strategies.nearest, games, first_deal=FIRST_DEAL))
    print(
        st.compare(
            [st.strategies.closest, st.strategies.scorecard], games // 5, first_deal=FIRST_DEAL
        )
    )
    print(st.compare(WITHOUT_THE_LOCK_TEST, games // 50, first_deal=FIRST_DEAL))
