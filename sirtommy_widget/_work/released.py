"""Opens work from before parts had ids. It named a worksheet by a digest of all its wording.

`_assets/released.json` gives the ids by place for each shipped worksheet as it then was, so those
worksheets are free to change. A teacher's own is known by working its digest out again.
"""

import json
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any, TypeAlias

from .._core.cards import codes
from .drafting import wording
from .experiment import Experiment
from .question import sizes_of
from .work import PLACE, Work
from .worksheet import Absent, Figure, Part, Table, Text, Worksheet, ids_of

Places: TypeAlias = Sequence[str | None]  # each part's id


@cache
def shipped() -> list[dict[str, Any]]:
    """Each has its `id`, its `digests` with the English one first, and its `places`."""
    return list(json.loads((files("sirtommy_widget") / "_assets/released.json").read_bytes()))


def released_as(sheet: Worksheet) -> dict[str, Places]:
    """The digests under which work on this worksheet may be stored, and the places in each."""
    for known in shipped():
        if known["id"] == sheet.id:
            return dict.fromkeys(known["digests"], known["places"])
    return {old_digest(sheet): ids_of(sheet)}


def old_digest(sheet: Worksheet) -> str:
    described = [" ".join(sheet.title.split()), *map(_described, sheet.parts)]
    return sha256(json.dumps(described).encode()).hexdigest()[:12]


def _described(part: Part) -> object:
    match part:
        case Text():
            return " ".join(part.markdown.split())
        case Table():
            return ["table", [str(start.deal) for start in part.starts if part.is_set]]
        case Figure():
            return ["figure"]
        case Experiment():
            return ["experiment", old_id(part)]
        case Absent():
            return ["experiment", part.id]
    return ["question", sizes_of(part), list(map(wording, part.variants))]


def old_id(experiment: Experiment) -> str:
    """An experiment was known by its results on the decks that it was tried on."""
    answers = experiment.rehearsal
    is_repeatable = answers[-1] == experiment.trials[-1].rehearsed(experiment.stock)
    described: list[object] = [
        experiment.title,
        experiment.labels,
        experiment.kind,
        codes(experiment.stock),
    ]
    described += [answers * is_repeatable]
    described += [list(map(str, trial.setting.values())) for trial in experiment.trials]
    return sha256(json.dumps(described).encode()).hexdigest()[:16]


def is_by_place(work: Work) -> bool:
    return not work.outlines and any(
        part.startswith(PLACE) for part in (*work.answers, *work.counts, *work.games)
    )


def with_ids(work: Work, places: Places) -> Work:
    """The work under its parts' ids. What stands where no such part was keeps its place."""
    ids = {f"{PLACE}{at}": id for at, id in enumerate(places) if id}
    return work.under(ids).with_outline(ids.values())
