"""The win rate after each step of docs/playing-well.md: python -m benchmarks.playing_well [GAMES]

`reader` follows the page word for word, and shares no code with `scorecard`.
"""

import sys
from functools import partial

import sirtommy_widget as st

FIRST_DEAL = 5_000_001  # the points were not chosen on these deals


def nearness(pile, card):
    """The traditional rule, which step 1 keeps."""
    if not pile:
        return 20
    return pile[-1] if pile[-1] >= card else 40 - pile[-1]


def price(pile, card):
    """Step 2."""
    top, points = pile[-1] if pile else 14, 2
    if top > card:
        points += top - card - 1
    if top == card + 1:
        points -= 3
    for under in pile:
        if under < card:
            points += card - under - 1
        elif under == card:
            points -= 1
    return points


@st.every_move
def reader(position, step=3):
    """Somebody who has read up to this step. It never looks further than its next move."""
    best, least, card = -1, 999, position.card
    if card:
        if position.fits(card) and not position.after("build").locked:
            return "build"
        for number, pile in enumerate(position.piles):
            points = price(pile, card) if step >= 2 else nearness(pile, card)
            if points < least and not position.after(number).locked:
                best, least = number, points
        return f"place {max(best, 0)}"  # if every pile locks, the game is lost anyway
    for number, pile in enumerate(position.piles):
        if pile and position.fits(pile[-1]) and not position.after(f"build {number}").locked:
            lowest = min(pile) if step >= 3 else 0
            if lowest < least:
                best, least = number, lowest
    if best >= 0:
        return f"build {best}"
    return "draw" if position.stock_size else position.legal_moves[0]


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 20_000
    players = {"closest": st.strategies.closest}
    players |= {f"step {step}": partial(reader, step=step) for step in range(1, 4)}
    players["step 4"] = st.strategies.scorecard
    print(st.compare(players, games, first_deal=FIRST_DEAL, compiled=True))
