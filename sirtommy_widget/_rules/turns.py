"""Every way to play up to the next draw. Tuned: a test ties it to `Position.after`."""

from typing import TypeAlias

from .moves import BUILD, BUILD_FROM, PLACE, Move

Ranks: TypeAlias = tuple[int, ...]
# The moves so far, then the waiting card, the tops, the piles and the foundations.
Reached: TypeAlias = tuple[tuple[Move, ...], int, Ranks, tuple[Ranks, ...], Ranks]


def turn_ends(start: Reached, *, can_draw: bool) -> list[Reached]:
    """Searches positions and not orders of moves, of which a late turn has millions."""
    first = _with_safe_builds(start)
    reached, seen, ends = [first], {(first[1], *sorted(first[3]))}, []
    for state in reached:
        _, card, tops, _, foundations = state
        moves = [BUILD] if card - 1 in foundations else []
        moves += [BUILD_FROM[pile] for pile, top in enumerate(tops) if top - 1 in foundations]
        if card:
            moves += PLACE[: len(tops)]
        elif can_draw or not moves:
            ends.append(state)
        for move in moves:
            after = _with_safe_builds(_after(state, move))
            key = (after[1], *sorted(after[3]))
            if key not in seen:
                seen.add(key)
                reached.append(after)
    return ends


def _with_safe_builds(state: Reached) -> Reached:
    while True:
        _, card, tops, _, foundations = state
        safe = min(foundations) + 1
        if card == safe:
            state = _after(state, BUILD)
        elif safe in tops:
            state = _after(state, BUILD_FROM[tops.index(safe)])
        else:
            return state


def _after(state: Reached, move: Move) -> Reached:
    moves, card, tops, piles, foundations = state
    pile = move.pile
    if pile is None:
        rank, card = card, 0
    else:
        new_tops, new_piles = list(tops), list(piles)
        if move.kind == "place":
            new_piles[pile] += (card,)
            new_tops[pile] = card
            return (*moves, move), 0, tuple(new_tops), tuple(new_piles), foundations
        rank = tops[pile]
        rest = new_piles[pile] = piles[pile][:-1]
        new_tops[pile] = rest[-1] if rest else 0
        tops, piles = tuple(new_tops), tuple(new_piles)
    raised = list(foundations)
    raised[foundations.index(rank - 1)] = rank
    return (*moves, move), card, tops, piles, tuple(raised)
