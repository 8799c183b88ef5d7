"""One piece of set work, and what an edit of it means for the answers.

Answers are never moved. They stay under the id of the question that was asked, and a `Link` leads
from that id to the question which has taken its place.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property
from textwrap import shorten
from typing import Any, Literal, NamedTuple, TypeAlias

from ..._core.errors import BadInput
from ..._core.history import History
from ..._core.report import plain_text
from ..checking import Variant, chosen
from ..experiment import Experiment
from ..plain_data import with_key
from ..question import Question, sizes_of
from ..released import Places, old_id
from ..worksheet import (
    Absent,
    Figure,
    Part,
    Table,
    Text,
    Worksheet,
    aliases_of,
    in_its_language,
    parts_of,
    questions_of,
    versions_of,
    with_parts,
)

Kind: TypeAlias = Literal["give", "ask", "run", "play", "vote"]

_LIKE_WORDING = 0.8


class Link(NamedTuple):
    """From a question that is gone to those that may have taken its place, the likeliest first.

    It is "assumed" if the key and the variants were the same, and "gone" if nothing stands in its
    place. While it is "open", the answers wait for the teacher to call it "same" or "new".
    """

    to: Sequence[str]
    state: Literal["assumed", "gone", "open", "same", "new"]
    number: int  # that of the question which is gone
    wording: str = ""  # how it began, if its copy was at hand


@dataclass(frozen=True)
class Activity:
    """A lone question, an experiment and a list of deals are each a worksheet of one part."""

    key: str  # A phone sees it, so it is random.
    kind: Kind
    ids: Sequence[str]  # all that it has been known by
    copy: Worksheet | None = None  # the teacher's; None while only students' lines speak of it
    title: str = ""
    outline: Sequence[str] = ()  # its questions' ids
    links: Mapping[str, Link] = field(default_factory=dict)
    released: Mapping[str, Places] = field(default_factory=dict)
    deals: Sequence[Any] | None = None  # With None, a game on any deal counts.
    rules: Sequence[int] | None = None
    joins: str = ""  # the activity that corrects it, or that holds its lone part
    may_join: str = ""  # the one that is offered for that
    is_dropped: bool = False
    # By the question, the key in the teacher's copy and the one that they put in its place.
    keys: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @cached_property
    def sheet(self) -> Worksheet | None:
        """The teacher's copy, with the keys that they have corrected."""
        changed: dict[int, Part] = {}
        for question, key in self.corrections.items():
            with suppress(BadInput):  # An edit may have taken that button away.
                changed |= {id(old): new for old, new in self.with_key(question, key).items()}
        if not (self.copy and changed):
            return self.copy
        return with_parts(self.copy, lambda part: changed.get(id(part), part))

    @cached_property
    def corrections(self) -> dict[str, str]:
        """Each corrected key that still holds, by the question's present id."""
        corrections = {}
        for asked, (old, new) in self.keys.items():
            id, way = self.follow(asked)
            if id in self.as_written and not self.waits(way) and self.key_in_copy(id) == old:
                corrections[id] = new
        return corrections

    @cached_property
    def as_written(self) -> dict[str, Question]:
        return questions_of(self.copy) if self.copy else {}

    @cached_property
    def aliases(self) -> dict[str, str]:
        return aliases_of(self.copy) if self.copy else {}

    @cached_property
    def parts(self) -> dict[str, Part]:
        return parts_of(self.sheet) if self.sheet else {}

    @cached_property
    def questions(self) -> dict[str, Question]:
        return questions_of(self.sheet) if self.sheet else {}

    @cached_property
    def markers(self) -> dict[tuple[str, str], Any]:
        """By question and language. Each remembers its verdicts for as long as this copy stands."""
        return {}

    def follow(self, id: str) -> tuple[str | None, list[str]]:
        """The part that has this one's place today, if any, and the links that lead there."""
        way: list[str] = []
        while id not in self.aliases:
            link = self.links.get(id)
            if id in way or not link or not link.to or link.state in ("gone", "new"):
                return None, way
            way.append(id)
            id = link.to[0]
        return self.aliases[id], way

    def waits(self, way: Sequence[str]) -> bool:
        return any(self.links[id].state == "open" for id in way)

    def has_key(self, id: str, question: Question) -> bool:
        """Whether that is the key in the teacher's copy, or their correction of it."""
        return any(has_same_key(question, it[id]) for it in (self.as_written, self.questions))

    def in_english(self, id: str) -> Question:
        """A corrected key goes by this version, so that it holds in every language."""
        assert self.copy
        return questions_of(in_its_language(self.copy, "en"))[id]

    def key_in_copy(self, id: str) -> str:
        return str(self.in_english(id).variants[0].right)

    def with_key(self, id: str, key: str) -> dict[Question, Question]:
        """Each translation of a question, and what this key makes of it."""
        assert self.copy
        choices = self.in_english(id).variants[0].choices
        given = choices.index(chosen(key, choices)) if choices else key
        versions = (questions_of(it)[id] for it in versions_of(self.copy).values())
        return {question: with_key(question, given) for question in versions}

    def with_copy(self, sheet: Worksheet) -> "Activity":
        """As it is once the teacher has given this copy."""
        if self.copy:
            sheet = _with_random_parts_of(self.copy, sheet)
        if self.copy and not has_keys(sheet):  # A test's copy must not erase the teacher's keys.
            before = self.as_written.items()
            known = {key: it for key, it in before if it.variants[0].right is not None}
            keyed = {id(it): known.get(key, it) for key, it in questions_of(sheet).items()}
            sheet = with_parts(sheet, lambda part: keyed.get(id(part), part))
        new = replace(self, copy=sheet, title=sheet.title, outline=list(questions_of(sheet)))
        renamed = {id: new.aliases[it] for it, id in self.aliases.items() if it in new.aliases}
        if any(isinstance(part, Absent) for part in self.parts.values()):
            renamed |= {
                old_id(it): id for id, it in new.parts.items() if isinstance(it, Experiment)
            }
        links = {**self.links, **{old: Link([id], "same", 0) for old, id in renamed.items()}}
        for old, link in self.links.items():  # An edit that is undone keeps its decision.
            if old in new.aliases and link.state in ("same", "new") and link.number:
                links.setdefault(link.to[0], Link([old], link.state, link.number))
        new = replace(new, links={id: it for id, it in links.items() if id not in new.aliases})
        new = new.linked(self.outline, self.as_written)

        def is_outdated(old: str) -> bool:
            id, _ = new.follow(old)
            return id in new.as_written and new.key_in_copy(id) != self.keys[old][0]

        return replace(new, keys={id: it for id, it in self.keys.items() if not is_outdated(id)})

    def linked(self, outline: Sequence[str], known: Mapping[str, Question]) -> "Activity":
        """With a link for each question of another copy that is gone. `known` has their wording."""
        gone = [id for id in outline if id not in self.aliases and id not in self.links]
        if not (gone and self.copy):
            return self
        before = [self.follow(id)[0] or id for id in outline]
        fresh = [id for id in self.outline if id not in before]
        in_place, links = dict(_in_place(before, self.outline, gone, fresh)), dict(self.links)
        for id in gone:
            number, near = outline.index(id) + 1, [it for it in in_place.get(id, []) if it in fresh]
            like = [it for it in fresh if id in known and is_like(known[id], self.questions[it])]
            to = [it for it in near if it in like] or list(dict.fromkeys(like + near))
            is_sure = len(to) == 1 and id in known and to[0] in near
            wording = opening_words(known[id]) if id in known else ""
            if is_sure and has_same_key(known[id], self.as_written[to[0]]):
                links[id] = Link(to, "assumed", number, wording)
                fresh.remove(to[0])
            else:
                links[id] = Link(to or list(fresh), "open" if to else "gone", number, wording)
        return replace(self, links=links)

    def shares(self, outline: Sequence[str], earlier: "Activity | None" = None) -> float:
        """The share of another copy's questions that it has, or of its own if those are fewer."""
        known = earlier.as_written if earlier else {}
        is_one_edit = sum(id not in self.aliases for id in outline) == 1
        rekeyed = [
            id
            for id, question in known.items()
            if id in self.questions and not self.has_key(id, question)
        ]
        # Several new keys under a new introduction are other questions in the same words.
        is_retold = earlier and has_keys(earlier.sheet) and _prose(earlier) != _prose(self)

        def is_there(id: str) -> bool:
            found, way = self.follow(id)
            if found in self.questions and way and id in known:
                is_kept = is_one_edit and not self.waits(way)
                return is_kept or is_like(known[id], self.questions[found])
            if is_retold and len(rekeyed) > 1 and id in rekeyed:
                return False
            return id in self.outline or bool(found and not self.waits(way))

        fewer = min(len(outline), len(self.outline))
        return sum(map(is_there, outline)) / fewer if fewer else 1


def has_keys(sheet: Worksheet | None) -> bool:
    return any(it.variants[0].right is not None for it in (sheet.questions if sheet else ()))


def opening_words(question: Question) -> str:
    return shorten(plain_text(question.variants[0].text), 60, placeholder="…")


def _prose(activity: Activity) -> list[Part]:
    parts = activity.sheet.parts if activity.sheet else ()
    return [part for part in parts if isinstance(part, Text | Figure)]


def _in_place(
    before: Sequence[str], after: Sequence[str], gone: list[str], fresh: list[str]
) -> Iterator[tuple[str, list[str]]]:
    """For each question that is gone, the new ones between the same neighbours."""
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    for _, start, stop, first, last in changes:
        old = [id for id in before[start:stop] if id in gone]
        new = [id for id in after[first:last] if id in fresh]
        for at, id in enumerate(old):
            yield id, [new[at]] if len(old) == len(new) else new[at:] + new[:at]


def is_like(one: Question, other: Question) -> bool:
    first, second = (question.variants[0].text[:500] for question in (one, other))
    return SequenceMatcher(None, first, second, autojunk=False).ratio() >= _LIKE_WORDING


def has_same_key(one: Question, other: Question) -> bool:
    """Whether two questions have the same variants, each with the same right answer."""
    is_same_size = [*sizes_of(one).values()] == [*sizes_of(other).values()]
    return is_same_size and all(map(_is_same_variant, one.variants, other.variants))


def _is_same_variant(old: Variant, new: Variant) -> bool:
    before, after = (variant.game and variant.game.position for variant in (old, new))
    if before != after or old.key not in (None, new.key) or len(old.choices) != len(new.choices):
        return False
    if old.right in old.choices and old.right not in new.choices:  # A button's words were mended.
        return new.right == new.choices[old.choices.index(old.right)]
    return old.right == new.right


def starts_of(sheet: Worksheet | None) -> list[History]:
    tables = (part for part in sheet.parts if isinstance(part, Table)) if sheet else ()
    return [start for table in tables for start in table.starts]


def _with_random_parts_of(old: Worksheet, new: Worksheet) -> Worksheet:
    """A cell that is run again keeps the deals and the puzzles that it picked the first time."""
    starts = [start for start in starts_of(old) if start.is_random]
    kept: dict[int, Any] = {}
    for start in starts_of(new):
        alike = (it for it in starts if it.layout.position == start.layout.position)
        if start.is_random and (same := next(alike, None)):
            kept[id(start)] = starts.pop(starts.index(same))
    before, after = ([it for it in sheet.questions if it.is_random] for sheet in (old, new))
    kept |= zip(map(id, after), before, strict=False)

    def as_before(part: Part) -> Any:
        if isinstance(part, Table):
            return replace(part, starts=tuple(kept.get(id(it), it) for it in part.starts))
        return kept.get(id(part), part)

    return with_parts(new, as_before) if kept else new
