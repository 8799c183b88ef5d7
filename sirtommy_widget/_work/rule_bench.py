"""Two rules made of switches, which play the same deals. It is an experiment with no code."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import product

from .. import strategies
from .._core.position import Position, opening_position
from .._core.rules import STANDARD, Move, ordered_deck
from .._core.strategy import resolved
from .._core.words import say
from .._simulation.plain_loop import deck_player
from .experiment import Experiment
from .experiment_trials import Trial


def _kings_apart(position: Position, pile: int) -> int:
    return (position.card == STANDARD.ranks) != (pile == STANDARD.piles - 1)


def _buried(position: Position, pile: int) -> int:
    return len([rank for rank in position.piles[pile] if rank < position.card])


def _gap(position: Position, pile: int) -> int:
    """A top that is high enough comes first, then an empty pile, and then the highest top."""
    top = position.tops[pile]
    return top if top >= position.card else 40 - top if top else 20


def _height(position: Position, pile: int) -> int:
    return len(position.piles[pile])


# Stored counts go by the order of these three lists, so none of them may change.
SWITCHES = (_kings_apart, _buried, _gap, _height)
RULES = range(2 ** len(SWITCHES))  # A rule has a bit for each switch.
SIZES = (10, 100, 1000)

BENCH_ID = "rule-bench"


def switches_of(rule: int) -> list[int]:
    """The numbers of those that are on, counted from 1."""
    return [at + 1 for at in range(len(SWITCHES)) if rule >> at & 1]


def decided(rule: int, position: Position) -> tuple[int, int | None]:
    """The pile, and the switch that settled it. Each switch keeps the piles that it likes best."""
    piles: Sequence[int] = range(STANDARD.piles)
    for at, cost in enumerate(SWITCHES):
        if rule >> at & 1:
            costs = [cost(position, pile) for pile in piles]
            least = min(costs)
            piles = [pile for pile, it in zip(piles, costs, strict=True) if it == least]
            if len(piles) == 1:
                return piles[0], at + 1
    return piles[strategies.random(position._replace(tops=position.tops[: len(piles)]))], None


def place_of(first: int, second: int, size: int) -> int:
    """Where the counts of one run are kept. `size` is a place in `SIZES`."""
    return (first * len(RULES) + second) * len(SIZES) + size


@cache
def _player(rule: int) -> Callable[[Sequence[int], list[Move]], int]:
    strategy = resolved(lambda position: decided(rule, position)[0])
    return deck_player(strategy, opening_position(STANDARD))


def _wins(rules: tuple[int, int], ranks: Sequence[int]) -> tuple[bool, ...]:
    return tuple(_player(rule)(ranks, []) == STANDARD.cards for rule in rules)


@cache
def _trials() -> list[Trial]:
    trials = []
    for rules in product(RULES, RULES):
        trial = Trial(partial(_wins, rules), None, {}, cards=False)
        names = ("+".join(map(str, switches_of(rule))) or "–" for rule in rules)
        trial.setting = dict(zip("ab", names, strict=True))
        trials += [trial] * len(SIZES)
    return trials


class RuleBench(Experiment):
    """A part of a worksheet in which students build two rules from switches, and compare them.

    They can watch a rule play a card at a time, and run both on the same 10, 100 or 1,000 deals.
    The results are kept and handed in as an experiment's are. They carry no marks.

    >>> st.Worksheet("Is my rule better?", [st.RuleBench()]).questions
    []
    """

    def __init__(self) -> None:
        self.id, self.kind = BENCH_ID, "pair"
        self.title = say("rule_bench.counts", a="{a}", b="{b}")  # Each run fills in its rules.
        self.stock, self.cards, self.trials = ordered_deck(STANDARD), False, _trials()
        self.seed = self.slider = self.school = None
        self.rehearsal, self.usual, self.laws = [[]], [set()] * len(self.trials), []
        self.labels = [say("rule_bench.rule", name=name) for name in "AB"]
        self.names = [{True: say("rule_bench.won"), False: say("rule_bench.lost")}] * 2

    def __repr__(self) -> str:
        return say("rule_bench.title")
