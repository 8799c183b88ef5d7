"""Replays the games that were handed in, and finds those that count."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from ..._core.errors import BadInput
from ..._core.history import History
from ..._core.record import end_of, unpack, write_record
from ..._core.rules import STANDARD, Rules
from ..._core.words import say
from ..work import counted_games
from .activity import Activity
from .entries import Accuracies, Entry, Standing, standing_of
from .filing import place
from .game_report import deal_name, matches

_DEALS_NAMED = 20


class Games:
    def __init__(self, activities: Sequence[Activity]) -> None:
        self.accuracies = Accuracies()
        self.set_starts = list(
            dict.fromkeys(
                History.of_deal(deal, _rules(it) or STANDARD)
                for it in activities
                for deal in it.deals or ()
            )
        )
        self._counted: defaultdict[History, dict[str, Entry]] = defaultdict(dict)
        self._first_rows: dict[str, int | str] = {}  # where each record was first met
        self._taken: set[tuple[str, str]] = set()

    @property
    def deals(self) -> dict[History, list[Entry]]:
        """The games that count, by the deal that they began from."""
        return {start: list(games.values()) for start, games in self._counted.items()}

    @property
    def entries(self) -> list[Entry]:
        entries = [entry for games in self._counted.values() for entry in games.values()]
        return sorted(entries, key=lambda entry: entry.row if isinstance(entry.row, int) else 0)

    def enter(
        self, record: str, name: str, row: int | str, activity: Activity, *, is_unnamed: bool
    ) -> Entry | str | None:
        """Enter one try at a deal, or say why it cannot count. One that is known gives None."""
        if (name, record) in self._taken:
            return None
        try:
            game, end = unpack(record), end_of(record)
        except BadInput as error:
            return str(error)
        start = game.start
        if activity.deals is not None and start.deal not in activity.deals:
            return say("class.not_set", deal=deal_name(start))
        if _rules(activity) not in (None, start.rules):
            return say("class.wrong_rules", deal=deal_name(start), rules=repr(start.rules))
        self._taken.add((name, record))
        if is_unnamed and record in self._first_rows:
            return say("class.repeated", place=place(self._first_rows[record]))
        self._first_rows.setdefault(record, row)
        facts = (start.deal, end.score, end.status, game.hints, game.undos)
        entry = Entry(name, *facts, row, record, self.accuracies)
        first = self._counted[start].setdefault(name, entry)
        if first is not entry and record in counted_games([first.record, record]).values():
            self._counted[start][name] = entry
        return entry

    def passed_over(self, entry: Entry) -> str | None:
        """Why a game does not count, unless it does or is only the beginning of one that does."""
        game = unpack(entry.record)
        counted = self._counted[game.start][entry.name]
        is_its_beginning = (
            entry.status == "playing"
            and unpack(counted.record).moves[: len(game.moves)] == game.moves
            and entry.hints <= counted.hints
            and entry.undos <= counted.undos
        )
        if entry is counted or is_its_beginning:
            return None
        key = "class.replaced" if entry.status == "playing" else "class.second_try"
        return say(key, deal=deal_name(game.start), place=place(counted.row))

    @cached_property
    def matches(self) -> list[str]:
        return list(matches(self.deals))

    def leaderboard(self) -> list[Standing]:
        standings = map(self.standing, {it.name for it in self.entries if it.status != "playing"})
        return sorted(standings, key=lambda s: (-s.wins, -s.cards, s.hints + s.undos, s.name))

    def of(self, name: str) -> list[Entry]:
        return [games[name] for games in self._counted.values() if name in games]

    def standing(self, name: str) -> Standing:
        """For accuracy, a set deal that was left out is a game given up at its start."""
        games = self.of(name)
        totals = standing_of(name, [game for game in games if game.status != "playing"])
        if games:
            games += [
                Entry(name, None, 0, "playing", 0, 0, "", write_record(start), self.accuracies)
                for start in self._left_out(name)
            ]
        return replace(totals, entries=games)

    def lacking(self, name: str) -> str | None:
        """A sentence that lists the set deals of which this student has no game."""
        named = [say("table.deal", deal=start.deal) for start in self._left_out(name)]
        if len(named) > _DEALS_NAMED:
            named[_DEALS_NAMED:] = ["…"]
        return say("class.lacking", deals=named) if named else None

    def _left_out(self, name: str) -> Iterator[History]:
        return (it for it in self.set_starts if name not in self._counted.get(it, ()))


def _rules(activity: Activity) -> Rules | None:
    return Rules(*activity.rules) if activity.rules else None
