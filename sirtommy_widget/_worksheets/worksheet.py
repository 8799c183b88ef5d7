"""A page of text, questions, experiments and tables, which is handed in as one line."""

import json
from collections.abc import Iterable, Mapping, Set
from copy import copy
from hashlib import sha256
from itertools import islice

from .._base.errors import BadInput, WrongType, quoted
from .._base.names import checked_name, tidy_name
from .._base.words import current_language, in_language
from .._game.game import Game
from .._game.hand_in import histories_of
from .._game.record import write_record
from .arithmetic import LONGEST_ANSWER, Unreadable
from .checking import Verdict
from .drafting import checked_text
from .parts import Table, identity, part_of
from .question import Question, sizes_of, variant_for, without_its_answer
from .showing import Shown
from .variant import Given, Variant, chosen, text_of
from .work import Work, new_work, variants_name, with_try, write_work

MOST_PARTS = 200


class Worksheet(Shown):
    """One page that asks for the student's name, keeps their work, and gives a line to hand in.

    `collect` marks the lines against your own copy, so a student's copy needs no answers. Its
    title, text and questions must be worded as yours are.

    Args:
        title: Its heading.
        parts: Up to 200 of these, in order: Markdown text, a `Question`, an `Experiment`, a table
            or a `Game` to play, and a figure (anything that a notebook shows as SVG).

    >>> heart = st.Question("What is the chance of a heart?", answer="1/4")
    >>> sheet = st.Worksheet("Suits", ["Shuffle, and turn **one** card.", heart])
    >>> st.collect(sheet.hand_in("Anna Lee", ["25%"]), worksheet=sheet).answers[0].right
    True
    """

    def __init__(self, title: str, parts: Iterable[object]) -> None:
        self.title = checked_text("title", title)
        if isinstance(parts, str | Set | Mapping) or not isinstance(parts, Iterable):
            raise WrongType("asking.parts", most=MOST_PARTS)
        self.parts = tuple(map(part_of, islice(parts, MOST_PARTS + 1)))
        if not 0 < len(self.parts) <= MOST_PARTS:
            raise BadInput("asking.parts", most=MOST_PARTS)
        wording = json.dumps([" ".join(self.title.split()), *map(identity, self.parts)])
        self._id = sha256(wording.encode()).hexdigest()[:12]
        self._translations: dict[str, Worksheet] = {}

    @property
    def questions(self) -> list[Question]:
        """Its questions, in order."""
        return list(questions_of(self).values())

    def hand_in(
        self, name: str, answers: Iterable[object], games: Game | Iterable[Game] = ()
    ) -> str:
        """Make the line that a student hands in, from code.

        Args:
            name: The student's name.
            answers: One for each question, in order, with None for one that is left out.
            games: The games that were played.

        >>> sheet = st.Worksheet("Suits", [st.Question("How many suits are there?", answer=4)])
        >>> sheet.hand_in("Bo", [4])
        'STMYH2-N426F-...-FIN'
        """
        work, places = new_work(checked_name(name), current_language()), questions_of(self)
        is_a_list = isinstance(answers, Iterable) and not isinstance(answers, str | Set | Mapping)
        listed = list(islice(answers, len(places) + 1)) if is_a_list else None
        if listed is None or len(listed) != len(places):
            raise BadInput("asking.answers", questions=len(places), value=quoted(answers))
        for part, answer in zip(places, listed, strict=True):
            if answer is not None and answer is not ... and tidy_name(str(answer)):
                work = with_try(work, part, _given(variant_in(self, work, part), answer))
        for history in histories_of(games):
            tables = (
                str(at)
                for at, part in enumerate(self.parts)
                if isinstance(part, Table) and history.start in (it.start for it in part.starts)
            )
            work["games"].setdefault(next(tables, ""), []).append(write_record(history))
        return line_for(self, work)

    def __repr__(self) -> str:
        numbered = (f"{n}. {question!r}" for n, question in enumerate(self.questions, 1))
        return "\n".join([self.title, *numbered])


def _given(variant: Variant, answer: object) -> Given:
    if variant.choices:
        try:
            return variant.choices.index(chosen(answer, variant.choices))
        except Unreadable:
            pass
    if len(str(answer)) > LONGEST_ANSWER:
        raise BadInput("answer.too_long", most=LONGEST_ANSWER)
    return tidy_name(str(answer))


def questions_of(sheet: Worksheet) -> dict[int, Question]:
    """By their places among the parts."""
    return {at: part for at, part in enumerate(sheet.parts) if isinstance(part, Question)}


def variant_in(sheet: Worksheet, work: Work, part: int) -> Variant:
    return variant_for(questions_of(sheet)[part], variants_name(work))


def answered(
    sheet: Worksheet, work: Work, part: int, given: Given, language: str
) -> tuple[Work, Verdict]:
    """The work after one answer, and what the student is told."""
    variant = variant_in(sheet, work, part) if part in questions_of(sheet) else None
    if variant is None or not fits(variant, given):
        raise BadInput("asking.bad_work")
    verdict = variant.check(text_of(variant, given, language), language)
    if not verdict.is_a_try:
        return work, verdict
    work = with_try(work, part, _given(variant, given) if isinstance(given, str) else given)
    return {**work, "language": language}, verdict


def fits(variant: Variant, given: Given) -> bool:
    return isinstance(given, str) or 0 <= given < len(variant.choices)


def line_for(sheet: Worksheet, work: Work) -> str:
    return write_work(id_of(sheet), work)


def id_of(sheet: Worksheet) -> str:
    """A digest of its wording. Answers, nudges and solutions are no part of it."""
    return sheet._id  # noqa: SLF001


def key_of(sheet: Worksheet) -> str:
    """What to keep its work under. Its translations share it."""
    return id_of(in_its_language(sheet, "en"))


def without_answers(sheet: Worksheet) -> Worksheet:
    """The same worksheet to `collect`, but it only notes what is typed."""
    versions = sheet._translations or {"en": sheet}  # noqa: SLF001
    bare = {language: copy(version) for language, version in versions.items()}
    for version in bare.values():
        version.parts = tuple(
            without_its_answer(it) if isinstance(it, Question) else it for it in version.parts
        )
    return translated(bare, next(code for code, it in versions.items() if it is sheet))


def translated(versions: Mapping[str, Worksheet], language: str | None = None) -> Worksheet:
    """One language's version of a worksheet, which takes the lines of all the others too."""
    shapes = {repr(list(map(_shape, sheet.parts))) for sheet in versions.values()}
    if len(shapes) > 1:
        raise BadInput("asking.translations")
    linked = {code: copy(sheet) for code, sheet in versions.items()}
    for sheet in linked.values():
        sheet._translations = linked  # noqa: SLF001
    return in_language(linked, language)


def in_its_language(sheet: Worksheet, language: str) -> Worksheet:
    return in_language(sheet._translations or {"en": sheet}, language)  # noqa: SLF001


def language_of(sheet: Worksheet) -> str | None:
    """It is known only for a worksheet that has translations."""
    return next((code for code, it in sheet._translations.items() if it is sheet), None)  # noqa: SLF001


def version_with_id(sheet: Worksheet, sheet_id: str) -> Worksheet | None:
    versions = (sheet, *sheet._translations.values())  # noqa: SLF001
    return next((version for version in versions if id_of(version) == sheet_id), None)


def _shape(part: object) -> object:
    """What a translation must keep: the variants, and which button or number is right."""
    if not isinstance(part, Question):
        return type(part)
    return sizes_of(part), [
        (len(it.choices), it.choices.index(it.right) if it.right in it.choices else None)
        if it.choices or isinstance(it.right, str)
        else it.right
        for it in part.variants
    ]
