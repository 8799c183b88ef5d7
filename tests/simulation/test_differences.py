"""Where Numba and Python part, a compiled run gives Python's answer or Python's error."""

import random

import pytest

import sirtommy_widget as st
from sirtommy_widget._simulation import players

# Each is the end of a strategy that is right on most deals, so that no spot check is relied on.
TRAPS = {
    "unset": "if not rare:\n    pile = 1\nreturn pile",
    "negative power": "return int(2 ** -int(rare) * 2)",
    "wrapping": "return (3 ** 30 * (3 ** 20 if rare else 1)) % 7 % 4",
    "large shift": "return (1 << (70 if rare else 1)) % 7 % 4",
    "past a list": "costs = [1, 2, p.card % 4]\nreturn costs[2 + rare]",
    "truth for a pile": "pile = 0\nif rare:\n    pile = p.card > 3\nreturn pile",
    "no answer": "if not rare:\n    return 0",
    "a half in a tuple": "return 1 if p.card + rare / 2 in (13, 5) else 0",
    "logarithm of 0": "return 1 if math.log(1 - rare) < 0 else 0",
    "empty min": "return min(i for i in range(4) if not rare)",
    "endless recursion": "return strategy(p) if rare else 0",
}


def strategy_from(body, folder):
    lines = ["rare = p.card == 13 and p.stock_size == 50", *body.splitlines()]
    source = "import math\ndef strategy(p):\n" + "".join(f"    {line}\n" for line in lines)
    (folder / "made.py").write_text(source)
    namespace = {"__name__": "made"}
    exec(compile(source, str(folder / "made.py"), "exec"), namespace)
    return namespace["strategy"]


def outcome(strategy, **options):
    try:
        return st.simulate(strategy, 150, **options).scores.tolist()
    except Exception as error:
        return type(error), error.__notes__[-1:]


@pytest.fixture
def by_machine(monkeypatch):
    """For each game given to machine code, whether it finished there. No spot check is made."""
    finished, play = [], players.Player._compiled_outcomes

    def watched(self, deals):
        outcomes = play(self, deals)
        finished.extend((outcomes >= 0).tolist())
        return outcomes

    monkeypatch.setattr(players.Player, "_compiled_outcomes", watched)
    monkeypatch.setattr(players, "GAMES_CHECKED", 0)
    return finished


@pytest.mark.parametrize("trap", TRAPS)
@pytest.mark.long
def test_a_known_difference_gives_pythons_outcome(trap, tmp_path, by_machine):
    strategy = strategy_from(TRAPS[trap], tmp_path)
    assert outcome(strategy, compiled=True) == outcome(strategy)
    assert sum(by_machine) > len(by_machine) / 2
    assert all(by_machine) == (trap == "a half in a tuple")  # the others hand the rare games back


@pytest.mark.long
def test_the_deals_that_are_checked_reach_the_end_of_the_run(monkeypatch):
    def wrong_late(self, deals):
        return self._plain_outcomes(deals) + (deals.array() > 9900)

    monkeypatch.setattr(players.Player, "_compiled_outcomes", wrong_late)
    monkeypatch.setattr(players, "_deals_checked", {})
    with pytest.raises(ValueError, match=r"plays deal 99\d\d differently"):
        st.simulate(lambda position: 0, 10_000, compiled=True)


def number(draw, depth, names):
    """The source of an expression that has a number for its value, or raises."""
    if depth == 0:
        return draw.choice([*names, *names, "p.card", "p.score", "2", "-3", "0.5", "p.tops[1]"])
    a, b = (number(draw, depth - 1, names) for _ in range(2))
    inner = number(draw, depth - 1, [*names, "x"])
    items = draw.choice(["p.tops", "p.piles[0] + (1,)", "p.foundations[1:]", "range(3)"])
    return draw.choice(
        [
            f"({a} {draw.choice('+-*')} {b})",
            f"({a} {draw.choice(['/', '//', '%'])} ({b} or 7))",
            f"(abs({a}) + 1) ** {draw.choice(['2', '(p.card - 2)', '0.5'])}",
            f"({a} if {a} {draw.choice(['<', '==', '>='])} {b} else {b})",
            f"{draw.choice(['abs', 'int', 'round', '-', 'math.floor'])}({a})",
            f"{draw.choice(['min', 'max'])}({a}, {b})",
            f"{draw.choice(['min', 'max', 'sum'])}({inner} for x in {items})",
            f"{draw.choice(['min', 'max'])}({items}, key=lambda x: {inner})",
            f"sorted({items}, key=lambda x: {inner})[-1]",
            f"({draw.choice(['any', 'all'])}({inner} > {a} for x in {items}) + ({a} in {items}))",
        ]
    )


@pytest.mark.parametrize(
    "seed", [*range(3), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 60))]
)
@pytest.mark.long
def test_a_generated_strategy_plays_alike(seed, tmp_path, by_machine):
    draw = random.Random(seed)
    body = (
        f"shift = {number(draw, 2, [])}\n"
        f"costs = [{number(draw, 2, ['top', 'shift'])} for top in p.tops]\n"
        "return (costs.index(min(costs)) + int(shift)) % 4"
    )
    strategy = strategy_from(body, tmp_path)
    assert outcome(strategy, compiled=True) == outcome(strategy), body
    # Some of the later seeds make every game fail, or need a negative power in each.
    assert any(by_machine) if seed < 3 else by_machine, body
