"""What to play, and why."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from .._base.words import Message, say
from .._champion.judge import Judge, Line, position_of
from .._display.report import Report, Reported, shown_chance
from .._game.game import Game, store_of
from .._game.strategy import Reason
from .._rules.moves import DRAW, Move
from .._rules.position import Position, first_safe_build
from .causes import cause_of, why_lost
from .merits import merit_of, oddness
from .parting import Cause
from .sight import Sight

NOTICEABLE = 0.02  # a smaller gap between two options is within the network's error
AS_GOOD = 0.005  # within this, the plainest option is the one to hint


@dataclass(frozen=True)
class Option:
    """One way to play up to the next draw.

    `moves` lists its moves, and is empty if the next thing to do is to turn a card. `chance` is
    that of winning if the champion plays on from there. `exact` says whether that chance was worked
    out or only estimated. `reason` says in one sentence what is good or bad about it.

    >>> game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    >>> best = st.advise(game)[0]
    >>> round(best.chance, 3), best.exact
    (0.417, True)
    >>> print(best.reason)  # doctest: +NORMALIZE_WHITESPACE
    If an 8 comes next, the chance of winning is 83% after this move, and 50% with the 10♠
    on pile 1.
    """

    moves: tuple[Move, ...]
    chance: float
    exact: bool
    reason: str


class Advice(Reported, tuple[Option, ...]):
    """What `advise` returns: a tuple with an `Option` for each legal move, best first.

    Options that come to the same thing are shown as one.

    >>> game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    >>> [str(option.moves[0]) for option in st.advise(game)]
    ['place 2', 'place 1', 'place 0', 'place 3']
    """

    _labels: dict[int, str]  # for the options that are shown, by their places

    def __new__(cls, options: Iterable[Option], labels: dict[int, str] | None = None) -> "Advice":
        advice = super().__new__(cls, options)
        advice._labels = labels or {}
        return advice

    def _report(self) -> Report:
        best = self[0]
        if not self._labels:
            return Report(best.reason)
        rows = [[say("advice.moves"), say("advice.chance"), say("advice.why")]]
        for place, label in self._labels.items():
            option = self[place]
            rows.append([label, shown_chance(option.chance, exact=option.exact), option.reason])
        is_exact = all(option.exact for option in self)
        notes = [say("advice.exact" if is_exact else "advice.estimated")]
        if best.chance == 0:
            notes.insert(0, say("advice.lost" if best.exact else "advice.hopeless"))
        return Report(say("advice.lead", moves=self._labels[0]), rows, notes, prose_columns=1)


def advise(game_or_position: Game | Position) -> Advice:
    """List the champion's options here, best first. It does not see the stock's order.

    Under other rules only small games get advice, which is then exact.

    Args:
        game_or_position: A `Game` or a `Position`.

    >>> game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    >>> st.advise(game)[0].moves
    (Move('place', 2),)
    """
    if isinstance(game_or_position, Game):
        sight = Sight.of(store_of(game_or_position).history.layout)
    else:
        sight = Sight.of(position_of(game_or_position))
    choices = Choices(sight)
    options = [Option(*line, str(choices.reason(move))) for move, line in choices.lines.items()]
    if sight.position.status != "playing":
        return Advice(options)
    places, groups = list(choices.lines), choices.groups(choices.best_move)
    labels = {places.index(alike[0]): _label(alike, choices.lines) for alike in groups}
    return Advice(options, labels)


class Choices:
    """The legal moves in a position, each with the best way to go on from it and a reason."""

    def __init__(self, sight: Sight, judge: Judge | None = None) -> None:
        self.sight, self._judge = sight, judge or Judge()
        self.lines = self._judge.lines(sight.position)
        self.best_move, self.best = next(iter(self.lines.items()))
        self._causes: dict[tuple[Move, Move], Cause] = {}

    @cached_property
    def hinted(self) -> Move:
        """The plainest of the moves that are as good as the best."""
        if self.best.chance == 0:
            return self.best_move
        good = [move for move in self.lines if not self._is_worse(move)]
        return min(good, key=lambda move: oddness(move, self.sight))

    def groups(self, first: Move | None = None) -> list[list[Move]]:
        """The moves, with those of one kind together that end alike.

        They begin with `first`, by default the hinted one, and then go from best to worst.
        """
        first = first or self.hinted
        alike: dict[object, list[Move]] = {}
        for move in sorted(self.lines, key=lambda move: move != first):
            piles = sorted(self.sight.after(self.lines[move].moves).position.piles)
            alike.setdefault((move.kind, *piles), []).append(move)
        return list(alike.values())

    def cause(self, move: Move, better: Move | None = None) -> Cause:
        """Why this move is worse than another, by default the best."""
        better = better or self.best_move
        if (move, better) not in self._causes:
            lines = self.lines[move], self.lines[better]
            self._causes[move, better] = cause_of(self.sight, move, *lines, self._judge)
        return self._causes[move, better]

    def reason(self, move: Move) -> Message:
        if self.sight.position.status == "won":
            return Message("review.won")
        if self.best.chance == 0:
            return self._why_hopeless
        if not self._is_worse(move):
            return self._merit(move)
        cause = self.cause(move)
        is_slight = self.best.chance - self.lines[move].chance < min(
            NOTICEABLE, self.best.chance / 2
        )
        return Message("merit.nearly") if is_slight and cause.kind == "unclear" else cause.says

    def _merit(self, move: Move) -> Message:
        """What a good move keeps that the most tempting of the worse ones gives up."""
        worse = [other for other in self.lines if self._is_worse(other)]
        if move.kind == "build" or not worse:
            return merit_of(move, self.sight)
        least = min(oddness(other, self.sight) for other in worse)
        tempting = [other for other in worse if oddness(other, self.sight) == least]
        for other in tempting:
            if self.cause(other, move).kind != "unclear":
                return self.cause(other, move).keeps
        return self.cause(tempting[0], move).keeps

    @cached_property
    def _why_hopeless(self) -> Message:
        if knot := why_lost(self.sight):
            return Message("cause.already", what=knot)
        if self.best.exact and self.sight.card:
            return Message("cause.nowhere", card=self.sight.card.name)
        return Message("merit.for_cards")

    def _is_worse(self, move: Move) -> bool:
        chance, best = self.lines[move].chance, self.best.chance
        return best - chance > AS_GOOD or chance < 0.9 * best


@lru_cache(maxsize=4096)  # reshuffles of one ending meet the same few positions
def champions_move(position: Position) -> tuple[Move, Reason]:
    if position.legal_moves == (DRAW,):
        return DRAW, ""
    if safe := first_safe_build(position):
        return safe, ""
    best = Judge().best(position)
    return best.first_move, outlook(position, best)


def outlook(position: Position, line: Line) -> Message:
    """The champion's prospects, in a few words."""
    if line.chance == 0:
        return Message("why.lost" if line.exact else "why.hopeless")
    if line.chance == 1 and line.exact:
        return Message("why.certain")
    shown = shown_chance(line.chance, exact=line.exact, digits=0)
    if line.first_move.kind == "place" and position.fits(position.card):
        return Message("why.hold_card", chance=shown)
    return Message("why.exact_chance" if line.exact else "why.chance", chance=shown)


def moves_text(moves: Iterable[Move]) -> str:
    words = [
        say(
            f"advice.{move.kind}" if move.pile is None else f"advice.{move.kind}_pile",
            pile=move.pile,
        )
        for move in list(moves) or [DRAW]
    ]
    return ", ".join(words if len(words) <= 5 else [*words[:4], "…"])


def _label(alike: list[Move], lines: dict[Move, Line]) -> str:
    placements = [move for move in alike if move.kind == "place"]
    if alike[0].kind != "place" or len(placements) == 1:
        return moves_text(lines[alike[0]].moves)
    label = say("advice.place_any", piles=sorted(move.pile or 0 for move in placements))
    return label + ", …" if len(lines[alike[0]].moves) > 1 else label
