"""The win rate after each step of docs/playing-well.md: python -m benchmarks.playing_well [GAMES]

`reader` follows the page word for word, and shares no code with `scorecard`.
"""

import sys
from functools import partial

import sirtommy_widget as st

FIRST_DEAL = 5_000_001  # the points were not chosen on these deals


def price(pile, card):
    """Step 1."""
    top = pile[-1] if pile else 14
    points = 0 if top == card + 1 else 2
    if top > card:
        points += top - card - 1
    for under in pile:
        if under < card:
            points += card - under - 1
        elif under == card:
            points -= 1
    return points


def best_deadline(position, rank):
    return max(position.deadline_for(rank, pile) for pile in range(4))


def danger(position, pile):
    """Step 4."""
    card, points = position.card, 0
    deadline = position.deadline_for(card, pile)
    if deadline < 4 and deadline == 1 + sum(top >= card for top in position.foundations):
        points += 4
    for rank in (11, 12, 13):
        if position.unseen[rank]:
            drop = best_deadline(position, rank) - best_deadline(position.after(pile), rank)
            points += 2 * drop
    return points


def may_play(position, move, step):
    """Step 2."""
    return step < 2 or not position.after(move).locked


@st.every_move
def reader(position, step=4):
    """Somebody who has read up to this step."""
    best, least = -1, 999
    if position.card:
        if position.fits(position.card) and may_play(position, position.legal_moves[0], step):
            return "build"
        for pile in range(4):
            points = price(position.piles[pile], position.card)
            points += danger(position, pile) if step >= 4 else 0
            if points < least and may_play(position, pile, step):
                best, least = pile, points
        return f"place {max(best, 0)}"  # if every pile locks, the game is lost anyway
    for move in position.legal_moves:
        if move.kind == "build" and may_play(position, move, step):
            lowest = min(position.piles[move.pile]) if step >= 3 else 0
            if lowest < least:
                best, least = move.pile + 0, lowest
    if best >= 0:
        return f"build {best}"
    return "draw" if position.stock_size else position.legal_moves[0]


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 20_000
    players = {"closest": st.strategies.closest}
    players |= {f"step {step}": partial(reader, step=step) for step in range(1, 5)}
    players["step 5"] = st.strategies.scorecard
    print(st.compare(players, games, first_deal=FIRST_DEAL, compiled=True))
