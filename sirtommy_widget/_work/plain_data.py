"""A worksheet as data that JSON can hold. It is a stored format."""

import re
from dataclasses import replace
from decimal import Context
from fractions import Fraction
from math import prod
from typing import Any

from .._core.errors import BadInput, quoted
from .._core.game import game_of
from .._core.record import read_record, write_record
from .checking import Given, Meaning, Variant
from .course import school_experiments
from .drafting import MOST_VARIANTS, Draft, as_literal, checked_id, checked_points
from .experiment import Experiment
from .question import Question, question_of, sizes_of, stored_question
from .rule_bench import BENCH_ID, RuleBench
from .worksheet import (
    Absent,
    Figure,
    Part,
    Table,
    Text,
    Worksheet,
    language_of,
    part_of,
    translated,
    versions_of,
)

VERSION = 2

_ASKED = (
    "choices",
    "answer",
    "tolerance",
    "nudge",
    "solution",
    "chance",
    "unit",
    "decimals",
    "form",
    "written",
)


def to_data(sheet: Worksheet) -> dict[str, Any]:
    def version_data(version: Worksheet) -> dict[str, Any]:
        parts = list(map(_part_data, version.parts))
        return {"version": VERSION, "id": version.id, "title": version.title, "parts": parts}

    if not (language := language_of(sheet)):
        return version_data(sheet)
    versions = {code: version_data(version) for code, version in versions_of(sheet).items()}
    return {"version": VERSION, "language": language, "translations": versions}


def from_data(data: object) -> Worksheet:
    match data:
        case {"version": int(version)} if version > VERSION:
            raise BadInput("record.newer", version=version)
        case {"version": 1, "title": str(title), "parts": list(parts)}:
            return Worksheet(title, (part_from(_from_version_1(part)) for part in parts))
        case {"version": 2, "title": str(title), "parts": list(parts), **rest}:
            return Worksheet(title, map(part_from, parts), id=checked_id(rest.get("id")))
        case {"version": 2, "language": str(language), "translations": dict(versions)}:
            return translated({code: from_data(it) for code, it in versions.items()}, language)
    raise BadInput("asking.bad_data", value=quoted(data))


def with_key(question: Question, key: Given) -> Question:
    """The same question with another right answer, or with another of its buttons as that."""
    old, *others = question.variants
    if others or old.is_written or old.is_board:
        raise BadInput("asking.fixed_key")
    answer = key if isinstance(key, str) else old.choices[key]
    (new,) = _question(_variant_data(old) | {"answer": answer, "wrong": []}).variants
    wrong = {it: nudge for it, nudge in old.wrong.items() if it != new.right}
    changed = question_of(sizes_of(question), [replace(new, wrong=wrong, key=old.key)])
    changed.id, changed.points, changed.is_random = question.id, question.points, question.is_random
    return changed


def _from_version_1(part: object) -> object:
    """A room stored the key 0.077 as "77/1000", and "chance" as a guess from the wording."""
    match part:
        case {"variants": list(variants), **rest}:
            return {**rest, "variants": list(map(_from_version_1, variants))}
        case {"chance": bool(), **rest}:
            key = str(rest.get("answer"))
            if re.fullmatch(r"-?[0-9]{1,20}/[1-9][0-9]{0,20}", key) and "choices" not in rest:
                decimal = Context().divide(*Fraction(key).as_integer_ratio())
                if Fraction(decimal) == Fraction(key):
                    return {**rest, "answer": f"{decimal:f}"}
            return rest
    return part


def _part_data(part: Part) -> object:
    match part:
        case Text():
            return part.markdown
        case Question():
            facts = {"id": part.id, "points": part.points, "random": part.is_random}
            variants = list(map(_variant_data, part.variants))
            keys = [variant.key for variant in part.variants]
            return {"vary": sizes_of(part), "variants": variants, "keys": keys, **facts}
        case Table():
            settings = {name: it for name, it in part.settings.items() if name != "strategy"}
            records = list(map(write_record, part.starts))
            random = [at for at, start in enumerate(part.starts) if start.is_random]
            return {"table": records, "settings": settings, "set": part.is_set, "random": random}
        case Figure():
            return {"svg": part.svg}
    school = part.school if isinstance(part, Experiment) else None
    return {"experiment": part.id, "title": part.title, "school": school}


def _variant_data(variant: Variant) -> dict[str, object]:
    asked = _question_data(variant) | _answer_data(variant)
    return {key: value for key, value in asked.items() if value not in (None, "", [])}


def _question_data(variant: Variant) -> dict[str, object]:
    return {
        "question": variant.text,
        "choices": list(variant.choices),
        "game": variant.game and variant.game.record(),
        "chance": variant.chance,
        "unit": variant.unit,
        "decimals": variant.decimals,
        "form": variant.form,
        "written": variant.is_written or None,
        "board": variant.is_board or None,
    }


def _answer_data(variant: Variant) -> dict[str, object]:
    is_word = isinstance(variant.right, str) and not variant.choices
    return {
        "answer": variant.answer if is_word else _plain(variant.right),
        **variant.written,
        "wrong": [[_plain(answer), nudge] for answer, nudge in variant.wrong.items()],
        "nudge": variant.nudge,
        "solution": variant.solution,
    }


def _plain(meaning: Meaning | None) -> object:
    return str(meaning) if isinstance(meaning, Fraction) else meaning


def part_from(data: Any) -> Part:
    match data:
        case str():
            return part_of(data)
        case {"question": _}:
            return _question(data)
        case {"vary": dict(sizes), "variants": list(variants)} if (
            all(isinstance(size, int) and size > 0 for size in sizes.values())
            and prod(sizes.values()) == len(variants) <= MOST_VARIANTS
        ):
            keyed = zip(variants, data.get("keys", [None] * len(variants)), strict=True)
            made = [replace(_question(each).variants[0], key=key) for each, key in keyed]
            question = question_of(dict(sorted(sizes.items())), made)
            question.id, question.is_random = checked_id(data.get("id")), bool(data.get("random"))
            question.points = checked_points(data.get("points", 1))
            return question
        case {"svg": str(svg)}:
            return Figure(svg)
        case {"experiment": str(id)} if id == BENCH_ID:
            return RuleBench()
        case {"experiment": str(id), "title": str(title)}:
            shipped = school_experiments(*data["school"]) if data.get("school") else {}
            return shipped.get(id) or Absent(id, title)
        case {"table": list(records), "settings": dict(settings), "set": bool(is_set)}:
            starts = (
                replace(read_record(record), is_random=at in data.get("random", ()))
                for at, record in enumerate(records)
            )
            return Table(tuple(starts), settings, is_set)
    raise BadInput("asking.bad_data", value=quoted(data))


def _question(data: object) -> Question:
    match data:
        case {"board": True, **others} if "game" in others:
            (variant,) = _question(others).variants
            return question_of({}, [replace(variant, is_board=True)])
        case {"question": str(text), **rest} if rest.keys() <= {*_ASKED, "wrong", "game"}:
            keywords = {key: _literal(rest[key]) for key in _ASKED if key in rest}
            if "game" in rest:
                keywords["game"] = game_of(read_record(rest["game"]))
            try:
                wrong = dict(_literal(rest.get("wrong", [])))
            except (TypeError, ValueError):
                raise BadInput("asking.bad_data", value=quoted(data)) from None
            return stored_question(Draft(as_literal(text), wrong=wrong, **keywords))
    raise BadInput("asking.bad_data", value=quoted(data))


def _literal(data: Any) -> Any:
    """Nothing varies, so braces are only braces."""
    if isinstance(data, list):
        return list(map(_literal, data))
    return as_literal(data) if isinstance(data, str) else data
