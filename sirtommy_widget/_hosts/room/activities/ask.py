"""One question for everyone. The teacher uncovers the answers' spread, and then the right one."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from itertools import chain, count
from math import floor
from typing import NamedTuple

from ...._core.game import store_of
from ...._core.picture import poster_svg
from ...._core.report import html_of, with_formulas
from ...._core.words import Message, current_language
from ...._views import protocol
from ...._views.connection import message_data
from ...._views.room.protocol import Asked, Bar
from ...._views.sheet.connection import SheetConnection
from ...._work.checking import Meaning, Variant, buttons, label, shown_answer, shown_number
from ...._work.marking.activity import Activity
from ...._work.question import variant_for
from ...._work.worksheet import FIRST_CHOICE
from .live import AtOwnPace, Services

_MOST_BARS = 8


class Said(NamedTuple):
    name: str | None
    typed: str
    meaning: Meaning | None
    is_right: bool | None  # None while it waits for the teacher


def by_verdict(said: Sequence[Said]) -> list[Bar]:
    """For answers to different variants, which have nothing else in common."""
    groups = _grouped(said, lambda each: each.is_right)
    return [
        _bar(message_data(Message("room.were_right")), groups[True], is_right=True),
        _bar(message_data(Message("room.were_wrong")), groups[False]),
        *([_bar(message_data(Message("room.were_unclear")), groups[None])] if groups[None] else []),
    ]


def spread(said: Sequence[Said], variant: Variant, *, is_out: bool) -> list[Bar]:
    """Nothing in it tells which bar is right, until the answer `is_out`."""
    groups = _grouped(said, lambda each: each.meaning)
    if variant.choices:
        return [
            _bar(label(it, current_language()), groups[it], is_right=is_out and it == variant.right)
            for it in dict.fromkeys([*variant.choices, *(each.meaning or "" for each in said)])
            if it in variant.choices or groups[it]
        ]
    values = [each.meaning for each in said if isinstance(each.meaning, Fraction)]
    if variant.right is None and len(groups) > _MOST_BARS and 2 * len(values) > len(said):
        return _ranges(said, values)
    alike = _grouped(said, lambda each: (each.meaning, is_out and bool(each.is_right)))
    commonest = sorted(alike.values(), key=len, reverse=True)
    if is_out:  # however few gave it, the right answer gets a bar
        commonest.sort(key=lambda group: not group[0].is_right)
    cut = _MOST_BARS - (len(commonest) > _MOST_BARS)
    bars = [
        _bar(_usual_spelling(group), group, is_right=is_out and bool(group[0].is_right))
        for group in sorted(commonest[:cut], key=_in_order)
    ]
    rest = _grouped([*chain(*commonest[cut:])], lambda each: is_out and bool(each.is_right))
    if rest[True]:
        bars.append(_bar(message_data(Message("room.other_right")), rest[True], is_right=True))
    return bars + _others(rest[False])


def _ranges(said: Sequence[Said], values: list[Fraction]) -> list[Bar]:
    """The narrowest round ranges of which few are used, so that one wild guess spoils nothing."""
    widths = (step * Fraction(10) ** power for power in count(-6) for step in (1, 2, 5))
    width = next(it for it in widths if len({floor(value / it) for value in values}) <= _MOST_BARS)
    numbers = _grouped(
        said, lambda it: floor(it.meaning / width) if isinstance(it.meaning, Fraction) else None
    )
    words, are_whole = numbers.pop(None, []), all(value.denominator == 1 for value in values)
    bars = []
    for at, group in sorted(numbers.items(), key=lambda item: _in_order(item[1])):
        assert isinstance(at, int)
        ends = dict.fromkeys([at * width, (at + 1) * width - (are_whole and width >= 1)])
        bars.append(_bar("–".join(shown_number(end, current_language()) for end in ends), group))
    return bars + _others(words)


def _grouped(said: Sequence[Said], key: Callable[[Said], Hashable]) -> dict[Hashable, list[Said]]:
    groups = defaultdict(list)
    for each in said:
        groups[key(each)].append(each)
    return groups


def _usual_spelling(group: list[Said]) -> str:
    return Counter(each.typed for each in group).most_common(1)[0][0]


def _in_order(group: list[Said]) -> tuple[bool, Fraction]:
    meaning = group[0].meaning
    return (False, meaning) if isinstance(meaning, Fraction) else (True, Fraction(-len(group)))


def _others(said: list[Said]) -> list[Bar]:
    return [_bar(message_data(Message("room.other_answers")), said)] if said else []


def _bar(text: str | protocol.Message, said: list[Said], *, is_right: bool = False) -> Bar:
    names = [each.name for each in said if each.name]
    return {"label": text, "count": len(said), "isRight": is_right, "names": names}


class Ask(AtOwnPace):
    def __init__(self, room: Services, activity: Activity, part: str | None = None) -> None:
        super().__init__(room, activity, part)
        (self._id,) = self.parts
        question = activity.questions[self._id]
        self._example = variant_for(question, "")
        self._varies = len(question.variants) > 1

    def step(self, to: object) -> None:
        """Answers can be taken again until the right one has been shown."""
        if to in ("covered", "spread", "answer") and self.state().get("step") != "answer":
            self.keep_state(step=to)
            self.put_away()  # at once, so that no answer slips in after the click
            if to == "answer":
                self._note_revealed()
            self.room.redraw()

    def forward(self) -> str | None:
        step = self.state().get("step", "covered")
        if step == "covered":  # The class sees only the sentences that the teacher picks.
            return None if self._example.is_written else "spread"
        return "answer" if step == "spread" and self._example.right is not None else None

    def backward(self) -> str | None:
        return "covered" if self.state().get("step") == "spread" else None

    def shown(self, *, names: bool) -> Asked:
        example, language, step = self._example, current_language(), self.state().get("step")
        said, is_out = self._said(self._id, names=names), step == "answer"
        game, answer = example.game, shown_answer(example, language) if is_out else None
        first, earlier = self._said(self._id + FIRST_CHOICE, names=False), []
        # Unmarked moves in different positions have nothing to add up.
        is_apart = self._varies and game and example.right is None
        if step in (None, "covered") or example.is_written or is_apart:
            bars = []
        elif self._varies and example.right is not None:
            bars = by_verdict(said)
        else:
            bars = spread(said, example, is_out=is_out)
            earlier = spread(first, example, is_out=is_out) if first else []
        return {
            "kind": "ask",
            "html": html_of(example.text),
            "svg": poster_svg(store_of(game).history.layout) if game else None,
            "varies": self._varies,
            "choices": list(map(with_formulas, buttons(example, language))),
            "step": step or "covered",
            "answered": len(said),
            "bars": bars,
            "earlier": earlier,
            "board": None,
            "answer": with_formulas(answer) if answer and not example.is_board else None,
            "right": sum(bool(each.is_right) for each in said) if is_out else 0,
            "solution": html_of(example.solution) if is_out else "",
        }

    def _said(self, id: str, *, names: bool) -> list[Said]:
        said = []
        for seat in self.room.seats.taken:
            if answer := self.marked(seat).get(id):
                last, name = answer.last, self.room.seats.name(seat)
                said.append(Said(name if names else None, last.text, last.meaning, last.right))
        return said

    def _prepare(self, connection: SheetConnection) -> None:
        step = self.state().get("step")
        if step == "answer":
            connection.reveal()
        else:
            connection.cover(on=True)
            connection.freeze(step == "spread")
