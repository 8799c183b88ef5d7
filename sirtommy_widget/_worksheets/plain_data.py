"""A worksheet as data that JSON can hold. It is a stored format."""

from fractions import Fraction
from math import prod
from typing import Any

from .._base.errors import BadInput, quoted
from .._game.game import game_of
from .._game.record import read_record, write_record
from .drafting import MOST_VARIANTS, as_literal
from .parts import Absent, Figure, Part, Table, Text, part_of, start_of
from .question import Question, question_of, sizes_of
from .variant import Meaning, Variant
from .worksheet import Worksheet

VERSION = 1

_ASKED = ("choices", "answer", "tolerance", "nudge", "solution", "chance")


def to_data(sheet: Worksheet, *, answers: bool = True) -> dict[str, Any]:
    """With or without its answers, it is the same worksheet to `collect`."""
    parts = [part_data(part, answers=answers) for part in sheet.parts]
    return {"version": VERSION, "title": sheet.title, "parts": parts}


def from_data(data: object) -> Worksheet:
    match data:
        case {"version": int(version)} if version > VERSION:
            raise BadInput("record.newer", version=version)
        case {"version": 1, "title": str(title), "parts": list(parts)}:
            return Worksheet(title, map(part_from, parts))
    raise BadInput("asking.bad_data", value=quoted(data))


def part_data(part: Part, *, answers: bool = True) -> object:
    match part:
        case Text():
            return part.markdown
        case Question():
            variants = [_variant_data(variant, answers=answers) for variant in part.variants]
            return {"vary": sizes_of(part), "variants": variants} if sizes_of(part) else variants[0]
        case Table():
            settings = {name: it for name, it in part.settings.items() if name != "strategy"}
            records = list(map(write_record, part.starts))
            return {"table": records, "settings": settings, "set": part.is_set}
        case Figure():
            return {"svg": part.svg}
    return {"experiment": part.identity, "title": part.title}


def _variant_data(variant: Variant, *, answers: bool) -> dict[str, object]:
    asked = _question_data(variant) | (_answer_data(variant) if answers else {})
    return {key: value for key, value in asked.items() if value not in (None, "", [])}


def _question_data(variant: Variant) -> dict[str, object]:
    return {
        "question": variant.text,
        "choices": list(variant.choices),
        "game": variant.game and variant.game.record(),
        "chance": variant.is_chance,
    }


def _answer_data(variant: Variant) -> dict[str, object]:
    is_word = isinstance(variant.right, str) and not variant.choices
    return {
        "answer": variant.answer if is_word else _plain(variant.right),
        "tolerance": _plain(variant.tolerance or None),
        "wrong": [[_plain(answer), nudge] for answer, nudge in variant.wrong.items()],
        "nudge": variant.nudge,
        "solution": variant.solution,
    }


def _plain(meaning: Meaning | None) -> object:
    return str(meaning) if isinstance(meaning, Fraction) else meaning


def part_from(data: object) -> Part:
    match data:
        case str():
            return part_of(data)
        case {"question": _}:
            return _question(data)
        case {"vary": dict(sizes), "variants": list(variants)} if (
            all(isinstance(size, int) and size > 0 for size in sizes.values())
            and prod(sizes.values()) == len(variants) <= MOST_VARIANTS
        ):
            return question_of(
                dict(sorted(sizes.items())), [_question(each).variants[0] for each in variants]
            )
        case {"svg": str(svg)}:
            return Figure(svg)
        case {"experiment": str(identity), "title": str(title)}:
            return Absent(identity, title)
        case {"table": list(records), "settings": dict(settings), "set": bool(is_set)} if 0 < len(
            records
        ) <= 20 and all(isinstance(it, bool | str | None) for it in settings.values()):
            starts = tuple(start_of(read_record(record)) for record in records)
            return Table(starts, settings, is_set)
    raise BadInput("asking.bad_data", value=quoted(data))


def _question(data: object) -> Question:
    match data:
        case {"question": str(text), **rest} if rest.keys() <= {*_ASKED, "wrong", "game"}:
            keywords = {key: _literal(rest[key]) for key in _ASKED if key in rest}
            if "game" in rest:
                keywords["game"] = game_of(read_record(rest["game"]))
            try:
                wrong = dict(_literal(rest.get("wrong", [])))
            except (TypeError, ValueError):
                raise BadInput("asking.bad_data", value=quoted(data)) from None
            return Question(as_literal(text), wrong=wrong, **keywords)
    raise BadInput("asking.bad_data", value=quoted(data))


def _literal(data: Any) -> Any:
    """Nothing varies, so braces are only braces."""
    if isinstance(data, list):
        return list(map(_literal, data))
    return as_literal(data) if isinstance(data, str) else data
