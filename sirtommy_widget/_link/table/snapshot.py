"""Describes a table to the front end."""

from ..._coach.sight import Sight
from ..._game.history import History
from ..._game.narration import burial, narrate
from ..._game.record import write_record
from ..._rules.cards import code, codes
from ..._rules.deadlines import pile_deadlines
from ..._rules.layout import Layout
from ..._rules.moves import DRAW, Move, as_python
from ..._rules.position import buried, foundation_for, needed_ranks
from ..._rules.rules import STANDARD
from ...odds import next_fits
from ..messages import message_data, rules_data
from ..protocol import Receipt
from . import protocol
from .keeping import KERNEL
from .session import Session
from .settings import Settings, unchosen


def snapshot(session: Session, receipt: Receipt) -> protocol.Snapshot:
    history, settings = session.history, session.settings
    layout, position = history.layout, history.layout.position
    pilot, keeper = session.pilot, session.keeper
    session.coach.follow(history if settings.hints else None)
    free, secret = session.mode == "free", session.mode == "secret"
    numbered, assignment = history.deal is not None and not secret, session.assignment
    preview = settings.preview or pilot is session.guide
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
        "deadlines": _deadlines(layout) if settings.deadlines and settings.hints else None,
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
        "assignment": assignment.to_data(history, secret=secret) if assignment else None,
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
