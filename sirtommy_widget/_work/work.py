"""One student's work on one worksheet, and the one rule for which try counts.

docs/records.md specifies how it is stored, and how a hand-in line holds it.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from .._core.errors import BadInput
from .._core.hand_in import MOST_GAMES, Contents, line_of
from .._core.names import checked_name, name_key
from .._core.record import end_of, start_in, unpack
from .._core.words import LANGUAGES
from .checking import LONGEST_WRITTEN
from .experiment_trials import Counts

VERSION = 2
PLACE = "@"  # Version 1 knew a part only by its place, and so gives it an id such as "@3".
DRAWN = "="  # A variant that is known only by the name that drew it is "=Anna Lee".

_MOST_IDS = 5000


class Try(NamedTuple):
    text: str  # what was typed, or the words on the button
    button: int | None
    language: str  # It decides what "1,326" means.
    variant: str = ""


class Tries(NamedTuple):
    """A student's tries at one question.

    A `slip` was typed since then, and asked for again. It is no try, but the teacher sees it if it
    is never mended. With a `number` of 0, it is also the first and the last.
    """

    first: Try
    last: Try
    number: int
    slip: Try | None = None


@dataclass(frozen=True)
class Work:
    """`answers`, `counts`, `games` and `shown` go by the ids of the worksheet's parts."""

    name: str = ""
    asked_as: str = ""  # the name that draws the variants, if it is not `name`
    sheet: str = ""  # the worksheet's id
    title: str = ""
    outlines: tuple[tuple[str, ...], ...] = ()  # the questions of each copy that the student had
    answers: Mapping[str, Tries] = field(default_factory=dict)
    counts: Mapping[str, Counts] = field(default_factory=dict)
    games: Mapping[str, list[str]] = field(default_factory=dict)  # records
    shown: Mapping[str, str] = field(default_factory=dict)  # the keys that the student has seen

    @property
    def drawing_name(self) -> str:
        return self.asked_as or self.name

    @property
    def records(self) -> list[str]:
        return [record for records in self.games.values() for record in records]

    @property
    def is_begun(self) -> bool:
        return bool(self.answers or self.counts or self.records)

    def with_outline(self, outline: Iterable[str]) -> "Work":
        return replace(self, outlines=tuple(dict.fromkeys([*self.outlines, tuple(outline)])))

    def with_try(self, part: str, tried: Try) -> "Work":
        """The same answer twice running is one try."""
        first, last, number, _ = self._tries_before(part, tried)
        if not (number and _is_same(last, tried)):
            last, number = tried, number + 1
        return replace(self, answers={**self.answers, part: Tries(first, last, number)})

    def with_slip(self, part: str, slip: Try) -> "Work":
        tries = self._tries_before(part, slip)._replace(slip=slip)
        return replace(self, answers={**self.answers, part: tries})

    def _tries_before(self, part: str, tried: Try) -> Tries:
        tries = self.answers.get(part)
        return tries if tries and tries.number else Tries(tried, tried, 0)

    def under(self, ids: Mapping[str, str]) -> "Work":
        """With some of its parts under other ids."""

        def moved(by_id: Mapping[str, Any]) -> dict[str, Any]:
            return {ids.get(id, id): it for id, it in by_id.items()}

        return replace(
            self,
            outlines=tuple(tuple(ids.get(id, id) for id in each) for each in self.outlines),
            answers=moved(self.answers),
            counts=moved(self.counts),
            games=moved(self.games),
            shown=moved(self.shown),
        )

    def only(self, part: str) -> "Work":
        """Without its answers and counts for the other parts."""

        def kept(by_id: Mapping[str, Any]) -> dict[str, Any]:
            return {part: by_id[part]} if part in by_id else {}

        return replace(
            self, answers=kept(self.answers), counts=kept(self.counts), shown=kept(self.shown)
        )

    def renamed(self, name: str) -> "Work":
        """Once a question is answered, correcting the name leaves the variants as they were."""
        name, former = checked_name(name), self.drawing_name
        is_kept = self.answers and name_key(former) != name_key(name)
        return replace(self, name=name, asked_as=former if is_kept else "")


def counted_tries(earlier: Tries | None, later: Tries, *, is_closed: bool) -> Tries:
    """The last answer counts, unless the question was closed before it.

    A question is closed once its key has been shown, or its answer handed in. Work that goes on
    from an earlier copy of itself is no second try.
    """
    if earlier is None or leads_to(earlier, later):
        return later
    if is_closed or leads_to(later, earlier):
        return earlier
    return later._replace(first=earlier.first, number=earlier.number + later.number)


def leads_to(earlier: Tries, later: Tries) -> bool:
    if not earlier.number:
        return True
    if not _is_same(earlier.first, later.first):
        return False
    if earlier.number == later.number:
        return _is_same(earlier.last, later.last) and bool(later.slip or not earlier.slip)
    return earlier.number < later.number


def _is_same(one: Try, other: Try) -> bool:
    if one.button is None or other.button is None:
        return one.text == other.text
    is_comparable = one.language == other.language and one.text and other.text
    return one.text == other.text if is_comparable else one.button == other.button


def counted_games(records: Iterable[str]) -> dict[str, str]:
    """A game counts as it first ended. Of those that have not, the one further on counts."""
    games: dict[str, str] = {}
    for record in records:
        if (earlier := games.setdefault(start_in(record), record)) != record:
            games[start_in(record)] = max(earlier, record, key=_progress)
    return games


def _progress(record: str) -> tuple[int, ...]:
    game = unpack(record)
    return (
        (0, game.undos, len(game.moves), game.hints) if end_of(record).status == "playing" else (1,)
    )


def counted_shuffles(earlier: Counts, later: Counts) -> Counts:
    """At each place of the slider, the copy with more shuffles."""
    most = {entry[0]: entry for entry in sorted([*later, *earlier], key=lambda entry: entry[1])}
    return [most[place] for place in sorted(most)]


def merged(own: Work, other: Work) -> Work:
    """Two tabs' copies of one student's work. Either tab comes to the same answers."""
    further, behind = sorted(
        (own, other),
        key=lambda work: (sum(it.number for it in work.answers.values()), repr(work.answers)),
        reverse=True,
    )
    answers = {
        part: counted_tries(further.answers.get(part), tries, is_closed=True)
        for part, tries in behind.answers.items()
    }
    counts = {
        part: counted_shuffles(own.counts.get(part, []), counts)
        for part, counts in other.counts.items()
    }
    games = {
        part: list(counted_games([*own.games.get(part, []), *records]).values())
        for part, records in other.games.items()
    }
    asked_as = further.drawing_name if further.answers else own.drawing_name
    return replace(
        own,
        asked_as="" if name_key(asked_as) == name_key(own.name) else asked_as,
        outlines=tuple(dict.fromkeys([*other.outlines, *own.outlines])),
        answers={**further.answers, **answers},
        counts={**own.counts, **counts},
        games={**own.games, **games},
        shown={**other.shown, **own.shown},
    )


def work_data(work: Work) -> dict[str, Any]:
    """As JSON can hold it."""
    answers = {part: _tries_data(tries) for part, tries in work.answers.items()}
    outlines = list(map(list, work.outlines))
    return {"version": VERSION, **vars(work), "outlines": outlines, "answers": answers}


def _tries_data(tries: Tries) -> list[Any]:
    first = [] if tries.first == tries.last and not tries.slip else [list(tries.first)]
    return [tries.number, list(tries.last), *first, *([list(tries.slip)] if tries.slip else [])]


def work_from(data: Any) -> Work:
    """Work from a browser, a line or a file. Its counts and records are checked where used."""
    match data:
        case {"version": int(version)} if version > VERSION:
            raise BadInput("record.newer", version=version)
        case {"version": 1}:
            return work_from(_from_version_1(data))
        case {
            "name": str(name),
            "asked_as": str(asked_as),
            "sheet": str(sheet),
            "title": str(title),
            "outlines": list(outlines),
            "answers": dict(answers),
            "counts": dict(counts),
            "games": dict(games),
            "shown": dict(shown),
        } if (
            _are_texts(outlines, _MOST_IDS)
            and _are_texts([*games.values()], MOST_GAMES)
            and _are_texts([[*shown.values()]], _MOST_IDS)
            and all(type(it) is list and all(map(_is_a_tally, it)) for it in counts.values())
        ):
            names = (name and checked_name(name), asked_as and checked_name(asked_as))
            tries = {part: _tries_from(each) for part, each in answers.items()}
            return Work(
                *names, sheet, title, tuple(map(tuple, outlines)), tries, counts, games, shown
            )
    raise BadInput("asking.bad_work")


def _are_texts(lists: list[Any], most: int) -> bool:
    are_texts = all(type(each) is list and all(type(it) is str for it in each) for each in lists)
    return are_texts and sum(map(len, lists)) <= most


def _is_a_tally(data: object) -> bool:
    return isinstance(data, list) and list(map(type, data)) == [int, int, list]


def _tries_from(data: object) -> Tries:
    match data:
        case [int(number), last, first, slip] if 0 <= number < 10**9:
            return Tries(_try_from(first), _try_from(last), number, _try_from(slip))
        case [int(number), last, *first] if 0 < number < 10**9:
            latest = _try_from(last)
            return Tries(_try_from(first[0]) if first else latest, latest, number)
    raise BadInput("asking.bad_work")


def _try_from(data: object) -> Try:
    match data:
        case [str(text), None | int() as button, str(language), str(variant)] if (
            len(text) <= LONGEST_WRITTEN if button is None else button >= 0
        ) and not re.search("[\ud800-\udfff]", text):
            return Try(text, button, language if language in LANGUAGES else LANGUAGES[0], variant)
    raise BadInput("asking.bad_work")


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    """It had one language and one draw of variants for all its answers."""

    def tried(given: object) -> list[object]:
        said = (given, None) if isinstance(given, str) else ("", given)
        return [*said, data["language"], DRAWN + (data["asked_as"] or data["name"])]

    try:
        answers = {
            at: [tries["count"], tried(tries["last"]), tried(tries["first"])]
            for at, tries in data["answers"].items()
        }
        parts = {"answers": answers, "counts": data["counts"], "games": data["games"]}
        placed = {name: {PLACE + at: it for at, it in by.items()} for name, by in parts.items()}
    except (KeyError, TypeError, AttributeError):
        raise BadInput("asking.bad_work") from None
    return work_data(Work()) | data | placed | {"version": VERSION}


def write_work(work: Work) -> str:
    """The hand-in line."""
    data = work_data(work) | {"games": {part: len(it) for part, it in work.games.items()}}
    sheet = [data[name] for name in _IN_A_LINE]
    return line_of(checked_name(work.name), Contents(work.records, sheet))


_IN_A_LINE = ("sheet", "title", "asked_as", "outlines", "answers", "counts", "games")
_IN_AN_OLDER_LINE = ("sheet", "language", "asked_as", "answers", "counts", "games")


def work_in(name: str, contents: Contents) -> Work | None:
    """The work in a line, or None if the line has only games."""
    if contents.sheet is None:
        return None
    try:
        json.dumps(contents.sheet, ensure_ascii=False, allow_nan=False).encode()
        fields = _IN_AN_OLDER_LINE if contents.version == 2 else _IN_A_LINE
        data: dict[str, Any] = dict(zip(fields, contents.sheet, strict=True), name=name, shown={})
        left = iter(contents.records)
        data["games"] = {part: [next(left) for _ in range(n)] for part, n in data["games"].items()}
        if contents.version == 2:
            data["version"] = 1
            data["answers"] = {
                part: {"first": first[0] if first else last, "last": last, "count": count}
                for part, (last, count, *first) in data["answers"].items()
            }
        return work_from(data)
    except (ValueError, TypeError, AttributeError, StopIteration, RecursionError):
        raise BadInput("hand_in.damaged") from None
