"""How often the coach has a cause, and how often each kind is right: python -m benchmarks.causes

Give a number to go through that many games of each player.
"""

import random
import sys
from collections import Counter
from itertools import permutations

import sirtommy_widget as st
from sirtommy_widget._champion.judge import Judge
from sirtommy_widget._coach.advice import NOTICEABLE, Choices
from sirtommy_widget._coach.causes import cause_of
from sirtommy_widget._coach.mistakes import weighed_moves
from sirtommy_widget._coach.parting import THEMES
from sirtommy_widget._coach.sight import Sight
from sirtommy_widget.strategies import champion, closest, least_buried, patient

REAL_MISTAKE = 0.04
PAIRS_FROM = 10  # every pair of options is tried in one position out of so many


@st.every_move
def slipping(position):
    """The champion, but it lays one card in five on a random pile."""
    slips = random.Random(hash(position))
    if position.card and not position.fits(position.card) and slips.random() < 0.2:
        return f"place {slips.randrange(4)}"
    return champion(position)


PLAYERS = closest, patient, least_buried, slipping


def real_moves(player, deals):
    """Those that were a choice, in a game that could still be won."""
    for deal in deals:
        yield from weighed_moves(st.Game(deal).finish(player)._store.history, Judge())


def tried_both_ways(choices):
    """For two options, the kind of cause found against each, and whether it is the worse one."""
    moves = [move for move, *_ in choices.groups() if move.kind != "draw"]
    for move, other in permutations(moves, 2):
        line, others = choices.lines[move], choices.lines[other]
        if abs(line.chance - others.chance) >= NOTICEABLE and others.chance > 0:
            cause = cause_of(choices.sight, move, line, others, choices._judge)
            yield cause.kind, line.chance < others.chance


def hints(deals):
    """The choices in games that follow the hints, with each game as it then stands."""
    for deal in deals:
        game = st.Game(deal)
        while game.status == "playing":
            choices = Choices(Sight.of(game._store.history.layout))
            game.push(choices.hinted)
            yield choices, game


def holds_back(choices):
    """Whether the hint keeps down a card that could go up."""
    end = choices.sight.after(choices.lines[choices.hinted].moves)
    fitting = [choices.sight.moved_card(move) for move in choices.lines if move.kind == "build"]
    return choices.hinted.kind != "build" and any(card in end.laid for card in fitting)


def report_causes(deals):
    mistakes, pairs = Counter(), Counter()
    for player in PLAYERS:
        own = Counter()
        for index, weighed in enumerate(real_moves(player, deals)):
            if weighed.loss > REAL_MISTAKE:
                own[weighed.choices.cause(weighed.move).kind] += 1
            if index % PAIRS_FROM == 0:
                pairs.update(tried_both_ways(weighed.choices))
        print(f"{player.__name__}: {own['unclear'] / own.total():.1%} of {own.total()} unclear")
        mistakes += own
    print(f"all: {mistakes['unclear'] / mistakes.total():.1%} of {mistakes.total()} (target 8%)")
    for kind in THEMES:
        given = pairs[kind, True] + pairs[kind, False]
        print(
            f"{kind:11} {mistakes[kind] / mistakes.total():6.1%} of mistakes; "
            f"right in {pairs[kind, True] / max(given, 1):.0%} of {given} pairs (target 75%)"
        )


def report_hints(deals):
    placements, holds, wins = Counter(), Counter(), 0
    for choices, game in hints(deals):
        wins += game.status == "won"
        if choices.best.chance > 0 and holds_back(choices):
            holds[choices.reason(choices.hinted).key] += 1
        elif choices.best.chance > 0 and choices.hinted.kind == "place":
            placements[choices.reason(choices.hinted).key] += 1
    print(f"following the hints won {wins} of {len(deals)}")
    for name, counts in (("lay a card", placements), ("hold one back", holds)):
        print(f"{counts.total()} hints {name}:", dict(counts.most_common()))


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 150
    report_causes(range(1, games + 1))
    report_hints(range(1, games + 1))
