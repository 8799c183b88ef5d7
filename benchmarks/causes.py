"""How often the coach has a cause: python -m benchmarks.causes"""

from collections import Counter

import sirtommy_widget as st
from sirtommy_widget._coach.advice import Choices
from sirtommy_widget._coach.sight import Sight
from sirtommy_widget.strategies import champion, closest, patient


def positions(first_deal, deals):
    """Those with a choice to make, from the games of three players."""
    for deal in range(first_deal, first_deal + deals):
        game = st.Game(deal).finish((champion, patient, closest)[deal % 3])
        for at in range(len(game.moves)):
            game.seek(at)
            if len(game.legal_moves) > 1:
                yield Sight.of(game._store.history.layout)


def count_causes(first_deal, deals):
    """The kinds of cause given for the options that are 10 points or more behind the best."""
    kinds = Counter()
    for sight in positions(first_deal, deals):
        choices = Choices(sight)
        for move, *_ in choices.groups():
            if choices.best.chance - choices.lines[move].chance >= 0.1:
                kinds[choices.cause(move).kind] += 1
    return kinds


if __name__ == "__main__":
    kinds = count_causes(1, 600)
    print(
        f"{kinds.total()} options are 10 points or more behind the best (target: under 15% unclear)"
    )
    for kind, count in kinds.most_common():
        print(f"{kind:12} {count / kinds.total():6.1%}")
