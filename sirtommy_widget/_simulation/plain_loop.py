"""Plays whole games in plain Python, with no `Game` and no history, and picks deals by difficulty.

A deal's grade says which of the built-in players win it.
"""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from .._core.deals import LAST_DEAL, SHORT_DEALS, RandomDeal, dealt_deck
from .._core.errors import BadInput, quoted, whole_number
from .._core.position import Position, opening_position, turned
from .._core.rules import BUILD, BUILD_FROM, DRAW, PLACE, STANDARD, Move, Rules
from .._core.strategy import (
    Strategy,
    StrategyFunction,
    checked_move,
    chosen_pile,
    play_card,
    resolved,
    unmarked,
)
from ..strategies import champion, closest, king_pile, least_buried, patient

_MOVES = {str(move): move for move in (DRAW, BUILD, *PLACE, *BUILD_FROM)}


def deck_player(strategy: Strategy, start: Position) -> Callable[[Sequence[int], list[Move]], int]:
    """A function from the stock's ranks to the cards up at the end.

    It adds the moves to the list that it is given, in case the strategy fails.
    """
    if strategy.kind == "every move":
        return partial(_play_every_move, strategy, unmarked(strategy.function), start)
    if lists_only_placements(strategy, start):
        return partial(_play_piles, strategy, start.rules)
    return partial(_play_by_the_rules, strategy, start)


def lists_only_placements(strategy: Strategy, start: Position) -> bool:
    return strategy.kind == "piles" and start == opening_position(start.rules)


def _turns(start: Position, deck: Sequence[int]) -> Sequence[int]:
    """The cards to draw, after a 0 if there is something to do before the first draw."""
    return [0, *deck] if start.card or not deck else deck


def _play_by_the_rules(
    strategy: Strategy, position: Position, deck: Sequence[int], choices: list[Move]
) -> int:
    for rank in _turns(position, deck):
        if rank:
            position = turned(position, rank)
            choices.append(DRAW)
        for move, _ in play_card(strategy, position):
            position = position.after(move)
            choices.append(move)
    return position.score


def _play_every_move(
    strategy: Strategy,
    choose: Callable[[Position], object],
    start: Position,
    deck: Sequence[int],
    choices: list[Move],
) -> int:
    """This is tuned code. Any answer that is not plainly a legal move goes to `checked_move`."""
    card, tops, piles, foundations, unseen = start
    top_list, pile_list = list(tops), list(piles)
    foundation_list, counts = list(foundations), list(unseen)
    new, note, stock, count = tuple.__new__, choices.append, len(deck), len(piles)
    for rank in _turns(start, deck):
        if rank:
            card, stock = rank, stock - 1
            counts[card] -= 1
            unseen = tuple(counts)
            note(DRAW)
        while card or stock or any(top - 1 in foundations for top in tops):
            position = new(Position, (card, tops, piles, foundations, unseen))
            answer = choose(position)
            move: Any = answer
            if type(move) is not Move:
                move = (type(move) is str and _MOVES.get(move)) or checked_move(
                    strategy, answer, position
                )
            kind, pile = move.kind, move.pile
            if kind == "draw":
                if stock and not card:
                    break
                checked_move(strategy, answer, position)
            elif pile is not None and not 0 <= pile < count:
                checked_move(strategy, answer, position)
            elif kind == "place":
                if not card:
                    checked_move(strategy, answer, position)
                pile_list[pile] += (card,)
                top_list[pile], card = card, 0
                tops, piles = tuple(top_list), tuple(pile_list)
            else:
                rank = card if pile is None else tops[pile]
                if rank - 1 not in foundations:
                    checked_move(strategy, answer, position)
                foundation_list[foundations.index(rank - 1)] = rank
                foundations = tuple(foundation_list)
                if pile is None:
                    card = 0
                else:
                    rest = pile_list[pile] = piles[pile][:-1]
                    top_list[pile] = rest[-1] if rest else 0
                    tops, piles = tuple(top_list), tuple(pile_list)
            note(move)
    return sum(foundations)


def _play_piles(strategy: Strategy, rules: Rules, deck: Sequence[int], choices: list[Move]) -> int:
    """Tuned: the rules again over lists changed in place. A test ties it to `Game.finish`."""
    choose, count = strategy.function, rules.piles
    piles: list[tuple[int, ...]] = [()] * count
    tops, foundations = [0] * count, [0] * rules.suits
    unseen = [0] + [rules.suits] * rules.ranks
    new = tuple.__new__
    for card in deck:
        unseen[card] -= 1
        if card - 1 not in foundations:
            seen = card, tuple(tops), tuple(piles), tuple(foundations), tuple(unseen)
            pile = choose(new(Position, seen))
            if type(pile) is not int or not 0 <= pile < count:
                pile = chosen_pile(strategy, pile, count)
            choices.append(PLACE[pile])
            piles[pile] += (card,)
            tops[pile] = card
            continue
        foundations[foundations.index(card - 1)] = card
        pile = 0
        while pile < count:
            top = tops[pile]
            if top - 1 in foundations:
                foundations[foundations.index(top - 1)] = top
                rest = piles[pile] = piles[pile][:-1]
                tops[pile] = rest[-1] if rest else 0
                pile = 0
            else:
                pile += 1
    return sum(foundations)


# Whether each player must win. The quickest to ask come first.
GRADES: dict[str, dict[StrategyFunction, bool]] = {
    "easy": {closest: True, king_pile: True, patient: True},
    "medium": {closest: False, king_pile: False, least_buried: False, patient: True},
    "hard": {closest: False, king_pile: False, least_buried: False, patient: False, champion: True},
}


def pick_deal(difficulty: Literal["easy", "medium", "hard"], seed: int | None = None) -> int:
    """Pick the number of a deal that is known to be winnable under the standard rules.

    Args:
        difficulty: An "easy" deal is won by the traditional advice. A "medium" one is won only by
            holding cards back, as `patient` does. A "hard" one is won only by the champion.
        seed: A number that fixes which deal is picked.

    >>> st.Game(st.pick_deal("easy")).finish(st.strategies.closest).status
    'won'
    """
    if not isinstance(difficulty, str) or difficulty not in GRADES:
        choices = list(map(repr, GRADES))
        raise BadInput(
            "settings.choice", name="difficulty", value=quoted(difficulty), choices=choices
        )
    numbers = random.Random(None if seed is None else whole_number("seed", seed, 0, LAST_DEAL))
    start = opening_position(STANDARD)
    players = {
        deck_player(resolved(each), start): wins for each, wins in GRADES[difficulty].items()
    }
    while True:
        deal = numbers.randint(1, SHORT_DEALS)
        deck = [card.rank for card in dealt_deck(deal, STANDARD)]
        if all((play(deck, []) == STANDARD.cards) == wins for play, wins in players.items()):
            return RandomDeal(deal) if seed is None else deal
