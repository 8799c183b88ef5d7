"""A class's answers to one question, as a few bars."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from itertools import count
from math import floor
from typing import NamedTuple

from ...._base.words import Message, current_language
from ...._link import protocol
from ...._link.messages import message_data
from ...._link.room.protocol import Bar
from ...._worksheets.variant import Meaning, Variant, label, shown_number

_MOST_BARS = 8


class Said(NamedTuple):
    name: str | None
    typed: str
    meaning: Meaning | None
    is_right: bool


def by_verdict(said: Sequence[Said]) -> list[Bar]:
    """For answers to different variants, which have nothing else in common."""
    groups = _grouped(said, lambda each: each.is_right)
    return [
        _bar(message_data(Message("room.were_right")), groups[True], is_right=True),
        _bar(message_data(Message("room.were_wrong")), groups[False]),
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
    commonest = sorted(groups.values(), key=len, reverse=True)
    cut = _MOST_BARS - (len(groups) > _MOST_BARS)
    bars = [
        _bar(_usual_spelling(group), group, is_right=is_out and all(it.is_right for it in group))
        for group in sorted(commonest[:cut], key=_in_order)
    ]
    return bars + _others([each for group in commonest[cut:] for each in group])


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
