"""Replays what was handed in, and decides what counts."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

from ..._base.errors import BadInput, IllegalMove
from ..._base.words import say
from ..._game.history import History
from ..._game.record import find_records, impossible, unpack, write_record
from ..._rules.deals import Deal
from ..._rules.rules import STANDARD, Rules
from ..._worksheets.parts import Part
from ..reading.submission import Submission
from .accuracy import Accuracies
from .disagreements import deal_name
from .entries import Entry, Problem, Standing, positions, standing_of
from .papers import Papers
from .roster import Roster

# The parts of the worksheet with this id, if it is the teacher's or one of its translations.
PartsOf: TypeAlias = Callable[[str], Sequence[Part] | None]

_DEALS_NAMED = 20


class Ledger:
    _rules: Rules | None = None  # a pickle may have none
    papers: Papers | None = None

    def __init__(
        self,
        submissions: Iterable[Submission],
        set_deals: list[Deal] | None,
        roster: Roster,
        rules: Rules | None = None,
        papers: Papers | None = None,
        parts_of: PartsOf = lambda _: None,
    ) -> None:
        self.roster, self.papers = roster, papers
        self.handed_in: dict[str, None] = {}  # in order, with those whose games do not count
        self.unnamed: set[str] = set()
        self.accuracies = Accuracies()
        self._rules = rules or (None if set_deals is None else STANDARD)  # with None, any count
        self._set_deals = None if set_deals is None else dict.fromkeys(set_deals)
        self._games: defaultdict[History, dict[str, Entry]] = defaultdict(dict)
        self._first_rows: dict[str, int | str] = {}  # where each record was first met
        self._taken: set[tuple[str, str]] = set()
        self._found: list[Entry | Problem] = []
        for submission in submissions:
            self._take(submission, parts_of)
        # Only with every try read is it known which ones count.
        found = (self._passed_over(it) if isinstance(it, Entry) else it for it in self._found)
        self.problems = [problem for problem in found if problem]
        # The games that count, by the deal that they began from.
        self.deals = {start: list(games.values()) for start, games in self._games.items()}
        self.entries = [entry for entries in self.deals.values() for entry in entries]
        self.entries.sort(key=lambda entry: entry.row if isinstance(entry.row, int) else 0)
        self.accuracies.records += [entry.record for entry in self.entries]

    def set_starts(self) -> list[History]:
        return [History.of_deal(deal, self._rules or STANDARD) for deal in self._set_deals or ()]

    def games_of(self, name: str) -> list[Entry]:
        return [games[name] for games in self._games.values() if name in games]

    def standing(self, name: str) -> Standing:
        """For accuracy, a set deal that was left out is a game given up at its start."""
        games = self.games_of(name)
        totals = standing_of(name, [game for game in games if game.status != "playing"])
        if games and (left_out := self._left_out(name)):
            record = write_record(History.of_deal(left_out[0], self._rules or STANDARD))
            given_up = Entry(name, None, 0, "playing", 0, 0, "", record, self.accuracies)
            games += [given_up] * len(left_out)
        return replace(totals, entries=games)

    def problems_of(self, name: str) -> list[Problem]:
        return [problem for problem in self.problems if problem.name == name]

    def lacking(self, name: str) -> str | None:
        """A sentence that lists the set deals of which this student has no game."""
        deals = self._left_out(name)
        named = [say("table.deal", deal=deal) for deal in deals[:_DEALS_NAMED]]
        if len(deals) > _DEALS_NAMED:
            named.append("…")
        return say("class.lacking", deals=named) if deals else None

    def _left_out(self, name: str) -> list[Deal]:
        if not self._set_deals or name in self.unnamed:
            return []
        played = {entry.deal for entry in self.games_of(name)}
        return [deal for deal in self._set_deals if deal not in played]

    def _take(self, submission: Submission, parts_of: PartsOf) -> None:
        row, fault, paper = submission.row, submission.fault, submission.paper
        name = submission.name or self._no_name(row)
        records = list(find_records(submission.text))
        if records or fault or paper:
            self.handed_in[name] = None
        cause = str(fault) if fault else None if records or paper else say("class.no_record")
        if paper and not self.papers:
            cause = say("paper.no_worksheet")
        elif paper and self.papers and (parts := parts_of(paper[0])) is not None:
            cause = self.papers.take(name, paper[1], parts)
        elif paper:
            cause, records = say("paper.other_worksheet"), []
        elif self.papers and self.papers.questions and submission.line and records:
            cause = say("paper.only_games")
        if cause:
            self._found.append(Problem(row, name, cause))
        for record in records:
            if (name, record) not in self._taken and (cause := self._enter(record, name, row)):
                self._found.append(Problem(row, name, cause))

    def _no_name(self, row: int | str) -> str:
        name = say("class.unnamed", place=place(row))
        self.unnamed.add(name)
        return name

    def _enter(self, record: str, name: str, row: int | str) -> str | None:
        """Enter one try at a deal, or say why it cannot count."""
        try:
            game = unpack(record)
            *_, (end, _) = positions(game)
        except (BadInput, IllegalMove) as error:
            return str(impossible(error) if isinstance(error, IllegalMove) else error)
        start = game.start
        self._taken.add((name, record))
        if self._set_deals is not None and start.deal not in self._set_deals:
            return say("class.not_set", deal=deal_name(start))
        if self._rules not in (None, start.rules):
            return say("class.wrong_rules", deal=deal_name(start), rules=repr(start.rules))
        first_row = self._first_rows.setdefault(record, row)
        if name in self.unnamed and first_row != row:
            return say("class.repeated", place=place(first_row))
        facts = (start.deal, end.score, end.status, game.hints, game.undos)
        entry = Entry(name, *facts, row, record, self.accuracies)
        self._found.append(entry)
        first = self._games[start].setdefault(name, entry)
        if first.status == "playing" and (entry.status != "playing" or _leads_to(first, entry)):
            self._games[start][name] = entry
        return None

    def _passed_over(self, entry: Entry) -> Problem | None:
        start = unpack(entry.record).start
        counted = self._games[start][entry.name]
        if entry is counted or _leads_to(entry, counted):
            return None
        is_replaced = entry.status == "playing" != counted.status
        key = "class.replaced" if is_replaced else "class.second_try"
        cause = say(key, deal=deal_name(start), place=place(counted.row))
        return Problem(entry.row, entry.name, cause)


def _leads_to(start: Entry, whole: Entry) -> bool:
    """Whether one is only the beginning of the other."""
    moves = unpack(start.record).moves
    has_no_more_help = start.hints <= whole.hints and start.undos <= whole.undos
    is_prefix = unpack(whole.record).moves[: len(moves)] == moves
    return start.status == "playing" and is_prefix and has_no_more_help


def place(row: int | str) -> str:
    return say("class.row", row=row) if isinstance(row, int) else row
