"""A page of text, questions, experiments and tables, which is handed in as one line."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from copy import copy
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from .._core.errors import BadInput, WrongType, quoted, whole_number
from .._core.game import Game, store_of
from .._core.hand_in import histories_of
from .._core.history import History
from .._core.names import checked_name, tidy_name
from .._core.record import write_record
from .._core.report import html_of
from .._core.words import current_language, in_language, say
from .arithmetic import LONGEST_ANSWER, Unreadable
from .checking import LONGEST_WRITTEN, Variant, buttons, chosen
from .drafting import checked_id, checked_text, wording
from .experiment import Experiment
from .question import Question, Shown, question_of, sizes_of, variant_for, without_its_answer
from .work import DRAWN, Try, Work, write_work


@dataclass(frozen=True)
class Text:
    markdown: str

    @property
    def html(self) -> str:
        return html_of(self.markdown)


@dataclass(frozen=True)
class Figure:
    svg: str  # for an <img>, in which it can run nothing


@dataclass(frozen=True)
class Table:
    starts: tuple[History, ...]  # with no moves made
    settings: Mapping[str, object] = field(default_factory=dict)  # keywords of `SirTommy`
    is_set: bool = False  # by `deals=`: a lone deal may have been picked at random


@dataclass(frozen=True)
class Absent:
    """Stands for an experiment in a worksheet made from plain data, which holds no code."""

    id: str
    title: str


@dataclass(frozen=True)
class Note:
    """A note to the teacher among a worksheet's parts. Only the desk of `room.teach` shows it.

    Args:
        text: What to say or do at the parts that follow, in Markdown.
        minutes: How long that should take.
        own_pace: With True, the class does the parts from here to the next note at its own pace.

    >>> sheet = st.Worksheet("Suits", [st.Note("Ask for hands.", minutes=2), "Turn one card."])
    >>> len(sheet.parts)
    1
    """

    text: str
    minutes: int | None = None
    own_pace: bool = False

    def __post_init__(self) -> None:
        checked_text("text", self.text)
        if self.minutes is not None:
            whole_number("minutes", self.minutes, 1, _LONGEST_LESSON)
        if not isinstance(self.own_pace, bool):
            raise WrongType("settings.switch", name="own_pace", value=quoted(self.own_pace))


Part: TypeAlias = Text | Question | Experiment | Table | Figure | Absent


def part_of(given: object) -> Part:
    if isinstance(given, Part):
        return given
    if isinstance(given, str):
        return Text(checked_text("parts", given))
    if isinstance(given, Game):
        return Table((start_of(store_of(given).history),))
    if as_table := getattr(given, "_as_table_", None):  # the widget, which lies in a higher layer
        return part_of(as_table())
    if (draw := getattr(given, "_repr_svg_", None)) and isinstance(svg := draw(), str):
        return Figure(svg)
    raise WrongType("asking.not_a_part", value=quoted(given))


def start_of(history: History) -> History:
    return History(history.rules, history.deal, history.start, is_random=history.is_random)


MOST_PARTS = 200
BOARD, FIRST_CHOICE = "-board", "-first"  # Each follows the id of its ending.
_LONGEST_LESSON = 180  # minutes
NAMED = "#"  # It marks a worksheet's id that its author gave, so that no title can equal one.


class Worksheet(Shown):
    """One page that asks for the student's name, keeps their work, and gives a line to hand in.

    `collect` marks the lines against your own copy, so a student's copy needs no answers.

    Args:
        title: Its heading. The worksheet is known by it, however its parts are edited.
        parts: Up to 200 of these, in order: Markdown text, a `Question`, an `Experiment`, a table
            or a `Game` to play, a figure (anything that a notebook shows as SVG), and a `Note`.
        id: A short name to know it by instead, so that the title can change too.

    >>> heart = st.Question("What is the chance of a heart?", answer="1/4")
    >>> sheet = st.Worksheet("Suits", ["Shuffle, and turn **one** card.", heart])
    >>> st.collect(sheet.hand_in("Anna Lee", ["25%"]), worksheet=sheet).answers[0].right
    True
    """

    def __init__(self, title: str, parts: Iterable[object], *, id: str | None = None) -> None:
        self.title, self.id = checked_text("title", title), checked_id(id)
        if isinstance(parts, str | Set | Mapping) or not isinstance(parts, Iterable):
            raise WrongType("asking.parts", most=MOST_PARTS)
        given = list(islice(parts, MOST_PARTS + 1))
        self.parts = _with_first_choices([part_of(it) for it in given if not isinstance(it, Note)])
        if not self.parts or len(given) > MOST_PARTS:
            raise BadInput("asking.parts", most=MOST_PARTS)
        notes = [(at, it) for at, it in enumerate(given) if isinstance(it, Note)]
        self._notes = [(at - before, note) for before, (at, note) in enumerate(notes)]
        self._ids = _ids(self.parts, named=True)
        self._translations: dict[str, Worksheet] = {}

    @property
    def questions(self) -> list[Question]:
        """Its questions, in order."""
        return [part for part in self.parts if isinstance(part, Question)]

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
        'STMYH3-N426F-...-FIN'
        """
        work, questions = work_on(self, checked_name(name)), questions_of(self)
        is_a_list = isinstance(answers, Iterable) and not isinstance(answers, str | Set | Mapping)
        listed = list(islice(answers, len(questions) + 1)) if is_a_list else None
        if listed is None or len(listed) != len(questions):
            raise BadInput("asking.answers", questions=len(questions), value=quoted(answers))
        for (part, question), answer in zip(questions.items(), listed, strict=True):
            if answer is not None and answer is not ... and tidy_name(str(answer)):
                variant = variant_for(question, work.name)
                work = with_answer(work, part, variant, try_at(variant, answer, current_language()))
        records = list(map(write_record, histories_of(games)))
        return write_work(replace(work, games={"": records} if records else {}))

    def handout(self, path: str | Path, names: object = None) -> Path:
        """Write a page to print, with each student's own variant, and then the teacher's key.

        Args:
            path: An .html file. An earlier handout there is replaced, unless it has been edited.
            names: The students, as for `roster` in `collect`. Without them, there is one copy
                with a blank for the name.

        >>> st.worksheet(3).handout("aces.html", names=["Anna Lee", "Bo Chan"]).name
        'aces.html'
        """
        from .handout import write_handout

        return write_handout(self, path, names)

    def __repr__(self) -> str:
        numbered = (f"{n}. {question!r}" for n, question in enumerate(self.questions, 1))
        return "\n".join([self.title, *numbered])


def _with_first_choices(parts: Sequence[Part]) -> tuple[Part, ...]:
    """An ending that stands before its own board asks for a choice, and gives nothing away."""

    def asked(at: int, part: Part) -> Part:
        later = (it.id for it in parts[at:] if isinstance(it, Question) and it.variants[0].is_board)
        if not (isinstance(part, Question) and f"{part.id}{BOARD}" in later):
            return part
        bare = without_its_answer(part).variants
        first = question_of(
            sizes_of(part), [replace(it, text=say("counting.first")) for it in bare]
        )
        first.id, first.is_random = f"{part.id}{FIRST_CHOICE}", part.is_random
        return first

    return tuple(asked(at, part) for at, part in enumerate(parts))


def id_of(sheet: Worksheet) -> str:
    """What it is known by, in every language."""
    if sheet.id:
        return NAMED + sheet.id
    return digest(" ".join(in_its_language(sheet, "en").title.casefold().split()))


def ids_of(sheet: Worksheet) -> Sequence[str | None]:
    """Each part's id, in order. A text or a figure has none."""
    return sheet._ids  # noqa: SLF001


def notes_of(sheet: Worksheet) -> Sequence[tuple[int, Note]]:
    """Each with the place of the part after it. They are in no file, line or student's page."""
    return sheet._notes  # noqa: SLF001


def parts_of(sheet: Worksheet) -> dict[str, Part]:
    return {id: part for id, part in zip(ids_of(sheet), sheet.parts, strict=True) if id}


def questions_of(sheet: Worksheet) -> dict[str, Question]:
    return {id: part for id, part in parts_of(sheet).items() if isinstance(part, Question)}


def aliases_of(sheet: Worksheet) -> dict[str, str]:
    """Each part's id, by that id and by the one that it would have if its author gave it none."""
    unnamed = {
        alias: id
        for version in versions_of(sheet).values()
        for alias, id in zip(_ids(version.parts, named=False), ids_of(sheet), strict=True)
        if alias and id
    }
    return unnamed | {id: id for id in parts_of(sheet)}


def _ids(parts: Sequence[Part], *, named: bool) -> list[str | None]:
    """A question goes by its `id=` or else its wording, and an experiment by its function.

    Questions with one wording differ in what stands before them, so that goes into their ids.
    """
    given = [part.id if named and isinstance(part, Question) else None for part in parts]
    for id in (id for id, count in Counter(given).items() if id and count > 1):
        raise BadInput("asking.same_id", value=quoted(id))
    contents = list(map(_content, parts))
    times, met, ids = Counter(contents), Counter[str](), []
    for at, part in enumerate(parts):
        id = given[at] or contents[at]
        if isinstance(part, Question) and not given[at] and times[id] > 1:
            id = digest(contents[max(at - 1, 0)], id)
        met[id] += 1
        is_numbered = met[id] > 1 or isinstance(part, Table)
        ids.append(None if isinstance(part, Text | Figure) else id + f"-{met[id]}" * is_numbered)
    return ids


def _content(part: Part) -> str:
    match part:
        case Question():
            return digest(list(map(wording, part.variants)))
        case Experiment() | Absent():
            return part.id
        case Table():
            return "table"
    return digest(part.svg if isinstance(part, Figure) else " ".join(part.markdown.split()))


def digest(*data: object) -> str:
    return sha256(json.dumps(data).encode()).hexdigest()[:10]


def work_on(sheet: Worksheet, name: str) -> Work:
    """Work that is not yet begun."""
    return Work(name, sheet=id_of(sheet), title=sheet.title).with_outline(questions_of(sheet))


def line_for(sheet: Worksheet, work: Work) -> str:
    """The hand-in line. A browser may keep work on another worksheet of this title beside it."""
    own = set(questions_of(sheet))
    alike = [it for it in work.outlines if 2 * len(own & {*it}) >= min(len(own), len(it))]
    asked = own.union(*alike)
    return write_work(
        replace(
            work,
            outlines=tuple(sorted(alike, key=lambda outline: {*outline} == own)),
            answers={id: it for id, it in work.answers.items() if id in asked},
            counts={id: it for id, it in work.counts.items() if id in parts_of(sheet)},
            shown={},
        )
    )


def try_at(variant: Variant, answer: object, language: str) -> Try:
    """An answer that names one of the choices is that button."""
    if variant.choices:
        try:
            button = variant.choices.index(chosen(answer, variant.choices))
            return Try(buttons(variant, language)[button], button, language)
        except Unreadable:
            pass
    most = LONGEST_WRITTEN if variant.is_written else LONGEST_ANSWER
    if len(str(answer)) > most:
        raise BadInput("answer.too_long", most=most)
    return Try(tidy_name(str(answer)), None, language)


def with_answer(
    work: Work, part: str, variant: Variant, tried: Try, *, is_a_try: bool = True
) -> Work:
    drawn = DRAWN + work.drawing_name if variant.key is None else variant.key
    return (work.with_try if is_a_try else work.with_slip)(part, tried._replace(variant=drawn))


def variant_asked(question: Question, key: str) -> Variant | None:
    """The variant that an answer names, if the question still has it."""
    if key.startswith(DRAWN):
        return variant_for(question, key.removeprefix(DRAWN))
    return next((it for it in question.variants if it.key == key), None)


def button_of(variant: Variant, tried: Try) -> int | None:
    """A button is known by its words, even with a typo mended, or in older work by its place."""
    if tried.button is None:
        return None
    labels = buttons(variant, tried.language)
    if not tried.text:
        return tried.button if tried.button < len(labels) else None
    like = [tried.text] if tried.text in labels else get_close_matches(tried.text, labels, 2, 0.7)
    if len(like) == 1 or (
        tried.button < len(labels) and labels[tried.button] == next(iter(like), None)
    ):
        return labels.index(like[0])
    return None


def with_parts(sheet: Worksheet, change: Callable[[Part], Part]) -> Worksheet:
    """A copy in which each part of each translation has gone through `change`."""
    changed = {}
    for code, version in versions_of(sheet).items():
        changed[code] = Worksheet(version.title, map(change, version.parts), id=version.id)
        changed[code]._notes = version._notes  # noqa: SLF001
    language = language_of(sheet)
    return translated(changed, language) if language else changed["en"]


def without_answers(sheet: Worksheet) -> Worksheet:
    """The same worksheet to `collect`, but it only notes what is typed."""
    return with_parts(sheet, lambda it: without_its_answer(it) if isinstance(it, Question) else it)


def translated(versions: Mapping[str, Worksheet], language: str | None = None) -> Worksheet:
    """One language's version of a worksheet. All its versions have the ids of the English one."""
    if len({repr(list(map(_shape, sheet.parts))) for sheet in versions.values()}) > 1:
        raise BadInput("asking.translations")
    linked = {code: copy(sheet) for code, sheet in versions.items()}
    for sheet in linked.values():
        sheet._translations, sheet._ids = linked, versions["en"]._ids  # noqa: SLF001
    return in_language(linked, language)


def versions_of(sheet: Worksheet) -> Mapping[str, Worksheet]:
    return sheet._translations or {"en": sheet}  # noqa: SLF001


def in_its_language(sheet: Worksheet, language: str) -> Worksheet:
    return in_language(versions_of(sheet), language)


def language_of(sheet: Worksheet) -> str | None:
    """It is known only for a worksheet that has translations."""
    return next((code for code, it in sheet._translations.items() if it is sheet), None)  # noqa: SLF001


def _shape(part: object) -> object:
    """What a translation must keep: the variants, and which button or number is right."""
    if not isinstance(part, Question):
        return isinstance(part, Table), isinstance(part, Text | Figure)
    return sizes_of(part), [
        (len(it.choices), it.choices.index(it.right) if it.right in it.choices else None)
        if it.choices or isinstance(it.right, str)
        else it.right
        for it in part.variants
    ]
