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


def winning_places(position):
    """For each card in the piles, the places among its rank that it takes in any winning line."""
    places, seen = {}, set()

    def search(position, heights):
        """`heights` counts the cards of each pile that have lain there from the start."""
        if (position, heights) in seen or not blind_chance(position):
            return
        seen.add((position, heights))
        for move in position.legal_moves:
            if move.kind == "draw":
                for _, drawn in position.draws():
                    search(drawn, heights)
                continue
            after, pile = position.after(move), move.pile
            left = tuple(min(n, len(cards)) for n, cards in zip(heights, after.piles, strict=True))
            if left != heights and blind_chance(after):
                place = sum(top >= position.tops[pile] for top in after.foundations)
                places.setdefault((pile, left[pile]), set()).add(place)
            search(after, left)

    search(position, tuple(map(len, position.piles)))
    return places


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
