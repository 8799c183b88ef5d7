"""Joins two copies of one student's work, as two tabs make. The further on of each part wins."""

from ..._base.errors import BadInput
from ..._base.names import name_key
from ..._game.history import History
from ..._game.record import read_record
from ..._worksheets.experiment import Experiment, checked_counts
from ..._worksheets.experiment_counts import Counts
from ..._worksheets.parts import Table
from ..._worksheets.question import Question
from ..._worksheets.work import Work, checked_work, variants_name
from ..._worksheets.worksheet import Worksheet, fits, variant_in


def work_for(sheet: Worksheet, data: object) -> Work:
    """Work from a browser or a file, if it fits this worksheet."""
    work = checked_work(data)
    parts = {str(at): part for at, part in enumerate(sheet.parts)}
    for at, tries in work["answers"].items():
        if not isinstance(parts.get(at), Question):
            raise BadInput("table.not_understood")
        variant = variant_in(sheet, work, int(at))
        if not (fits(variant, tries["first"]) and fits(variant, tries["last"])):
            raise BadInput("table.not_understood")
    if not all(isinstance(parts.get(at), Table) for at in work["games"]):
        raise BadInput("table.not_understood")
    counts = {
        at: checked_counts(part, counts)
        for at, counts in work["counts"].items()
        if isinstance(part := parts.get(at), Experiment)
    }
    return {**work, "counts": counts}


def merged(sheet: Worksheet, own: Work, other: Work) -> Work:
    work = own.copy()
    if other["answers"] and name_key(variants_name(other)) != name_key(variants_name(own)):
        if own["answers"]:
            raise BadInput("table.not_understood")  # they answer different variants
        work["asked_as"] = variants_name(other)
    work["answers"] = own["answers"] | {
        at: tries
        for at, tries in other["answers"].items()
        if at not in own["answers"] or tries["count"] > own["answers"][at]["count"]
    }
    if work["answers"] != own["answers"]:
        work["language"] = other["language"]
    work["counts"] = own["counts"] | {
        at: _more_shuffles(own["counts"].get(at, []), counts)
        for at, counts in other["counts"].items()
    }
    work["games"] = own["games"] | {
        at: _further_games(table, [*own["games"].get(at, []), *records])
        for at, records in other["games"].items()
        if isinstance(table := sheet.parts[int(at)], Table)
    }
    return work


def _more_shuffles(own: Counts, other: Counts) -> Counts:
    most = {entry[0]: entry for entry in sorted([*other, *own], key=lambda entry: entry[1])}
    return [most[place] for place in sorted(most)]


def _further_games(table: Table, records: list[str]) -> list[str]:
    games = {record: read_record(record) for record in records}
    rivals = [
        [it for it, game in games.items() if game.deal == start.deal or not table.is_set]
        for start in table.starts
    ]
    return [max(each, key=lambda it: _progress(games[it])) for each in rivals if each]


def _progress(game: History) -> tuple[int, ...]:
    """Of two endings neither is further, so the one that was there first stays."""
    return (1,) if game.is_over else (0, game.undos, game.at, game.hints)
