"""All that the front end needs to draw, and never the stock's order.

`js/src/link/protocol.ts` describes the same shape from the other side.
"""

from dataclasses import asdict
from typing import Any

from .._game.history import History
from .._game.narration import burial, narrate
from .._game.record import write_record
from .._rules.cards import code, codes
from .._rules.layout import Layout
from .._rules.moves import DRAW, Move, as_python
from .._rules.position import buried, foundation_for, needed_ranks
from ..odds import next_fits
from .session import Session


def snapshot(session: Session) -> dict[str, Any]:
    history, settings = session.history, session.settings
    layout, position = history.layout, history.layout.position
    plan = session.plan()
    session.coach.follow(history if settings.hints else None)
    numbered = history.deal is not None
    return {
        "rules": asdict(history.rules),
        "deal": str(history.deal) if numbered else None,  # JavaScript's numbers stop at 2^53
        "record": write_record(history) if numbered else None,  # any other holds the deck
        "status": position.status,
        "score": position.score,
        "stock": position.stock_size,
        "card": code(layout.card) if layout.card else None,
        "piles": [codes(pile) for pile in layout.piles],
        "foundations": [codes(cards) for cards in layout.foundations],
        "wanted": [_wanted(layout, top + 1) for top in position.foundations],
        "buried": _buried(layout),
        "moves": [_legal_move(layout, move) for move in position.legal_moves],
        "at": history.at,
        "length": len(history.entries),
        "last": _last_gesture(history),
        "hasPrevious": bool(session.earlier_games),
        "plan": plan.to_data() if plan else None,
        "watching": session.watching,
        "coach": session.coach.to_data(history, settings.chance_bar) if settings.hints else None,
        "odds": _odds(session),
        "tally": session.tally_keeper.tally._asdict(),
        "settings": settings.trait_values(setting=True),
    }


def _odds(session: Session) -> dict[str, Any] | None:
    """A covered answer is not sent at all, and neither are the ranks that would give it away."""
    layout, mode = session.history.layout, session.settings.odds
    if mode == "hidden":
        return None
    position, answer = layout.position, None
    if position.stock_size and (mode == "shown" or session.odds_revealed_in is layout):
        fitting = int(next_fits(position) * position.stock_size)
        answer = {"ranks": needed_ranks(position), "fitting": fitting, "of": position.stock_size}
    return {"unseen": list(position.unseen[1:]), "answer": answer}


def _legal_move(layout: Layout, move: Move) -> dict[str, Any]:
    data: dict[str, Any] = {"move": str(move), "kind": move.kind, "pile": move.pile}
    if move == DRAW:
        return data
    card = layout.moved_card(move)
    if move.kind == "build":
        return data | {"card": code(card), "foundation": foundation_for(layout.position, card.rank)}
    assert move.pile is not None
    buries, note = codes(layout.covered_by(move.pile)), burial(layout, move.pile).to_data()
    return data | {"card": code(card), "buries": buries, "note": note}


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


def _last_gesture(history: History) -> dict[str, Any] | None:
    if not history.at:
        return None
    start = history.gesture_start()
    moves = [entry.move for entry in history.entries[start : history.at]]
    if len(moves) > 1 and moves[-1] == DRAW:
        moves.pop()  # the new card speaks for itself
    chief = next((move for move in moves if move.kind == "place"), moves[0])
    return {"says": narrate(history.layout_at(start), moves).to_data(), "python": as_python(chief)}
