"""A puzzle, which is a table by itself and a question in a worksheet or a room."""

import secrets
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from .._core.deals import LAST_DEAL, Layout
from .._core.errors import BadInput, WrongType, quoted, whole_number
from .._core.game import Game, game_of
from .._core.report import shown_chance
from .._core.rules import Move
from .._core.step import instruction
from .._core.words import say
from .._players.coach.advice import Choices
from .._players.coach.endings import FEWEST_HIDDEN, MOST_HIDDEN, Ending, all_endings
from .._players.coach.puzzles import Level, StoredPuzzle, picked
from .._players.coach.sight import Sight
from .checking import Variant
from .counting import LOST, WON
from .drafting import checked_id
from .question import Question, question_of
from .worksheet import BOARD, digest

MOST_ORDERS_LISTED = 8


class Puzzle(Question):
    """What `puzzle` returns. Show it to play it, or put it in a worksheet, or ask it in a room.

    `game` is at the puzzle's position, and `best` is the move to find. `theme` names the cause
    that speaks against a tempting move, and `level` is "easy", "medium" or "hard".

    An ending has the theme "ending", and its `chances` maps each pile to a `Fraction`. Any other
    puzzle's is None. With `vary`, these describe the seed's own ending, and `for_student` gives a
    student's, whose `values` hold its seed.

    >>> puzzle = st.puzzle(1)
    >>> puzzle.best in puzzle.game.legal_moves
    True
    """

    chances: dict[int, Fraction] | None = None

    def __init__(self, stored: StoredPuzzle, asked_theme: str | None) -> None:
        self.game: Game = game_of(stored.history())
        self.best: Move = stored.best
        self.theme: str = stored.theme
        self.level: Level = stored.level
        self._stored, self._asked_theme, self._sizes = stored, asked_theme, {}
        self.id = f"puzzle-{digest(tuple(self.game.position))}"  # It is the same in any language.

    @cached_property
    def _variants(self) -> list[Variant]:  # type: ignore[override]  # only a question needs advice
        history = self._stored.history()
        layout, choices = history.layout, Choices(Sight.of(history.layout))
        labels = _labels(layout)
        reasons = {labels[move]: str(choices.reason(move)) for move in choices.lines}
        solution = [
            f"- **{labels[move]}: {shown_chance(line.chance, exact=line.exact, digits=0)}.** "
            + reasons[labels[move]]
            for move, line in choices.lines.items()
        ]
        return Question(
            say("puzzle.find"),
            labels[self.best],
            choices=labels.values(),
            wrong={label: why for label, why in reasons.items() if label != labels[self.best]},
            solution="\n".join([say("puzzle.chances"), "", *solution]),
            game=game_of(history),
        ).variants

    def board(self) -> Question:
        """Give an ending's counting board, on which each order is played out on each pile.

        In a worksheet, write `[ending, ending.board(), ending]`. An ending that stands before its
        board only notes a first choice, and the one after the board is marked.

        >>> st.puzzle(1, hidden=2).board().for_student("Bo").answer.count("✓")
        3
        """
        raise BadInput("counting.no_board")

    def __repr__(self) -> str:
        return f"{say('puzzle.find')}\n{game_of(self._stored.history())!r}"


class EndingPuzzle(Puzzle):
    """An ending to count. It has a variant for each of `endings`, whose `values` hold the seed."""

    def __init__(self, endings: list[Ending]) -> None:
        super().__init__(endings[0].as_puzzle(), None)
        self.endings, self.chances = endings, endings[0].chances
        if len(endings) > 1:
            self._sizes, self.id = {"seed": len(endings)}, f"varied-{self.id}"

    @cached_property
    def _variants(self) -> list[Variant]:  # type: ignore[override]
        endings = {ending.seed: ending for ending in self.endings}
        labels = {seed: list(_labels(it.start.layout).values()) for seed, it in endings.items()}
        return Question(
            say("puzzle.find"),
            lambda seed: labels[seed][endings[seed].best_pile],
            choices=lambda seed: labels[seed],
            vary={"seed": list(endings)},
            wrong=lambda seed: {
                label: say("ending.worse", wins=_counted(endings[seed], pile))
                for pile, label in enumerate(labels[seed])
                if pile != endings[seed].best_pile
            },
            solution=lambda seed: _solution(endings[seed]),
            game=lambda seed: game_of(endings[seed].start),
        ).variants

    def board(self) -> Question:
        signs, endings = str.maketrans("10", WON + LOST), {it.seed: it for it in self.endings}
        asked = Question(
            say("counting.text"),
            lambda seed: " ".join(endings[seed].wins).translate(signs),
            vary={"seed": list(endings)},
            game=lambda seed: game_of(endings[seed].start),
        )
        board = question_of(self._sizes, [replace(it, is_board=True) for it in asked.variants])
        board.id, board.is_random = checked_id(f"{self.id}{BOARD}"), self.is_random
        return board


def _labels(layout: Layout) -> dict[Move, str]:
    labels = {move: str(instruction(layout, move)) for move in layout.position.legal_moves}
    return {move: label[0].upper() + label[1:] for move, label in labels.items()}


def _counted(ending: Ending, pile: int) -> str:
    chance, count = ending.chances[pile], len(ending.orders_won(pile))
    key = "ending.wins_none" if chance == 0 else "ending.wins_all" if chance == 1 else "ending.wins"
    return say(key, pile=pile, count=count, orders=len(ending.orders), chance=chance)


def _solution(ending: Ending) -> str:
    lines = [say("ending.orders", cards=ending.orders[0], orders=len(ending.orders)), ""]
    for pile, chance in sorted(ending.chances.items(), key=lambda item: -item[1]):
        won = ["–".join(say(f"rank.{rank}") for rank in it) for it in ending.orders_won(pile)]
        lines.append(f"- {_counted(ending, pile)}")
        if 0 < chance < 1 and len(won) <= MOST_ORDERS_LISTED:
            lines[-1] += " " + say("ending.won", count=len(won), won=won)
    return "\n".join([*lines, "", say("ending.best", pile=ending.best_pile)])


def puzzle(
    seed: int | None = None,
    theme: str | None = None,
    level: Level | None = None,
    *,
    hidden: int | None = None,
    vary: bool = False,
) -> Puzzle:
    """Pick a position in which one move is at least 15 points better than any other.

    It comes from real play, unless `hidden` asks for an ending whose chances can be counted.

    Args:
        seed: A number that fixes which puzzle is picked. Numbers in a row give different ones.
        theme: The `kind` of a cause, as `diagnose` gives it.
        level: "easy", "medium" or "hard".
        hidden: 2, 3 or 4, for an ending with that many different cards face down.
        vary: True gives each student an ending of their own, in a worksheet or a room.

    >>> st.puzzle(7, level="hard").level
    'hard'
    >>> sorted(st.puzzle(1, hidden=2).chances.values())[-2:]
    [Fraction(1, 2), Fraction(1, 1)]
    """
    if not isinstance(vary, bool):
        raise WrongType("settings.switch", name="vary", value=quoted(vary))
    if seed is None and vary:
        seed = 0  # The student's name does the picking, and must pick the same one in every run.
    number = secrets.randbits(32) if seed is None else whole_number("seed", seed, 0, LAST_DEAL)
    if hidden is None:
        if vary:
            raise BadInput("ending.vary")
        found = Puzzle(picked(number, theme, level), theme)
    else:
        if theme is not None or level is not None:
            raise BadInput("ending.alone")
        endings = all_endings(whole_number("hidden", hidden, FEWEST_HIDDEN, MOST_HIDDEN))
        at = number % len(endings)
        found = EndingPuzzle(endings[at:] + endings[:at] if vary else [endings[at]])
    found.is_random = seed is None
    return found
