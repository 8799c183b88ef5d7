"""Replays what was handed in, and decides what counts."""

from collections.abc import Iterable

from .._class_files.submission import Submission
from .._errors import BadInput, IllegalMove
from .._game.hand_in import tidy_name
from .._game.history import History
from .._game.record import find_records, impossible, unpack
from .._language import say
from .._rules.deals import Deal
from .._rules.rules import STANDARD
from .accuracy import Accuracies
from .disagreements import deal_name
from .entries import Entry, Problem, positions
from .roster import Roster

_DEALS_NAMED = 20


class Ledger:
    def __init__(
        self, submissions: Iterable[Submission], set_deals: list[Deal] | None, roster: Roster
    ) -> None:
        self.roster = roster
        self.problems: list[Problem] = []
        self.handed_in: dict[str, None] = {}  # in order, with those whose games do not count
        self.unnamed: set[str] = set()
        self.accuracies = Accuracies()
        self._set_deals = None if set_deals is None else dict.fromkeys(set_deals)
        self._games: dict[History, dict[str, Entry]] = {}
        self._first_rows: dict[str, int | str] = {}  # where each record was first met
        self._lines: set[str] = set()
        for submission in submissions:
            self._take(submission)
        # The games that count, by the deal that they began from.
        self.deals = {start: list(games.values()) for start, games in self._games.items()}
        self.entries = [entry for entries in self.deals.values() for entry in entries]
        self.entries.sort(key=lambda entry: entry.row if isinstance(entry.row, int) else 0)
        self.accuracies.records += [entry.record for entry in self.entries]

    def games_of(self, name: str) -> list[Entry]:
        return [games[name] for games in self._games.values() if name in games]

    def problems_of(self, name: str) -> list[Problem]:
        return [problem for problem in self.problems if problem.name == name]

    def lacking(self, name: str) -> str | None:
        """A sentence that lists the set deals of which this student has no game."""
        if not self._set_deals or name in self.unnamed:
            return None
        played = {entry.deal for entry in self.games_of(name)}
        deals = [deal for deal in self._set_deals if deal not in played]
        named = [say("table.deal", deal=deal) for deal in deals[:_DEALS_NAMED]]
        if len(deals) > _DEALS_NAMED:
            named.append("…")
        return say("class.lacking", deals=named) if deals else None

    def _take(self, submission: Submission) -> None:
        row, typed, text, fault, line = submission
        if line in self._lines:
            return
        self._lines |= {line} - {""}
        name = self.roster.student(typed) if tidy_name(typed) else self._no_name(row)
        records = list(find_records(text))
        if records or fault:
            self.handed_in[name] = None
        if not records:
            self.problems.append(Problem(row, name, str(fault or say("class.no_record"))))
        for record in records:
            if cause := self._count(record, name, row):
                self.problems.append(Problem(row, name, cause))

    def _no_name(self, row: int | str) -> str:
        name = say("class.unnamed", place=place(row))
        self.unnamed.add(name)
        return name

    def _count(self, record: str, name: str, row: int | str) -> str | None:
        """Count one game, or say why not."""
        try:
            game = unpack(record)
            *_, (end, _) = positions(game)
        except (BadInput, IllegalMove) as error:
            return str(impossible(error) if isinstance(error, IllegalMove) else error)
        start = game.start
        if self._set_deals is not None and (
            start.deal not in self._set_deals or start.rules != STANDARD
        ):
            return say("class.not_set", deal=deal_name(start))
        first_row = self._first_rows.setdefault(record, row)
        if name in self.unnamed and first_row != row:
            return say("class.repeated", place=place(first_row))
        if first := self._games.setdefault(start, {}).get(name):
            earlier = unpack(first.record).moves
            if earlier[: len(game.moves)] == game.moves:  # the same game, or its start
                return None
            if game.moves[: len(earlier)] != earlier:
                return say("class.second_try", deal=deal_name(start), place=place(first.row))
        facts = (start.deal, end.score, end.status, game.hints, game.undos)
        self._games[start][name] = Entry(name, *facts, row, record, self.accuracies)
        return None


def place(row: int | str) -> str:
    return say("class.row", row=row) if isinstance(row, int) else row
