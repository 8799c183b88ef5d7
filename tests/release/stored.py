"""The things that users may pickle for keeps, and what can be learnt from each.

With a release installed, `python -m tests.release.stored FOLDER` writes its fixtures.
"""

import json
import pickle
import random
import sys
from functools import partial
from pathlib import Path

import sirtommy_widget as st
from sirtommy_widget.strategies import closest, king_pile, patient


def first_ace(ranks):
    return ranks.index(1) + 1


def dicey(position):
    """The fixtures name this function, so it has to stay here."""
    return random.randrange(len(position.piles))


@st.rating
def leaning(position, lean=1.0):
    """A rating that the fixtures name too."""
    return lean * position.tops[0] + sum(position.tops)


def stored_things():
    game = st.Game(7).finish(closest, until=lambda position: position.card == 13)
    game.undo()
    used = st.simulate(patient, deals=[5, 3, 2**64 - 1])
    assert len(used.won) == len(used.deals)  # cached values get into a pickle
    return {
        "game": game,
        "set_game": st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], "10", seed=1),
        "position": game.position,
        "card": st.Card(12, "H"),
        "move": st.Move("build", 2),
        "rules": st.Rules(2, 5, 2),
        "simulate": st.simulate(closest, 50, first_deal=100),
        "simulate_listed": used,
        "simulate_all": st.simulate(partial(closest), deals="all", rules=st.Rules(1, 3, 2)),
        "compare": st.compare({"a": closest, 2: king_pile, "c": patient}, 40, progress=False),
        "chance": st.chance(lambda ranks: ranks[1] < 5, 60, given=lambda ranks: ranks[0] > 3),
        "sample": st.sample(first_ace, deals="all", rules=st.Rules(1, 3, 2)),
        "sample_given": st.sample(first_ace, 300, given=lambda ranks: ranks[0] > 3),
        "simulate_dicey": st.simulate(dicey, 20, seed=4, start=game),
        "compare_retested": st.compare({"a": dicey, (1, 2): patient}, 9, jobs=1).retest(12),
        "difference": st.compare([closest, patient], 30).differences["patient"],
        "tune": st.tune(
            leaning, {"lean": (-2, 2)}, 4, candidates=3, rules=st.Rules(2, 5, 2), compiled=False
        ),
    }


def facts_of(thing):
    """What a user can learn from one of the stored things, as JSON data."""
    if isinstance(thing, st.Game):
        ahead = pickle.loads(pickle.dumps(thing))
        if thing.undos:
            ahead.redo()
        return [thing.record(), ahead.record()]
    if hasattr(thing, "flattery"):
        return [thing.best, _rounded(thing.flattery), thing.partial, facts_of(thing.results)]
    if hasattr(thing, "differences"):
        fields = ("win_rate", "interval", "p_value", "gained", "lost", "cards", "cards_interval")
        gaps = [[getattr(gap, field) for field in fields] for gap in thing.differences.values()]
        return {
            "results": [
                [_listed(label), facts_of(results)] for label, results in thing.results.items()
            ],
            "differences": [[_rounded(value) for value in gap] for gap in gaps],
            "best": _listed(thing.best),
            "partial": thing.partial,
            "retested": thing.retest(3)["a"].games,
        }
    if hasattr(thing, "scores"):
        return {
            "name": thing.name,
            "deals": " ".join(map(str, thing.deals)),
            "scores": " ".join(map(str, thing.scores)),
            "wins": [thing.wins, thing.games, str(thing.win_rate), _rounded(thing.interval)],
            "partial": thing.partial,
            "reopened": thing.game(thing.deals[1]).record(),
            "split": [group.wins for group in thing.by(first_ace, [2]).groups],
        }
    if hasattr(thing, "trials"):
        answer = thing.estimate if hasattr(thing, "estimate") else thing.mean
        return [str(answer), _rounded(thing.interval), thing.trials, thing.games, thing.partial]
    return repr(thing)


def _listed(label):
    return list(label) if isinstance(label, tuple) else label


def _rounded(value):
    if isinstance(value, tuple):
        return list(map(_rounded, value))
    return value if value is None else round(value, 9)


def write_fixtures(folder):
    folder.mkdir()
    facts = {}
    for name, thing in stored_things().items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(thing))
        facts[name] = facts_of(thing)
    lines = [f" {json.dumps(name)}: {json.dumps(each)}" for name, each in facts.items()]
    (folder / "pickled.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    from tests.release import stored  # so that the pickles do not name `__main__`

    stored.write_fixtures(Path(sys.argv[1]))
