"""What several test modules share."""

import json
from pathlib import Path

import pytest
from hypothesis import strategies as hs

import sirtommy_widget as st
from sirtommy_widget._core.hand_in import name_in, read_line
from sirtommy_widget._work.work import work_in

ROOT = Path(__file__).parent.parent
RECORDS = json.loads((ROOT / "tests/fixtures/records-v1.json").read_text(encoding="utf-8"))

any_rules = hs.builds(st.Rules, hs.integers(1, 8), hs.integers(1, 13), hs.integers(1, 4))
tiny_rules = hs.builds(st.Rules, hs.integers(1, 3), hs.integers(1, 3), hs.integers(1, 2))


def outside_path(name):
    """Reference data that is kept beside the checkout, not in it."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"the outside reference data {name} is not beside this checkout")
    return path


def outside_data(name):
    return json.loads(outside_path(name).read_text(encoding="utf-8"))


def play_randomly(game, random, moves=1000):
    for _ in range(moves):
        if game.status == "playing":
            game.push(random.choice(game.legal_moves))
    return game


@hs.composite
def games(draw, rules=any_rules):
    """A game from any kind of start, stopped anywhere."""
    rules, random = draw(rules), draw(hs.randoms(use_true_random=True))
    game = st.Game(draw(hs.integers(0, 2**64 - 1)), rules=rules)
    start = draw(hs.sampled_from(["deal", "deck", "position"]))
    if start == "deck":
        game = st.Game(deck=game.deck, rules=rules)
    elif start == "position":
        play_randomly(game, random, rules.cards)
        game = st.Game.from_position(game.foundations, game.piles, game.card, 1, rules)
    return play_randomly(game, random, draw(hs.integers(0, 3 * rules.cards)))


def snug(position, penalty=4):
    card = position.card
    costs = [
        4 if top == 0 else top - card if top >= card else penalty * (card - top)
        for top in position.tops
    ]
    return costs.index(min(costs))


def problem():
    """The set problem of the lessons: a 10 waits, and 8, J, Q and K are unseen."""
    return st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10", seed=1)


def nosy(position, *, modulus=1009):
    """Its choice depends on everything that a compiled position offers."""
    mixed = position.card + position.stock_size * 3 + position.score * 5
    for index, pile in enumerate(position.piles):
        seen = [len(pile), position.buries(index), pile.count(5), sum(pile[1:-1]), sum(pile[-2:])]
        if pile:
            seen += [pile[-1], pile[0], max(pile), min(pile), position.deadlines[index][-1]]
        if not pile or position.card in pile or position.fits(position.tops[index] + 1):
            seen.append(7)
        for number in seen + list(pile[::-2]) + list(position.foundations + position.unseen):
            mixed = (mixed * 31 + number) % modulus
    return mixed % len(position.piles), "why not"


@st.every_move
def wilful(position):
    """Any legal move, given in each of the ways that a move can be."""
    moves = position.legal_moves
    move = moves[(position.score + sum(position.tops) + position.card) % len(moves)]
    if move.kind == "place":
        return move.pile if position.card % 2 else (f"place {move.pile}", "why not")
    return move if position.score % 2 else str(move)


def read_work(line):
    return work_in(name_in(line), read_line(line))
