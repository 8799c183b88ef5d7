"""A question that a student answers by typing or with a button."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import replace
from fractions import Fraction
from hashlib import sha256
from typing import Any, Literal

from .._core.errors import BadInput
from .._core.game import Game
from .._core.names import checked_name, name_key
from .checking import Variant, Verdict
from .drafting import Draft, checked_id, checked_points, checked_vary, variants_of


class Shown:
    """Shows as a widget in a notebook. Jupyter is loaded only then."""

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from .._hosts.notebook import shown

        return shown(self, **options)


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
        chance: True if the answer is a chance, which cannot be 7.
        unit: Such as "%", "cards" or "£". It shows beside the box, and may be typed or left out.
            The answer, `wrong` and `tolerance` are in this unit.
        decimals: To how many decimal places the answer must be rounded.
        form: "simplest" asks for a fraction in lowest terms.
        written: True gives a box for a few sentences, which you mark in the gradebook. Such a
            question has no `answer`.
        points: What a right answer is worth.
        id: A short name by which its answers follow it, however it is reworded. Without one, it
            is known by its wording.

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

    id: str | None = None
    points: float = 1
    is_random = False  # It is a puzzle that was picked with no seed.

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
        unit: str | Callable[..., str] | None = None,
        decimals: int | Callable[..., int] | None = None,
        form: Literal["simplest"] | None = None,
        written: bool = False,
        points: float = 1,
        id: str | None = None,
    ) -> None:
        self.points, self.id = checked_points(points), checked_id(id)
        draft = Draft(
            text,
            answer,
            choices,
            tolerance,
            wrong,
            nudge,
            solution,
            game,
            chance,
            unit,
            decimals,
            form,
            written,
        )
        listed = checked_vary({} if vary is None else vary)
        self._sizes = {name: len(values) for name, values in listed.items()}
        self._variants = variants_of(draft, listed)
        refuse_flaws(self)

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

        >>> st.Question("What is the chance of a heart?", "1/4", chance=True).check("7")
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


def stored_question(draft: Draft) -> Question:
    """A question from a link or a room's file, which must open even if its key has a flaw.

    A flaw is a key or a tolerance that can be read two ways, or a tolerance that lets every chance
    through. Every number typed for such a question is doubtful. Whoever makes a new question with
    this must also call `refuse_flaws`.
    """
    return question_of({}, variants_of(draft, {}))


def refuse_flaws(question: Question) -> None:
    for variant in question.variants:
        if variant.flaw:
            raise BadInput(variant.flaw.key, **variant.flaw.params)


def without_its_answer(question: Question) -> Question:
    hidden: dict[str, Any] = {"answer": None, "right": None, "written": {}, "flaw": None}
    hidden |= {"tolerance": Fraction(0), "slack": Fraction(0), "wrong": {}}
    variants = [replace(it, nudge="", solution="", **hidden) for it in question.variants]
    bare = copy(question)
    bare._variants = variants  # noqa: SLF001
    return bare


def sizes_of(question: Question) -> dict[str, int]:
    """How many values each name in `vary` has."""
    return question._sizes  # noqa: SLF001
