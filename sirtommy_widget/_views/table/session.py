"""What a table remembers beside its game, and the snapshot that describes it to the front end."""

from collections.abc import Callable

from ..._core.cards import code, codes
from ..._core.deals import Layout
from ..._core.errors import IllegalMove
from ..._core.game import Game, store_of
from ..._core.history import History
from ..._core.lookahead import pile_deadlines
from ..._core.position import buried, foundation_for, needed_ranks
from ..._core.record import write_record
from ..._core.rules import DRAW, STANDARD, Move, as_python
from ..._core.step import burial, narrate
from ..._players.coach.sight import Sight
from ...odds import next_fits
from ...strategies import champion
from ..connection import message_data, rules_data
from ..protocol import Receipt
from . import protocol
from .coach import Coach, WinningLine
from .exercises import Exercise
from .keeping import KERNEL, Keeper
from .pilot import Pilot
from .protocol import Mode
from .settings import Assignment, Settings, unchosen


class Session:
    def __init__(
        self,
        game: Game,
        settings: Settings,
        assignment: Assignment | None,
        on_news: Callable[[], None],
        mode: Mode,
    ) -> None:
        self.mode = mode
        self.game = game
        self.assignment = assignment
        self._store = store_of(game)
        self.settings = settings
        self.keeper = Keeper(self.history)
        self.coach = Coach(on_news)
        self.exercise: Exercise | None = None
        self.game_set_aside: History | None = None  # while a puzzle or the lesson has the table
        self._guide: Pilot | None = None
        self.winning_line: WinningLine | None = None
        self.odds_revealed_in: Layout | None = None
        self._line_start: Layout | None = None
        self._own_pilot: Pilot | None = None

    @property
    def history(self) -> History:
        return self._store.history

    @history.setter
    def history(self, history: History) -> None:
        self._store.change(lambda _: history)

    @property
    def guide(self) -> Pilot | None:
        """The champion or the solver, in place of the table's own strategy."""
        line = self.winning_line
        return None if line and not line.next_move(self.game.position) else self._guide

    @property
    def pilot(self) -> Pilot | None:
        """The strategy at the table, if there is one."""
        return self.guide or self._own_pilot

    def follow_game(self, *, by_player: bool) -> None:
        if self.winning_line and self.history.start is not self._line_start:
            self.dismiss_guide()
        if self.exercise and self.history.start is not self.exercise.asked.start:
            self.exercise = self.game_set_aside = None
        if self.mode == "free" and (self.history.is_over or not self.game_set_aside):
            # A puzzle that is played out is kept, but is never the game that the player last had.
            self.keeper.follow(self.history, by_player=by_player and not self.game_set_aside)
        self.coach.update_review(self.history)
        if self.assignment:
            self.assignment.follow(self.history)

    def follow_settings(self) -> None:
        if not self.settings.hints:
            self.dismiss_guide()
        function, pilot = self.settings.strategy, self._own_pilot
        if function is None:
            self._own_pilot = None
        elif pilot is None or pilot.strategy.function is not function:
            self._own_pilot = Pilot(function)

    def rewindable(self) -> History:
        """The history, for an action that the strict game forbids."""
        if not self.settings.undo:
            raise IllegalMove("table.strict")
        return self.history

    def count_hint(self) -> None:
        if self.game.status == "playing":
            self.history = self.history.hinted()

    def count_guides_mark(self) -> None:
        """While a guide is watched, each position shows its move, which is a hint."""
        if self.guide:
            self.count_hint()

    def watch(self, line: WinningLine | None = None) -> None:
        """Follow the solver's line or, without one, the champion."""
        self._guide = Pilot(line.strategy if line else champion)
        self.winning_line, self._line_start = line, self.history.start
        self.keeper.tally_keeper.leave_out(self.history)
        self.count_guides_mark()

    def dismiss_guide(self) -> None:
        self._guide = self.winning_line = None

    def begin(self, exercise: Exercise) -> None:
        """Give it the table. Its position is not kept among the player's games."""
        self.game_set_aside, self.exercise = self.game_set_aside or self.history, exercise
        self.switch_to(exercise.asked)

    def leave_exercise(self) -> None:
        set_aside, self.exercise, self.game_set_aside = self.game_set_aside, None, None
        if set_aside:
            self.switch_to(set_aside)

    def switch_to(self, history: History) -> None:
        self.history = history.as_new_attempt() if self.keeper.is_outdated(history) else history
        self.dismiss_guide()


def snapshot(session: Session, receipt: Receipt) -> protocol.Snapshot:
    history, settings = session.history, session.settings
    layout, position = history.layout, history.layout.position
    pilot, keeper = session.pilot, session.keeper
    session.coach.follow(history if settings.hints else None)
    free, secret = session.mode == "free", session.mode == "secret"
    numbered, assignment = history.deal is not None and not secret, session.assignment
    preview = settings.preview or pilot is session.guide
    shows_deadlines = settings.deadlines or (session.exercise and session.exercise.kind == "lesson")
    return {
        **receipt,
        "kind": "table",
        "mode": session.mode,
        "rules": rules_data(history.rules),
        "deal": str(history.deal) if numbered else None,
        "record": write_record(history) if numbered else None,
        "status": position.status,
        "score": position.score,
        "stock": position.stock_size,
        "card": code(layout.card) if layout.card else None,
        "piles": [codes(pile) for pile in layout.piles],
        "foundations": [codes(cards) for cards in layout.foundations],
        "wanted": [_wanted(layout, top + 1) for top in position.foundations],
        "buried": _buried(layout),
        "deadlines": _deadlines(layout) if shows_deadlines and settings.hints else None,
        "standard": history.rules == STANDARD,
        "moves": [_legal_move(layout, move) for move in position.legal_moves],
        "at": history.at,
        "length": len(history.line),
        "last": _last_gesture(history),
        "undos": history.undos,
        "strategy": history.strategy(),
        "attempt": history.attempt,
        "kernel": KERNEL,
        "kept": keeper.news() if free and not assignment else [],
        "assignment": assignment.to_data(history, session.mode) if assignment else None,
        "untouched": free and keeper.untouched and not session.exercise,
        "hasPrevious": bool(keeper.earlier or session.game_set_aside),
        "plan": pilot.to_data(history, preview=preview, hints=settings.hints) if pilot else None,
        "exercise": session.exercise.to_data(history) if session.exercise else None,
        "offTheLine": session.winning_line is not None and session.guide is None,
        "watching": session.guide is not None,
        "coach": session.coach.to_data(history, with_chance=settings.chance_bar, secret=secret)
        if settings.hints
        else None,
        "odds": _odds(session),
        "settings": _settings(settings),
    }


def _settings(settings: Settings) -> protocol.Settings:
    return {
        "auto_draw": settings.auto_draw,
        "auto_build": settings.auto_build,
        "undo": settings.undo,
        "hints": settings.hints,
        "chance_bar": settings.chance_bar,
        "deadlines": settings.deadlines,
        "language": settings.language,
        "panel": settings.panel,
        "unchosen": unchosen(settings),
    }


def _odds(session: Session) -> protocol.Odds | None:
    """A covered answer is not sent at all, and neither are the ranks that would give it away."""
    layout, mode = session.history.layout, session.settings.odds
    if mode == "hidden":
        return None
    position = layout.position
    answer: protocol.NextCard | None = None
    if position.stock_size and (mode == "shown" or session.odds_revealed_in is layout):
        fitting = int(next_fits(position) * position.stock_size)
        answer = {"ranks": needed_ranks(position), "fitting": fitting, "of": position.stock_size}
    return {"unseen": list(position.unseen[1:]), "answer": answer}


def _legal_move(layout: Layout, move: Move) -> protocol.LegalMove:
    if move == DRAW:
        return {"move": str(move), "kind": "draw", "pile": None}
    card, pile = layout.moved_card(move), move.pile
    data: protocol.LegalMove = {
        "move": str(move),
        "kind": "build",
        "pile": pile,
        "card": code(card),
    }
    if move.kind == "place" and pile is not None:
        data["kind"] = "place"
        data["buries"] = codes(layout.covered_by(pile))
        data["deadline"] = pile_deadlines(
            (*layout.position.piles[pile], card.rank), len(layout.foundations)
        )[-1]
        data["note"] = message_data(burial(layout, pile))
    else:
        data["foundation"] = foundation_for(layout.position, card.rank)
    return data


def _wanted(layout: Layout, rank: int) -> list[str]:
    """The face-up cards of the rank that a foundation needs."""
    showing = [layout.card, *(card for pile in layout.piles for card in pile)]
    return codes(card for card in showing if card and card.rank == rank)


def _buried(layout: Layout) -> list[str]:
    return [
        code(card)
        for cards, ranks in zip(layout.piles, layout.position.piles, strict=True)
        for card, is_buried in zip(cards, buried(ranks), strict=True)
        if is_buried
    ]


def _deadlines(layout: Layout) -> dict[str, protocol.Deadline]:
    sight, suits = Sight.of(layout), len(layout.foundations)
    return {
        face.name: {
            "place": card.deadline,
            "due": card.deadline <= min(sight.up(face.rank) + 1, suits - 1),
        }
        for face, card in sight.laid.items()
    }


def _last_gesture(history: History) -> protocol.Gesture | None:
    if not history.at:
        return None
    start = history.gesture_start()
    moves = [played.move for played in history.line[start : history.at]]
    if len(moves) > 1 and moves[-1] == DRAW:
        moves.pop()  # the new card speaks for itself
    placements = [move for move in moves if move.kind == "place"]
    chief = (placements or moves)[0]
    return {
        "says": message_data(narrate(history.layout_at(start), moves)),
        "python": as_python(chief),
    }
