"""Plays whole games in plain Python, with no `Game` and no history."""

from collections.abc import Sequence

from .._game.strategy import Strategy, chosen_pile, play_card
from .._rules.moves import DRAW, PLACE, Move
from .._rules.position import Position, opening_position, turned
from .._rules.rules import Rules


def play_deck(strategy: Strategy, deck: Sequence[int], rules: Rules, choices: list[Move]) -> int:
    """The cards up at the end. The strategy's choices go into `choices`, in case it fails."""
    play = _play_every_move if strategy.kind == "every move" else _play_piles
    return play(strategy, deck, rules, choices)


def _play_every_move(
    strategy: Strategy, deck: Sequence[int], rules: Rules, choices: list[Move]
) -> int:
    position = opening_position(rules)
    for rank in deck:
        position = turned(position, rank)
        choices.append(DRAW)
        for move, _ in play_card(strategy, position):
            position = position.after(move)
            choices.append(move)
    return position.score


def _play_piles(strategy: Strategy, deck: Sequence[int], rules: Rules, choices: list[Move]) -> int:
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
