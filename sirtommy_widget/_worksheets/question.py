"""A question that a student answers by typing, or with a button."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from hashlib import sha256
from typing import Any

from .._base.errors import BadInput
from .._base.names import checked_name, name_key
from .._game.game import Game
from .checking import Verdict
from .drafting import Draft, checked_vary, variants_of
from .showing import Shown
from .variant import Variant


class Question(Shown):
    """A question with a box for the answer, or with buttons. Make it a cell's last value.

    With `vary`, `{n}` in any text stands for the student's value of `n`, and any other argument
    may be a function of those values. Every variant is tried at once, and a faulty one is refused.

    Args:
        text: The question, in Markdown.
        answer: A number, text such as "1/13", a word, True or False, or one of the choices. A
            question with none asks for a prediction.
        choices: The words on the buttons.
        vary: The values that each name may take. A student always gets the same ones, and so
            questions with the same `vary` can follow on from each other.
        tolerance: How far off an answer may be, for one that is found by experiment. Without it,
            a decimal may be rounded to two significant digits or more.
        wrong: The usual wrong answers, each with its own nudge.
        nudge: What any other wrong answer is told.
        solution: The worked solution, in Markdown.
        game: A game whose position is shown with the question.
        chance: Whether the answer is a chance, which cannot be 7. By default the text tells.

    >>> from fractions import Fraction
    >>> aces = st.Question(
    ...     "The first {n} cards hold no ace. What is the chance that the next is one?",
    ...     answer=lambda n: Fraction(4, 52 - n),
    ...     vary={"n": range(3, 25)},
    ...     wrong={"4/52": "How many cards are left?"},
    ... )
    >>> aces.for_student("Anna Lee").check("1/13")
    ✗ Not yet. How many cards are left?
    """

    def __init__(
        self,
        text: str | Callable[..., str],
        answer: object = None,
        *,
        choices: Iterable[object] | Callable[..., Iterable[object]] | None = None,
        vary: Mapping[str, Iterable[Any]] | None = None,
        tolerance: object = None,
        wrong: Mapping[Any, Any] | Callable[..., Mapping[Any, Any]] | None = None,
        nudge: str | Callable[..., str] | None = None,
        solution: str | Callable[..., str] | None = None,
        game: Game | Callable[..., Game] | None = None,
        chance: bool | None = None,
    ) -> None:
        draft = Draft(text, answer, choices, tolerance, wrong, nudge, solution, game, chance)
        listed = checked_vary({} if vary is None else vary)
        self._sizes = {name: len(values) for name, values in listed.items()}
        self._variants = variants_of(draft, listed)

    @property
    def variants(self) -> list[Variant]:
        """Every variant that a student may get."""
        return list(self._variants)

    def for_student(self, name: str) -> Variant:
        """Give a student's variant, which is the same on any machine and in any release.

        Args:
            name: The student's name. Its case, accents, spacing and word order do not matter.

        >>> double = st.Question("What is twice {n}?", lambda n: 2 * n, vary={"n": range(100)})
        >>> double.for_student("Anna Lee") == double.for_student("lee,  anna")
        True
        """
        return variant_for(self, checked_name(name))

    def check(self, typed: object) -> Verdict:
        """Say whether an answer is right, for a question that does not vary.

        Args:
            typed: Text such as "0,25", "25 %" or "4/52 * 3/51", a number, or one of the choices.

        >>> st.Question("What is the chance of a heart?", answer="1/4").check("7")
        ✗ A chance lies between 0 and 1, so it cannot be 7.
        """
        if len(self._variants) > 1:
            raise BadInput("asking.whose")
        return self._variants[0].check(typed)

    def __repr__(self) -> str:
        return variant_for(self, "").text


def variant_for(question: Question, name: str) -> Variant:
    """The name may be empty. docs/records.md specifies the draw, which must never change."""
    at, key = 0, name_key(name)
    for varied, size in sizes_of(question).items():
        digest = sha256(f"{varied}:{key}".encode()).digest()
        at = at * size + int.from_bytes(digest, "big") % size
    return question._variants[at]  # noqa: SLF001


def question_of(sizes: dict[str, int], variants: list[Variant]) -> Question:
    """A question whose variants are made already."""
    question = Question.__new__(Question)
    question._sizes, question._variants = sizes, variants  # noqa: SLF001
    return question


def without_its_answer(question: Question) -> Question:
    variants = [
        replace(it, answer=None, right=None, wrong={}, nudge="", solution="", tolerance=Fraction())
        for it in question.variants
    ]
    return question_of(sizes_of(question), variants)


def sizes_of(question: Question) -> dict[str, int]:
    """How many values each name in `vary` has."""
    return question._sizes  # noqa: SLF001
