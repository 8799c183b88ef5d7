"""What a release promises: its names and parameters, and the things that users may pickle.

Run with a release installed, these functions wrote the files in `tests/fixtures/<commit>`.
"""

import inspect
import pickle
from fractions import Fraction
from functools import partial

import sirtommy_widget as st
from sirtommy_widget.strategies import closest, king_pile, least_buried, patient


def first_ace(ranks):
    return ranks.index(1) + 1


def examples():
    """One of each kind of object that the public names lead to."""
    game = st.Game(7).finish(closest)
    results, comparison = st.simulate(closest, 20), st.compare([closest, king_pile], 20)
    split, story = results.by(first_ace, 2), st.review(game, 0)
    other = st.Game(7).finish(least_buried)
    work = st.collect(f"Ann: {game.record()}\nBo: {other.record()}\nCy: STMY1-")
    diagnosis = st.diagnose(closest, 2)
    race = st.tournament({"Ann": closest, "Bo": first_ace}, 5)
    table = st.SirTommy(deal=7)
    return {
        "check": st.check("1.1", 0),
        "diagnose": diagnosis,
        "weakness": diagnosis.causes[0],
        "tournament": race,
        "place": race.standings[0],
        "failure": race.problems[0],
        "card": st.Card(1, "C"),
        "move": st.Move("draw"),
        "rules": st.Rules(),
        "position": game.position,
        "game": game,
        "step": st.Game(7).step(closest),
        "tally": table.tally,
        "simulate": results,
        "split": split,
        "group": split.groups[0],
        "compare": comparison,
        "difference": comparison.differences["king_pile"],
        "chance": st.chance(lambda ranks: ranks[0] == 1, 20),
        "sample": st.sample(first_ace, 20),
        "advice": st.advise(st.Game(7)),
        "option": st.advise(st.Game(7))[0],
        "solve": st.solve(game),
        "review": story,
        "decision": story.decisions[0],
        "mistake": story.mistakes[0],
        "odds": st.odds.wait(st.Game(7), 1),
        "wait": st.odds.wait_distribution(st.Game(7), 1),
        "collect": work,
        "entry": work.finished[0],
        "problem": work.problems[0],
        "standing": work.leaderboard[0],
        "disagreement": work.disagreements()[0],
    }


def parameters_of(value):
    if not inspect.isfunction(value) and not inspect.ismethod(value):
        return None
    return [
        f"{p.kind.name} {p.name}" + ("" if p.default is p.empty else f" = {p.default!r}")
        for p in inspect.signature(value).parameters.values()
    ]


def public_surface():
    """Each public name, with its parameters if it has any."""
    surface = {}
    for module in (st, st.odds, st.strategies):
        for name in module.__all__:
            value = getattr(module, name)
            function = value.__init__ if inspect.isclass(value) else value
            surface[f"{module.__name__}.{name}"] = parameters_of(function)
    surface["sirtommy_widget.strategies.random"] = parameters_of(st.strategies.random)
    for kind, example in examples().items():
        inherited = {name for base in (tuple, Fraction) for name in dir(base)}
        for name in dir(example):
            if not name.startswith("_") and name not in inherited:
                surface[f"{kind}.{name}"] = parameters_of(getattr(example, name))
    table = st.SirTommy(deal=7)
    for name in set(dir(table)) - set(dir(type(table).__mro__[1]())):
        if not name.startswith("_"):
            surface[f"table.{name}"] = None
    return dict(sorted(surface.items()))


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
    }


def facts_of(thing):
    """What a user can learn from one of the stored things, as JSON data."""
    if isinstance(thing, st.Game):
        ahead = pickle.loads(pickle.dumps(thing))
        if thing.undos:
            ahead.redo()
        return [thing.record(), ahead.record()]
    if hasattr(thing, "differences"):
        fields = ("win_rate", "interval", "p_value", "gained", "lost", "cards", "cards_interval")
        gaps = [[getattr(gap, field) for field in fields] for gap in thing.differences.values()]
        return {
            "results": [[label, facts_of(results)] for label, results in thing.results.items()],
            "differences": [[_rounded(value) for value in gap] for gap in gaps],
            "best": thing.best,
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


def _rounded(value):
    if isinstance(value, tuple):
        return list(map(_rounded, value))
    return value if value is None else round(value, 9)
