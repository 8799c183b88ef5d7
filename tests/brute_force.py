"""Slow, plain answers straight from the rules, to check the engine and the solver against."""

from functools import cache


@cache
def blind_chance(position):
    """The chance of winning with the best play that cannot see the stock."""
    if position.status != "playing":
        return int(position.status == "won")
    return max(
        sum(chance * blind_chance(drawn) for chance, drawn in position.draws())
        if move.kind == "draw"
        else blind_chance(position.after(move))
        for move in position.legal_moves
    )


def can_be_won(game):
    """With the order known."""
    seen = set()

    def search(position, stock):
        key = (position.card, *sorted(position.piles), position.foundations, position.unseen)
        if key in seen:
            return False
        seen.add(key)
        for move in position.legal_moves:
            if move.kind != "draw":
                after, rest = position.after(move), stock
            else:
                after, rest = next(p for _, p in position.draws() if p.card == stock[0]), stock[1:]
            if search(after, rest):
                return True
        return position.status == "won"

    return search(game.position, stock_ranks(game))


def stock_ranks(game):
    return [card.rank for card in game.deck[len(game.deck) - game.stock_size :]]
