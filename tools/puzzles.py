"""Keeps `_assets/puzzles.json`: python -m tools.puzzles [--find N]

It labels the stored puzzles afresh, since themes follow the coach. With `--find` it first replaces
them with new ones, which takes Numba and about three seconds each.
"""

import argparse
import json
import random
from collections import Counter
from itertools import count, islice
from math import sqrt

import numpy as np

import sirtommy_widget as st
from sirtommy_widget._champion.judge import Judge
from sirtommy_widget._coach.advice import Choices
from sirtommy_widget._coach.puzzles import STORE
from sirtommy_widget._coach.sight import Sight
from sirtommy_widget._game.strategy import play_card, resolved
from sirtommy_widget._rules.moves import as_move
from sirtommy_widget._simulation.compiler.champion_loop import champions_loop
from sirtommy_widget.strategies import champion, closest, least_buried, patient

FIRST_DEAL = 3_000_001
MARGIN = 0.15
LIKELY_MARGIN = 0.24  # the network must see this much, or playing out seldom confirms the margin
PLAYOUTS = 400
CARDS_APART = 10  # for two puzzles from one game


def move_of(strategy, position):
    return next(play_card(resolved(strategy), position))[0]


def margin_of(lines, move):
    return lines[move].chance - max(line.chance for other, line in lines.items() if other != move)


def real_play(deal):
    """A game at each new card. `patient` plays it, or in even deals shares it with the champion."""
    game, chance = st.Game(deal), random.Random(deal)
    while game.stock_size > 2 and not game.position.locked:
        game.draw()
        yield game
        game.step(patient if deal % 2 or chance.random() < 0.5 else champion)


def played_out(position, line, shuffler):
    """The champion's chance with the unseen cards reshuffled, and that estimate's variance."""
    if line.exact:
        return line.chance, 0
    unseen = np.repeat(np.arange(len(position.unseen), dtype=np.int8), position.unseen)
    decks = shuffler.permuted(np.tile(unseen, (PLAYOUTS, 1)), axis=1)
    rate = np.mean(champions_loop(position, progress=False)(decks) == 52)
    return rate, rate * (1 - rate) / PLAYOUTS


def is_confirmed(position, lines, best, seed):
    """The margin must hold against each other move, less two standard errors."""
    shuffler = np.random.default_rng(seed)
    chance, variance = played_out(position.after(best), lines[best], shuffler)
    rivals = [move for move in lines if move != best]
    others = (played_out(position.after(move), lines[move], shuffler) for move in rivals)
    return all(chance - other - 2 * sqrt(variance + more) >= MARGIN for other, more in others)


def found():
    for deal in count(FIRST_DEAL):
        stock_at_last = 52 + CARDS_APART
        for game in real_play(deal):
            position, judge = game.position, Judge()
            best = judge.best(position).first_move
            is_obvious = best in (move_of(closest, position), move_of(least_buried, position))
            if is_obvious or stock_at_last - game.stock_size < CARDS_APART:
                continue
            if margin_of(lines := judge.lines(position), best) >= LIKELY_MARGIN:
                stock_at_last = game.stock_size
                if is_confirmed(position, lines, best, deal):
                    yield game.record(), str(best)


def labelled(puzzles):
    """The level says which rule finds the move.

    The theme speaks against a tempting move: a simple rule's, or one that does not lose at once.
    Of those causes, it is the one that has fewest puzzles so far.
    """
    rules, themes = {"easy": patient, "medium": st.strategies.scorecard}, Counter()
    for record, answer, *_ in puzzles:
        position, best = st.Game.from_record(record).position, as_move(answer)
        choices = Choices(Sight.of(position))
        tempting = [move_of(closest, position), move_of(least_buried, position)]
        tempting += [move for move, line in choices.lines.items() if line.chance and move != best]
        kinds = [kind for move in tempting if (kind := choices.cause(move).kind) != "unclear"]
        finders = (level for level, rule in rules.items() if move_of(rule, position) == best)
        if kinds and margin_of(choices.lines, best) >= MARGIN:
            theme = min(kinds, key=themes.__getitem__)
            themes[theme] += 1
            yield record, answer, theme, next(finders, "hard")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--find", type=int, metavar="N")
    wanted = parser.parse_args().find
    puzzles = islice(found(), wanted) if wanted else json.loads(STORE.read_text(encoding="utf-8"))
    rows = ",\n".join(map(json.dumps, labelled(puzzles)))
    STORE.write_text(f"[\n{rows}\n]\n", encoding="utf-8")
