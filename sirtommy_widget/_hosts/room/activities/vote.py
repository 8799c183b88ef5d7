"""One game for the whole class, each move by a vote, with the champion's view after the count."""

import asyncio
from collections import Counter
from typing import Any, NamedTuple

from ...._core.deals import Layout
from ...._core.game import game_of
from ...._core.history import History
from ...._core.position import Position
from ...._core.record import read_record, write_record
from ...._core.report import shown_chance
from ...._core.rules import Move
from ...._core.step import instruction
from ...._core.words import Message, chosen_language
from ...._players.champion.judge import has_advice
from ...._players.coach.advice import Choices
from ...._players.coach.sight import Sight
from ...._views.connection import message_data
from ...._views.room.protocol import Choice, Outcome, Task, Voted
from ...._views.table.connection import TableConnection
from ...._views.table.deal_actions import follow_up
from ...._views.table.protocol import Chance, Snapshot
from ...._views.table.settings import Settings
from ...._work.marking.activity import Activity
from ...._work.worksheet import Table
from .live import Live, Services


class Opinion(NamedTuple):
    chances: dict[Move, Chance]
    best: list[Move]
    says: Message


class Vote(Live):
    """A round is named by the number of moves made, so a late vote counts for nothing."""

    def __init__(self, room: Services, activity: Activity, part: str | None = None) -> None:
        super().__init__(room, activity, part)
        (table,) = self.parts.values()
        assert isinstance(table, Table)
        record = write_record(table.starts[0])
        self._opinions: dict[int, asyncio.Future[Opinion]] = {}
        self._come_to(read_record(self.state().get("record", record)))

    def task_for(self, seat: str) -> Task:
        return {
            "activity": self.name,
            "state": self._table,
            "ballot": {
                "round": self._history.at,
                "choices": list(map(self._choice, self._moves.values())),
                "chosen": self._vote_of(seat),
                "isOpen": self._is_open,
            },
        }

    async def receive(self, seat: str, batch: dict[str, Any]) -> None:
        match batch["actions"]:
            case [{"round": self._history.at, "move": str(move)}] if move in self._moves:
                if self._is_open:
                    self.keep_state(seat, round=self._history.at, move=move)
        self.room.redraw()

    def step(self, to: object) -> None:
        if to == "count" and self._is_open:
            self.keep_state(counted=self._history.at)
        elif not self._is_open and to in self._leaders():
            self._come_to(self._history.pushed(self._moves[str(to)]))
            self.keep_state(record=write_record(self._history))
        self.room.redraw()

    def forward(self) -> str | None:
        """A lesson goes on after one count, and its view has a button for playing further."""
        if self._is_open:
            return "count"
        return self._leaders()[0] if self._moves and not self.part else None

    def shown(self, *, names: bool) -> Voted:
        votes, leaders, is_open = self._votes(), self._leaders(), self._is_open
        opinion = None if is_open else self._opinion()

        def outcome(move: Move) -> Outcome:
            return {
                **self._choice(move),
                "votes": None if is_open else votes[str(move)],
                "mayPlay": not is_open and str(move) in leaders,
                "chance": opinion.chances[move] if opinion else None,
                "isBest": bool(opinion and move in opinion.best),
            }

        return {
            "kind": "vote",
            "table": self._table,
            "round": self._history.at,
            "isOpen": is_open,
            "voted": votes.total(),
            "choices": list(map(outcome, self._moves.values())),
            "champion": message_data(opinion.says) if opinion else None,
        }

    @property
    def _is_open(self) -> bool:
        return bool(self._moves) and self.state().get("counted") != self._history.at

    def _come_to(self, history: History) -> None:
        """The moves that leave nothing to choose are made at once."""
        settings = Settings(hints=False, undo=False, odds="hidden", language=chosen_language())
        while True:
            moves = _different_moves(history.layout.position)
            move = moves[0] if len(moves) == 1 else follow_up(settings, history.layout.position)
            if move is None:
                break
            history = history.pushed(move, follows=True)
        self._history, self._moves = history, {str(move): move for move in moves}
        tables: list[Snapshot] = []
        table = TableConnection(game_of(history), settings, publish=tables.append, mode="secret")
        table.open({"epoch": history.at, "acknowledged": {}, "refusal": None})
        table.close()
        self._table = tables[-1]

    def _choice(self, move: Move) -> Choice:
        return {"move": str(move), "label": message_data(instruction(self._history.layout, move))}

    def _vote_of(self, seat: str) -> str | None:
        vote = self.state(seat)
        return vote["move"] if vote.get("round") == self._history.at else None

    def _votes(self) -> Counter[str]:
        return Counter(filter(None, map(self._vote_of, self.room.seats.taken)))

    def _leaders(self) -> list[str]:
        votes = self._votes()
        return [move for move in self._moves if votes[move] == max(votes.values(), default=0)]

    def _opinion(self) -> Opinion | None:
        """None while the champion is thinking."""
        at, layout = self._history.at, self._history.layout
        is_closed = self.room.saver.failure  # and its background with it
        if is_closed or not (self._moves and has_advice(layout.position)):
            return None
        if at not in self._opinions:
            self._opinions = {
                at: asyncio.wrap_future(self.room.background.submit(_opinion, layout))
            }
            self._opinions[at].add_done_callback(lambda _: self.room.redraw())
        return self._opinions[at].result() if self._opinions[at].done() else None


def _different_moves(position: Position) -> list[Move]:
    """One empty pile is as good as another, and must not split the vote."""
    empty = [pile for pile, cards in enumerate(position.piles) if not cards]
    return [
        move for move in position.legal_moves if move.kind != "place" or move.pile not in empty[1:]
    ]


def _opinion(layout: Layout) -> Opinion:
    choices, chances = Choices(Sight.of(layout)), {}
    for move, line in choices.lines.items():
        shown = shown_chance(line.chance, exact=line.exact, digits=0)
        chances[move] = Chance(value=line.chance, exact=line.exact, shown=shown)
    best = choices.groups()[0]
    move = next(move for move in _different_moves(layout.position) if move in best)
    says = Message("coach.hint", move=instruction(layout, move), reason=choices.reason(move))
    return Opinion(chances, best, says)
