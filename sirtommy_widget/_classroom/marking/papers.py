"""Marks the answers to a worksheet again, against the teacher's own copy."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..._base.errors import BadInput
from ..._base.words import current_language, say
from ..._worksheets.checking import Verdict
from ..._worksheets.experiment import Experiment, checked_counts
from ..._worksheets.experiment_counts import Counts, pooled, shuffles_in
from ..._worksheets.parts import Part
from ..._worksheets.question import Question, variant_for
from ..._worksheets.variant import Given, Meaning, Variant, label, meaning_of, text_of
from ..._worksheets.work import Tries, Work, variants_name
from ..._worksheets.worksheet import fits


@dataclass(frozen=True)
class Answer:
    """A student's answer to a `question`, counted from 1: what was `typed` last, and if `right`.

    `first` is the first of their `tries`. `right` and `first_right` are None for a prediction, and
    for an answer that the teacher must read, such as "1:4" or "10 cards".

    >>> sheet = st.Worksheet("Suits", [st.Question("How many suits are there?", answer=4)])
    >>> st.collect(sheet.hand_in("Bo", [13]), worksheet=sheet).answers[0]
    Answer(name='Bo', question=1, typed='13', right=False, first='13', first_right=False, tries=1)
    """

    name: str
    question: int
    typed: str
    right: bool | None
    first: str
    first_right: bool | None
    tries: int


class Try(NamedTuple):
    text: str
    meaning: Meaning | None
    verdict: Verdict
    right: bool | None

    @property
    def nudge(self) -> str:
        return str(self.verdict.message.params.get("nudge", "")) if self.verdict.message else ""


class Marked(NamedTuple):
    """One student's answer to one question."""

    variant: Variant  # in the teacher's language
    first: Try
    last: Try
    tries: Tries

    @property
    def needs_reading(self) -> bool:
        return self.variant.right is not None and self.last.right is None


class Papers:
    def __init__(self, parts: Sequence[Part]) -> None:
        self.questions = {at: part for at, part in enumerate(parts) if isinstance(part, Question)}
        self.marked: dict[str, dict[int, Marked]] = {}  # by name, and then by the part's place
        self.asked_as: dict[str, str] = {}  # the name that drew a student's variants
        self.renamed: dict[str, str] = {}  # those who began under another name
        self._counts: defaultdict[int, dict[str, Counts]] = defaultdict(dict)

    @property
    def numbers(self) -> dict[int, int]:
        """Each question's number, by its place among the parts."""
        return {at: number for number, at in enumerate(self.questions, 1)}

    @property
    def graded(self) -> list[int]:
        """The places of the questions that have a right answer."""
        return [at for at, question in self.questions.items() if has_answer(question)]

    def take(self, name: str, work: Work, parts: Sequence[Part]) -> str | None:
        """Enter work on this translation of the parts, or say what of it does not count.

        Work that goes on from earlier work replaces it. Of two separate tries, the first counts.
        """
        try:
            answers, counts = dict(self._answers(work, parts)), dict(_counts(work, parts))
        except BadInput as error:
            return str(error)
        self.asked_as.setdefault(name, variants_name(work))
        if work["asked_as"] and any(len(self.questions[at].variants) > 1 for at in answers):
            self.renamed[name] = work["asked_as"]
        for at, counted in counts.items():
            self._counts[at][name] = max(self._counts[at].get(name, []), counted, key=shuffles_in)
        paper, again = self.marked.setdefault(name, {}), []
        for at, answer in answers.items():
            known = paper.setdefault(at, answer)
            if _leads_to(known, answer):
                paper[at] = answer
            elif not _leads_to(answer, known):
                again.append(self.numbers[at])
        return say("paper.second_try", questions=sorted(again)) if again else None

    def answers(self) -> list[Answer]:
        return [
            Answer(name, number, *_outcome(it.last), *_outcome(it.first), it.tries["count"])
            for name, paper in self.marked.items()
            for at, number in self.numbers.items()
            if (it := paper.get(at))
        ]

    def to_question(self, at: int) -> list[Marked]:
        return [paper[at] for paper in self.marked.values() if at in paper]

    def score(self, name: str) -> tuple[int, int]:
        """How many answers were right in the end, and how many at the first try."""
        paper = self.marked[name].values()
        return sum(bool(it.last.right) for it in paper), sum(bool(it.first.right) for it in paper)

    def to_read(self, name: str) -> dict[int, str]:
        """What the teacher must mark, by the question's number."""
        paper = sorted(self.marked.get(name, {}).items())
        return {self.numbers[at]: it.last.text for at, it in paper if it.needs_reading}

    def pooled(self, at: int) -> Counts:
        return pooled(self._counts[at].values())

    def _answers(self, work: Work, parts: Sequence[Part]) -> Iterator[tuple[int, Marked]]:
        seen = {str(at): (at, part) for at, part in enumerate(parts) if isinstance(part, Question)}
        for key, tries in work["answers"].items():
            if key not in seen:
                raise BadInput("asking.bad_work")
            at, question = seen[key]
            theirs = variant_for(question, variants_name(work))
            ours = variant_for(self.questions[at], variants_name(work))
            first = _try(tries["first"], theirs, ours, work["language"])
            yield (
                at,
                Marked(ours, first, _try(tries["last"], theirs, ours, work["language"]), tries),
            )


def has_answer(question: Question) -> bool:
    return any(variant.right is not None for variant in question.variants)


def _try(given: Given, theirs: Variant, ours: Variant, language: str) -> Try:
    if not fits(theirs, given):
        raise BadInput("asking.bad_work")
    text = text_of(theirs, given, language)
    meaning = meaning_of(theirs, text, language)
    if isinstance(meaning, str | bool) and meaning in theirs.choices:
        meaning = ours.choices[theirs.choices.index(meaning)]
        text = label(meaning, current_language())
    is_own_word = isinstance(theirs.right, str) and not theirs.choices
    verdict = (theirs if is_own_word else ours).check(text, language)
    is_unclear = not verdict.is_a_try and re.search(r"\d", text)
    return Try(text, meaning, verdict, None if is_unclear or ours.right is None else verdict.right)


def _outcome(tried: Try) -> tuple[str, bool | None]:
    return tried.text, tried.right


def _counts(work: Work, parts: Sequence[Part]) -> Iterator[tuple[int, Counts]]:
    for at, part in enumerate(parts):
        if isinstance(part, Experiment) and str(at) in work["counts"]:
            yield at, checked_counts(part, work["counts"][str(at)])


def _leads_to(earlier: Marked, later: Marked) -> bool:
    begins_alike = (earlier.variant, earlier.first.text) == (later.variant, later.first.text)
    return begins_alike and (
        earlier.tries["count"] < later.tries["count"]
        or (earlier.tries["count"], earlier.last.text) == (later.tries["count"], later.last.text)
    )
