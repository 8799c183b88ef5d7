"""What to play, and why."""

from collections.abc import Iterable
from functools import lru_cache

from .._display.report import Report, Reported
from .._game.game import Game
from .._game.strategy import Reason
from .._language import Message, percent, say
from .._rules.moves import DRAW, Move
from .._rules.position import Position, first_safe_build
from .judge import Judge, Option, position_of


class Advice(Reported, tuple[Option, ...]):
    """What `advise` returns: a tuple with an `Option` for each legal move, best first.

    >>> game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    >>> [str(option.moves[0]) for option in st.advise(game)]
    ['place 2', 'place 1', 'place 0', 'place 3']
    """

    def _report(self) -> Report:
        best = self[0]
        rows = [[say("advice.moves"), say("advice.chance")]]
        rows += [[moves_text(option.moves), percent(option.chance)] for option in self]
        lead = (
            say("advice.lead", moves=moves_text(best.moves))
            if best.moves
            else say("advice.no_moves")
        )
        notes = [
            say("advice.exact" if all(option.exact for option in self) else "advice.estimated")
        ]
        if best.chance == 0:
            notes.insert(0, say("advice.lost" if best.exact else "advice.hopeless"))
        return Report(lead, rows, notes)


def advise(game_or_position: Game | Position) -> Advice:
    """List the champion's options here, best first. It does not see the stock's order.

    Under other rules only small games get advice, which is then exact.

    Args:
        game_or_position: A `Game` or a `Position`.

    >>> game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    >>> st.advise(game)[0].moves
    (Move('place', 2),)
    """
    position = position_of(game_or_position)
    return Advice(options_by_move(position).values())


def options_by_move(position: Position) -> dict[Move, Option]:
    """Each legal move with the best way to go on from it, the champion's choice first."""
    judge = Judge()
    best = judge.best(position)
    options = {first_of(best): best}
    for move in position.legal_moves:
        if move == DRAW and move not in options:  # a build can always wait for the next card
            options[move] = Option((), best.chance, best.exact)
        elif move not in options:
            rest = judge.best(position.after(move), seen_from=position)
            # A move that skips a safe build can look better only through the network's noise.
            chance = min(rest.chance, best.chance)
            options[move] = Option((move, *rest.moves), chance, rest.exact or best.exact)
    return dict(sorted(options.items(), key=lambda item: -item[1].chance))


@lru_cache(maxsize=4096)  # reshuffles of one ending meet the same few positions
def champions_move(position: Position) -> tuple[Move, Reason]:
    if position.legal_moves == (DRAW,):
        return DRAW, ""
    if safe := first_safe_build(position):
        return safe, ""
    best = Judge().best(position)
    return first_of(best), reason_for(position, best)


def first_of(option: Option) -> Move:
    return option.moves[0] if option.moves else DRAW


def reason_for(position: Position, option: Option) -> Message:
    """Why the champion begins as it does, in a few words."""
    move = first_of(option)
    if option.chance == 0:
        return Message("why.lost" if option.exact else "why.hopeless")
    if move == first_safe_build(position):
        return Message("why.safe")
    if option.chance == 1 and option.exact:
        return Message("why.certain")
    shown = {"percent": min(99, max(1, round(100 * option.chance)))}
    if move.kind == "place" and position.fits(position.card):
        return Message("why.hold_card", **shown)
    if move == DRAW and len(position.legal_moves) > 1:
        return Message("why.hold_top", **shown)
    return Message("why.exact_chance" if option.exact else "why.chance", **shown)


def moves_text(moves: Iterable[Move]) -> str:
    words = [
        say(f"advice.{m.kind}" + ("" if m.pile is None else "_pile"), pile=m.pile) for m in moves
    ] or ["–"]
    return ", ".join(words if len(words) <= 5 else [*words[:4], "…"])
