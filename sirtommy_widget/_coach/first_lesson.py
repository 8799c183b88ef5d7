"""The positions of "Learn to play". The catalogue's section `learn` has each one's sentences."""

from typing import NamedTuple

from .._game.game import Game, store_of
from .._game.history import History


class LessonStep(NamedTuple):
    name: str
    right: tuple[str, ...]
    foundations: str = ""
    piles: tuple[str, ...] = ()
    card: str | None = None
    meant: tuple[str, ...] = ()  # the cards that its sentences name

    def history(self) -> History:
        if self.name == "turn":
            return store_of(Game.starting_with("AH", seed=1)).history
        game = Game.from_position(self.foundations, self.piles, self.card, seed=1)
        return store_of(game).history


STEPS = (
    LessonStep("turn", ("draw",)),
    LessonStep("ace", ("build",), card="AH", meant=("1H",)),
    LessonStep("lay", ("place 0", "place 1", "place 2", "place 3"), "AH", (), "9S", ("9S",)),
    LessonStep("top", ("build 1",), "4D", ("9S", "6C 5H", "KD", "J"), None, ("5H", "6C")),
    LessonStep("bury", ("place 2",), "A", ("4", "6 5", "8D", "6"), "7S", ("7S", "8D")),
    LessonStep("close", ("place 1",), "2", ("KC", "10H", "QD", "5"), "9S", ("9S", "10H")),
    LessonStep("empty", ("place 1",), "2", ("5", "JD", "7 6", ""), "10S", ("10S", "11D")),
    LessonStep("must", ("place 3",), "A", ("4 3", "5", "6 4", "9D"), "10S", ("10S", "9D")),
    LessonStep(
        "hold",
        ("place 1", "place 2", "place 3", "build 0"),
        "K K 6 5",
        ("6H 7H",),
        "7S",
        ("7S", "7H", "6H"),
    ),
)
