"""What a strategy is, how one plays a card, and how a rating of positions becomes one."""

import functools
import inspect
import traceback
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from types import CodeType
from typing import Any, Literal, ParamSpec, TypeAlias, TypeVar, cast

from .cards import Card
from .errors import BadInput, IllegalMove, SirTommyError, WrongType, as_int, quoted
from .position import Position, check, first_build
from .rules import BUILD, DRAW, PLACE, Move, as_move
from .words import Message

StrategyFunction: TypeAlias = Callable[[Position], object]
Reason: TypeAlias = str | Message
Kind: TypeAlias = Literal["piles", "every move", "rating"]  # what a strategy's function answers
Turn: TypeAlias = tuple[tuple[Move, ...], Position]  # its moves, and where they lead
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_MARKS: dict[Kind, str] = {"every move": "every_move", "rating": "rating"}
_LIBRARIES = (Path(__file__).parent.parent, Path(traceback.__file__).parent)  # ours and Python's


@dataclass(frozen=True)
class Strategy:
    """A user's function, checked and named. Public calls make one, and pass it down."""

    name: str
    kind: Kind
    function: StrategyFunction


def resolved(function: StrategyFunction) -> Strategy:
    check_function(function)
    inner = function
    while isinstance(inner, functools.partial):
        inner = inner.func
    marked = (inner, type(inner).__call__)  # an object's mark may be on its `__call__`
    for kind, mark in _MARKS.items():
        if any(getattr(each, mark, False) is True for each in marked):
            return Strategy(name_of(function), kind, function)
    return Strategy(name_of(function), "piles", function)


def every_move(strategy: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Mark a strategy that decides every move, so that it can hold cards back.

    An unmarked strategy only chooses a pile, and only for a card that fits no foundation.

    Args:
        strategy: A function from a position to a `Move` or its text: "draw", "place 2", "build" or
            "build 2". A class of such callable objects can be marked too.

    >>> @st.every_move
    ... def eager(position):
    ...     return position.legal_moves[0]
    >>> st.Game(7).step(eager)
    5♣ to empty pile 0
    """
    return marked_as("every move", strategy)


def marked_as(kind: Kind, strategy: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    if not callable(strategy):
        raise WrongType("strategy.not_a_function", name=_MARKS[kind], value=quoted(strategy))
    if inspect.isclass(strategy):  # its instances are the strategies
        setattr(strategy, _MARKS[kind], True)
        return cast(Callable[Arguments, Answer], strategy)

    def marked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Answer:
        return strategy(*arguments, **keywords)

    marked.__name__ = name_of(strategy)  # for a partial or an object, which has none
    functools.update_wrapper(marked, strategy)
    vars(marked).update({mark: each == kind for each, mark in _MARKS.items()})
    return marked


def unmarked(function: object) -> Any:
    """The function that `every_move` or `rating` was given, which is quicker to call."""
    while (
        inspect.isfunction(function)
        and function.__code__.co_qualname == "marked_as.<locals>.marked"
    ):
        function = function.__dict__["__wrapped__"]
    return function


def name_of(function: object) -> str:
    """A name to show, such as "snug" or "snug(penalty=2)"."""
    if isinstance(function, functools.partial):
        given = [*map(quoted, function.args)]
        given += [f"{name}={quoted(value)}" for name, value in function.keywords.items()]
        return f"{name_of(function.func)}({', '.join(given)})"
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def names_used(code: CodeType) -> set[str]:
    """The global names and attributes in a function's code, and in the functions inside it."""
    inner = [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    return set(code.co_names).union(*map(names_used, inner))


def failing_line(error: BaseException) -> traceback.FrameSummary | None:
    """The last line of the user's own code that an error came through."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if is_users_file(frame.filename):
            return frame
    return None


@functools.cache
def is_users_file(file: str) -> bool:
    path = Path(file)
    is_installed = "site-packages" in path.parts or file.startswith("<frozen")
    return not is_installed and not any(map(path.is_relative_to, _LIBRARIES))


def check_function(function: object, name: str = "strategy", argument: str = "position") -> None:
    """Refuse anything that cannot be called with one argument."""
    if not callable(function):
        raise WrongType("strategy.not_a_function", name=name, value=quoted(function))
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        taken = str(inspect.signature(function))
        raise WrongType(
            "strategy.signature", name=name_of(function), taken=taken, argument=argument
        ) from None
    except ValueError:  # some built-in functions do not tell their signature
        return


def play_card(strategy: Strategy, position: Position) -> Iterator[tuple[Move, Reason]]:
    """The strategy's moves from here until a draw is due. It is given nothing but positions."""
    if strategy.kind == "rating":
        if position.status == "playing":
            yield from _best_turn(strategy, position)
        return
    while position.status == "playing":
        reason: Reason = ""
        if strategy.kind == "every move":
            answer = strategy.function(position)
            move, reason = checked_move(strategy, answer, position), _split(answer)[1]
        elif position.fits(position.card):
            move = BUILD
        elif position.card:
            choice, reason = _split(strategy.function(position))
            move = PLACE[chosen_pile(strategy, choice, len(position.piles))]
        else:
            move = first_build(position) or DRAW
        if move == DRAW:
            return
        yield move, reason
        position = position.after(move)


def _best_turn(strategy: Strategy, position: Position) -> Iterator[tuple[Move, Reason]]:
    rate, rated = unmarked(strategy.function), []
    for moves, end in allowed_turns(position.turns()):
        try:
            number, reason = _split(rate(end))
            rated.append((_checked_number(strategy, number), moves, reason))
        except Exception:  # The error is reported in the position that was being rated.
            yield from ((move, "") for move in moves)
            raise
    _, moves, reason = max(rated, key=lambda turn: turn[0])
    yield from ((move, reason) for move in moves)


def allowed_turns(turns: Sequence[Turn]) -> Sequence[Turn]:
    """Those that a rating may choose. It is asked about no other."""
    wins = [turn for turn in turns if not any(turn[1].tops) and not turn[1].stock_size]
    return wins or [turn for turn in turns if not turn[1].locked] or turns


def number_for(strategy: Strategy, position: Position) -> float:
    """A rating's number, to be shown."""
    number, _ = _split(strategy.function(position))
    return float(_checked_number(strategy, number)) + 0.0  # never -0.0


def _checked_number(strategy: Strategy, answer: Any) -> float:
    number = answer
    if type(answer) not in (int, float) and getattr(answer, "shape", None) == ():
        number = answer.item()  # from NumPy, or a tensor
    if isinstance(number, int | float | Real) and number == number:  # NaN has no order
        return cast(float, number)
    raise BadInput("strategy.not_a_number", name=strategy.name, value=quoted(answer))


def chosen_pile(strategy: Strategy, answer: object, piles: int) -> int:
    """The pile in a plain strategy's answer, or a message about the slip that was made."""
    choice, _ = _split(answer)
    pile = as_int(choice)
    if pile is not None and 0 <= pile < piles:
        return pile
    kind = type(choice).__name__
    if pile is not None:
        slip = "no_such_pile"
    elif choice is None:
        slip = "nothing"
    elif kind.startswith("bool"):
        slip = "bool"
    elif kind.startswith("float"):
        slip = "float"
    elif isinstance(choice, Card):
        slip = "card"
    else:
        slip = "move" if str(choice).startswith(("draw", "place", "build")) else "other"
    raise BadInput(
        "strategy.not_a_pile",
        name=strategy.name,
        value=quoted(choice),
        piles=list(range(piles)),
        advice=Message(f"strategy.returned_{slip}"),
    )


def checked_move(strategy: Strategy, answer: object, position: Position) -> Move:
    choice, _ = _split(answer)
    try:
        pile = as_int(choice)
        move = as_move(choice) if pile is None else Move("place", pile)
        check(position, move)
    except SirTommyError as error:
        raise IllegalMove(
            "strategy.illegal_move",
            name=strategy.name,
            value=quoted(choice),
            cause=error.message,
            moves=[f'"{move}"' for move in position.legal_moves],
        ) from None
    return move


def _split(answer: object) -> tuple[object, Reason]:
    if isinstance(answer, tuple) and len(answer) == 2 and isinstance(answer[1], str | Message):
        return answer[0], answer[1]
    return answer, ""


def rating(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Mark a function that says how good a position is, which makes it a strategy.

    Of the position's `turns()`, it plays the one that it rates highest, or the first of those that
    tie. It always takes a turn that wins, and it locks the game only if every turn does.

    Args:
        function: A function from a position to a number, where higher is better. It may add a
            reason, as in `return 5, "tidy"`. A class of such callable objects can be marked too.

    >>> @st.rating
    ... def roomy(position):
    ...     return sum(position.tops)
    >>> st.Game.from_position(piles=["K", "8", "Q", "J"], card="7").step(roomy).moves
    (Move('place', 1),)
    """
    return marked_as("rating", function)
