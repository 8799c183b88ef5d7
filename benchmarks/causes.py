"""How the hints play, and whether their words can be obeyed: python -m benchmarks.causes [GAMES]

`obeying` reads a sentence as a player would, and shares no code with the coach.
"""

import sys
from collections import Counter
from statistics import fmean, stdev

import sirtommy_widget as st
from sirtommy_widget._players.champion.judge import Judge
from sirtommy_widget._players.coach.advice import Choices
from sirtommy_widget._players.coach.causes import exception
from sirtommy_widget._players.coach.mistakes import weighed_moves
from sirtommy_widget._players.coach.sight import Sight

FIRST_DEAL = 6_000_001  # nothing was tuned on these deals
MOST_LOST = 0.05


def sentences(message):
    if message.key not in ("merit.joined", "merit.broken"):
        return [message]
    return [each for part in message.params.values() for each in sentences(part)]


def obeying(message, position, named):
    """The moves that fit a reason's words. `named` is the move that is shown beside them."""
    said = {each.key.split(".")[1]: each.params for each in sentences(message)}
    card, piles, empty = position.card, position.piles, len(position.unseen)
    moves = [m for m in position.legal_moves if m.kind == "draw" or not position.after(m).locked]
    places = [move for move in moves if move.kind == "place"]
    tops = [top or empty for top in position.tops]

    def least(moves, key):
        best = [move for move in moves if key(move) == min(map(key, moves))]
        return best[:1] if "tie" in said else best

    def rank(move):
        return card if move.pile is None else tops[move.pile]

    def has_place(move, later):
        end = position.after(move)
        unseen = tuple(count - (each == later) for each, count in enumerate(end.unseen))
        drawn = end._replace(card=later, unseen=unseen)
        return drawn.fits(later) or any(not drawn.after(p).locked for p in range(len(piles)))

    if said.keys() & {"best_of_rest", "unclear", "slight", "counted", "as_good", "send_up", "draw"}:
        return [named]  # these ask for one move, and give no rule to apply
    if "dig" in said:
        builds = [move for move in moves if move.kind == "build" and move.pile is not None]
        return least(builds, lambda move: min(piles[move.pile]))
    if "run" in said:
        return least(places, lambda move: tops[move.pile] != card + 1)
    if said.keys() & {"nearest", "next_nearest"}:
        return least(places, lambda move: abs(min(piles[move.pile], default=empty) - card))
    if "no_pile" in said:
        return [move for move in places if has_place(move, said["no_pile"]["rank"])]
    if "empty_pile" in said:
        return [move for move in places if piles[move.pile]]
    if "buries" in said:
        return [move for move in places if tops[move.pile] >= card]
    if "buries_lower" in said:
        instead = tops[said["buries_lower"]["other"]]
        return [move for move in places if tops[move.pile] >= instead]
    if "hold_for" in said:
        facts = said["hold_for"]
        rival = int(facts["rival"].rstrip("CDHS"))
        held = [move for move in moves if move.kind == "build" and rank(move) == rival]
        return [move for move in moves if move not in held or move.pile == facts["pile"]]
    return [move for move in moves if move.kind == "draw" or not position.after(move).deadlocked]


def can_be_obeyed(choices):
    fitting = obeying(choices.reason(choices.hinted), choices.sight.position, choices.hinted)
    chances = [choices.lines[move].chance for move in fitting]
    return choices.hinted in fitting and min(chances) >= choices.best.chance - MOST_LOST


def hints(game):
    """Play a game by the hints, and give each choice on the way."""
    judge = Judge()
    while game.status == "playing":
        if len(game.legal_moves) == 1:
            game.push(game.legal_moves[0])
            continue
        choices = Choices(Sight.of(game._store.history.layout), judge)
        game.push(choices.hinted)
        if choices.best.chance > 0:
            yield choices


def real_moves(player, deals):
    """Those that were a choice, in a game that could still be won."""
    for deal in deals:
        yield from weighed_moves(st.Game(deal).finish(player)._store.history, Judge())


def report_hints(deals):
    given, obeyed, losses, wins = Counter(), Counter(), [], 0
    for game in map(st.Game, deals):
        losses.append(0)
        for choices in hints(game):
            ruled, kind, _ = choices.ruling
            if choices.hinted != ruled:
                kind = exception(choices.sight, ruled, choices.hinted, choices.lines).kind
            given[kind] += 1
            obeyed[kind] += can_be_obeyed(choices)
            losses[-1] += choices.best.chance - choices.lines[choices.hinted].chance
        wins += game.status == "won"
    margin = 1.96 * stdev(losses) / len(losses) ** 0.5
    print(f"The hints won {wins} of {len(deals)}.")
    print(f"They cost {fmean(losses):.2%} ± {margin:.2%} of the champion's chance a game.")
    for kind, count in given.most_common():
        print(f"{kind:11} {count:5} hints, of which {obeyed[kind]} can be obeyed", flush=True)


def report_mistakes(deals):
    for player in (st.strategies.closest, st.strategies.nearest):
        costly = [each for each in real_moves(player, deals) if each.loss >= MOST_LOST]
        kinds = Counter(each.choices.cause(each.move).kind for each in costly)
        print(f"{player.__name__}, {len(costly)} mistakes:", dict(kinds.most_common()))


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 100
    report_hints(range(FIRST_DEAL, FIRST_DEAL + games))
    report_mistakes(range(FIRST_DEAL, FIRST_DEAL + games // 5))
