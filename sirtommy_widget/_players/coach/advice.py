"""What to play, and why. The catalogue's `meaning` explains the game's own words in a reason."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..._core.game import Game, store_of
from ..._core.position import Position, first_safe_build, from_pile
from ..._core.report import Frame, Report, Reported, data_frame, shown_chance
from ..._core.rules import BUILD, DRAW, Move
from ..._core.strategy import (
    Reason,
    Strategy,
    StrategyFunction,
    allowed_turns,
    number_for,
    play_card,
    resolved,
)
from ..._core.words import Message, say
from ..champion.judge import Judge, Plan, position_of
from .causes import OBEYED, broken_deadline, exception, why_lost
from .method import Ruling, locks, ruling, ruling_for_card, ruling_for_tops
from .sight import Cause, Sight, joined

AS_GOOD = 0.005  # a move that loses only this share of the best chance is as good as the best


@dataclass(frozen=True)
class Option:
    """One way to play up to the next draw.

    `moves` lists its moves, and is empty if the next thing to do is to turn a card. `chance` is
    that of winning if the champion plays on from there. `exact` says whether that chance was worked
    out or only estimated. `reason` says what is good or bad about it.

    >>> game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    >>> best = st.advise(game)[0]
    >>> round(best.chance, 3), best.exact
    (0.417, True)
    >>> print(best.reason)  # doctest: +ELLIPSIS
    This is an exception to the method...
    """

    moves: tuple[Move, ...]
    chance: float
    exact: bool
    reason: str


class Beside(NamedTuple):
    """What a strategy makes of a position."""

    name: str
    own: tuple[Option, ...]  # its turn, if that ends as no option does; it follows the options
    chosen: int  # the place of its turn
    ratings: tuple[float | None, ...]  # a rating's for each; None where it is not asked


class Advice(Reported, tuple[Option, ...]):
    """What `advise` returns: a tuple with an `Option` for each legal move, best first.

    Options that come to the same thing are shown as one.

    >>> game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    >>> [str(option.moves[0]) for option in st.advise(game)]
    ['place 2', 'place 1', 'place 0', 'place 3']
    """

    _labels: dict[int, str]  # for the options that are shown, by their places
    _beside: Beside | None = None
    _hinted = 0

    def __new__(
        cls,
        options: Iterable[Option],
        labels: dict[int, str] | None = None,
        beside: Beside | None = None,
        hinted: int = 0,
    ) -> "Advice":
        advice = super().__new__(cls, options)
        advice._labels, advice._beside, advice._hinted = labels or {}, beside, hinted
        return advice

    @property
    def hint(self) -> Option:
        """The option that the Hint button gives: the method's, if that is as good as the best.

        >>> st.advise(st.Game.from_position(piles=["K", "8"], card="7")).hint.reason
        'Put the 7♣ on a top that is one higher: the 8♣.'
        """
        return self[self._hinted]

    def to_frame(self) -> Frame:
        """Make a pandas frame with a row for each option.

        A strategy given as `beside` adds the column `chosen`, and a rating adds `rating` too. If
        its turn ends as no option does, that is a last row.

        >>> game = st.Game.from_position(piles=["K", "8"], card="7")
        >>> list(st.advise(game, beside=st.strategies.scorecard).to_frame().columns)
        ['moves', 'chance', 'exact', 'reason', 'chosen', 'rating']
        """
        frame = data_frame([vars(option) for option in self._rows])
        frame["moves"] = [", ".join(map(str, option.moves or [DRAW])) for option in self._rows]
        if self._beside:
            frame["chosen"] = frame.index == self._beside.chosen
            if self._beside.ratings:
                frame["rating"] = self._beside.ratings
        return frame

    @property
    def _rows(self) -> tuple[Option, ...]:
        return (*self, *(self._beside.own if self._beside else ()))

    def _report(self) -> Report:
        best, beside = self[0], self._beside
        if not self._labels:
            return Report(best.reason)
        name = [beside.name] if beside else []
        rows = [[say("advice.moves"), say("advice.chance"), *name, say("advice.why")]]
        for place, label in self._labels.items():
            option, own = self._rows[place], [_cell(beside, place)] if beside else []
            chance = shown_chance(option.chance, exact=option.exact)
            rows.append([label, chance, *own, option.reason])
        is_exact = all(option.exact for option in self)
        notes = [say("advice.exact" if is_exact else "advice.estimated")]
        if best.chance == 0:
            notes.insert(0, say("advice.lost" if best.exact else "advice.hopeless"))
        if beside:
            notes.insert(0, " ".join(_legend(beside, self._labels)))
        return Report(say("advice.lead", moves=self._labels[0]), rows, notes, prose_columns=1)


def _cell(beside: Beside, place: int) -> str:
    mark = "✓" if place == beside.chosen else ""
    if not beside.ratings:
        return mark
    number = beside.ratings[place]
    shown = "—" if number is None else f"{number:.{15 if number.is_integer() else 6}g}"
    return f"{mark} {shown}".strip()


def _legend(beside: Beside, places: Iterable[int]) -> Iterator[str]:
    yield say("advice.beside", name=beside.name)
    if beside.ratings:
        numbers = [beside.ratings[place] for place in places]
        yield say("advice.beside_rating")
        if numbers.count(beside.ratings[beside.chosen]) > 1:
            yield say("advice.beside_tie")
        if None in numbers:
            yield say("advice.beside_unasked")


def advise(game_or_position: Game | Position, beside: StrategyFunction | None = None) -> Advice:
    """List the champion's options here, best first. It does not see the stock's order.

    Under other rules only small games get advice, which is then exact.

    Args:
        game_or_position: A `Game` or a `Position`.
        beside: A strategy, whose choice is shown in a column of its own. For a rating, the column
            has its number for the position at the end of each option.

    >>> game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    >>> st.advise(game)[0].moves
    (Move('place', 2),)
    """
    strategy = None if beside is None else resolved(beside)
    if isinstance(game_or_position, Game):
        sight = Sight.of(store_of(game_or_position).history.layout)
    else:
        sight = Sight.of(position_of(game_or_position))
    turn = play_card(strategy, sight.position) if strategy else ()
    return advice_on(sight, strategy, tuple(move for move, _ in turn))


def advice_on(sight: Sight, strategy: Strategy | None, turn: tuple[Move, ...]) -> Advice:
    """`turn` is what the strategy plays here."""
    choices = Choices(sight)
    options = [Option(*line, str(choices.reason(move))) for move, line in choices.lines.items()]
    if sight.position.status != "playing":
        return Advice(options)
    places, groups = list(choices.lines), choices.groups(choices.best_move)
    beside = _beside(strategy, choices, turn) if strategy else None
    if beside and not beside.own:
        groups = _set_apart(groups, places[beside.chosen])
    labels = {places.index(alike[0]): _label(alike, choices.lines) for alike in groups}
    if beside and beside.own:
        labels[beside.chosen] = moves_text(turn)
    return Advice(options, labels, beside, places.index(choices.hinted))


def _beside(strategy: Strategy, choices: "Choices", turn: tuple[Move, ...]) -> Beside:
    sight, first = choices.sight, turn[0] if turn else DRAW
    ends = [sight.after(line.moves).position for line in choices.lines.values()]
    chosen, end, own = list(choices.lines).index(first), sight.after(turn).position, []
    if end != ends[chosen]:
        later = (Choices(sight.after(turn[:at])) for at in range(1, len(turn)))
        steps = list(zip([choices, *later], turn, strict=True))
        there, worst = max(steps, key=lambda step: step[0].loss(step[1]))
        last = steps[-1][0].lines[turn[-1]]
        own = [Option(turn, last.chance, last.exact, str(there.reason(worst)))]
        chosen, ends = len(ends), [*ends, end]
    ratings = _ratings(strategy, sight.position, ends) if strategy.kind == "rating" else ()
    return Beside(strategy.name, tuple(own), chosen, ratings)


def _ratings(rating: Strategy, start: Position, ends: list[Position]) -> tuple[float | None, ...]:
    """It is asked only as it would be in play, where the order of the piles makes no new turn."""
    offered = {tuple(sorted(end.piles)): end for _, end in allowed_turns(start.turns())}
    found = (offered.get(tuple(sorted(end.piles))) for end in ends)
    return tuple(end and number_for(rating, end) for end in found)


def _set_apart(groups: list[list[Move]], chosen: Move) -> list[list[Move]]:
    """The strategy's move gets a row of its own, unless it leads a row already."""
    rows = []
    for alike in groups:
        if chosen in alike[1:]:
            rows += [[move for move in alike if move != chosen], [chosen]]
        else:
            rows.append(alike)
    return rows


class Choices:
    """The legal moves in a position, each with the best way to go on from it and a reason."""

    def __init__(self, sight: Sight, judge: Judge | None = None) -> None:
        self.sight = sight
        self.lines = (judge or Judge()).lines(sight.position)
        self.best_move, self.best = next(iter(self.lines.items()))

    @cached_property
    def ruling(self) -> Ruling | None:
        return ruling(self.sight)

    @cached_property
    def hinted(self) -> Move:
        """The method's move if it is as good as the best, and otherwise the exception to it."""
        if self.best.chance == 0 or self.ruling is None:
            return self.best_move
        ruled = self.ruling.move
        if not self._is_worse(ruled):
            return ruled
        instead = (move for move in self._instead_of(ruled) if not self._is_worse(move))
        return next(instead, self.best_move)

    def groups(self, first: Move | None = None) -> list[list[Move]]:
        """The moves, with those of one kind together that end alike.

        They begin with `first`, by default the hinted one, and then go from best to worst.
        """
        first = first or self.hinted
        alike: dict[object, list[Move]] = {}
        for move in sorted(self.lines, key=lambda move: move != first):
            piles = sorted(self._end(move).position.piles)
            alike.setdefault((move.kind, *piles), []).append(move)
        return list(alike.values())

    def loss(self, move: Move) -> float:
        return self.best.chance - self.lines[move].chance

    def cure(self, move: Move) -> tuple[Move, ...]:
        """What to play instead of a worse move. It takes several moves if no one alone will do."""
        if broken := self._broken_step(move):
            return (broken.move,)
        for other in self._instead_of(move):
            if self.loss(other) <= self.loss(move) / 2:
                return (other,)
        moves = self.best.moves
        ends = (at + 1 for at, other in enumerate(moves) if not from_pile(other))
        return moves if from_pile(move) else moves[: next(ends)]

    def cause(self, move: Move) -> Cause:
        """Why a move is worse: the step of the method that it breaks, or else the exception."""
        if locks(move, self.sight):
            return broken_deadline(self.sight, move)
        if broken := self._broken_step(move):
            return Cause(broken.step, Message("merit.broken", step=broken.says))
        better, *then = self.cure(move)
        dug = ruling_for_tops(self.sight)
        if then and not from_pile(move) and dug and not self._is_worse(dug.move):
            card = self.sight.moved_card(move).name
            return Cause("dig", Message("merit.dig_first", card=card))
        kind, says = exception(self.sight, move, better, self.lines)
        is_kept = self.ruling is not None and move == self.ruling.move
        return Cause(kind, joined(Message("merit.kept"), says) if is_kept else says)

    def reason(self, move: Move) -> Message:
        if self.sight.position.status == "won":
            return Message("review.won")
        if self.best.chance == 0:
            return self._why_hopeless
        card, is_a_detour = self.sight.card, move.kind == "place" and BUILD in self.lines
        if card and is_a_detour and move != self.hinted and card not in self._end(move).laid:
            return Message("merit.up_again", card=card.name)
        if self._is_worse(move):
            return self.cause(move).says
        piles = self.sight.position.piles
        is_twin = move.kind == self.hinted.kind == "place" and (
            piles[move.pile or 0] == piles[self.hinted.pile or 0]
        )
        if self.ruling and (move == self.hinted or is_twin):
            return self._why_hinted(self.ruling)
        return self._with_holds(Message("merit.as_good"), move)

    def _why_hinted(self, found: Ruling) -> Message:
        ruled, says = found.move, Message("merit.exception")
        if self.hinted == ruled:
            return found.says
        cause = exception(self.sight, ruled, self.hinted, self.lines)
        says = says if cause.kind == "took_place" else self._with_holds(says, self.hinted)
        says = joined(says, cause.says)
        worst = max(self.loss(move) for move in self.lines if move != ruled)
        if cause.kind in ("deadlocked", "took_place") and worst > OBEYED:
            says = joined(says, Message("merit.best_of_rest"))  # avoiding one move is not enough
        return says

    def _with_holds(self, says: Message, move: Move) -> Message:
        """Go on to name the cards that fit, if the move passes them over and they stay down."""
        end = self._end(move)
        builds = [other for other in self.lines if other.kind == "build"]
        held = [other for other in builds if self.sight.moved_card(other) in end.laid]
        if move.kind == "build" or not held:
            return says
        key = "merit.held" if all(locks(other, self.sight) for other in held) else "merit.although"
        names = [self.sight.moved_card(other).name for other in held]
        return joined(says, Message(key, cards=names, count=len(names)))

    def _broken_step(self, move: Move) -> Ruling | None:
        """What the method does instead of a move, if that would regain most of the loss."""
        found = (ruling_for_tops if from_pile(move) else ruling_for_card)(self.sight)
        if found is None or found.move not in self._instead_of(move):
            return None
        return found if self.loss(found.move) <= min(OBEYED, self.loss(move) / 2) else None

    def _instead_of(self, move: Move) -> list[Move]:
        """The other moves, best first, after which this one is no longer open in this turn."""
        after = self.sight.position.after
        others = [other for other in self.lines if other != move]
        return [other for other in others if other == DRAW or move not in after(other).legal_moves]

    @cached_property
    def _why_hopeless(self) -> Message:
        if knot := why_lost(self.sight):
            return Message("cause.already", what=knot)
        if self.best.exact and self.sight.card:
            return Message("cause.nowhere", card=self.sight.card.name)
        return Message("merit.for_cards")

    def _end(self, move: Move) -> Sight:
        return self.sight.after(self.lines[move].moves)

    def _is_worse(self, move: Move) -> bool:
        return self.lines[move].chance < (1 - AS_GOOD) * self.best.chance


@lru_cache(maxsize=4096)  # reshuffles of one ending meet the same few positions
def champions_move(position: Position) -> tuple[Move, Reason]:
    if position.legal_moves == (DRAW,):
        return DRAW, ""
    if safe := first_safe_build(position):
        return safe, ""
    best = Judge().best(position)
    return best.first_move, outlook(position, best)


def outlook(position: Position, line: Plan) -> Message:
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


def _label(alike: list[Move], lines: dict[Move, Plan]) -> str:
    placements = [move for move in alike if move.kind == "place"]
    if alike[0].kind != "place" or len(placements) == 1:
        return moves_text(lines[alike[0]].moves)
    label = say("advice.place_any", piles=sorted(move.pile or 0 for move in placements))
    return label + ", …" if len(lines[alike[0]].moves) > 1 else label


# A sentence uses the same terms in every language, so its English wording tells which.
_TERMS = {
    "bury": r"\bbur[yi]",
    "method": r"\bmethod",
    "deadline": r"\bdeadline",
    "deadlock": r"\bdeadlock",
    "hold": r"\bhold\b.*\bback\b",
    "lock": r"\block",
    "go_up": r"\b(go|goes|gone) up\b",
    "foundation": r"\bfoundation",
}


def terms_in(sentence: Message) -> list[str]:
    english = sentence.worded("en").lower()
    return [term for term, pattern in _TERMS.items() if re.search(pattern, english)]
