"""A student's own question about the deck, asked of many deals."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._display.report import Report, Reported, number_range, precision, shown_share
from .._errors import BadInput, quoted
from .._game.strategy import check_function, name_of
from .._intervals import mean_interval, wilson
from .._language import number, say
from .._rules.rules import STANDARD, Rules
from .deals import Deals, choose_deals
from .run import Manner, gather

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from matplotlib.figure import Figure

OfRanks: TypeAlias = Callable[[tuple[int, ...]], Any]

_MOST_BARS = 60


@dataclass(frozen=True)
class Question:
    """Goes to the workers in a player's place. Its answer is NaN where `given` is false."""

    function: OfRanks
    is_event: bool
    given: OfRanks | None = None
    compiled = False

    def __post_init__(self) -> None:
        check_function(self.function, "event" if self.is_event else "quantity", "ranks")
        if self.given is not None:
            check_function(self.given, "given", "ranks")

    def scores(self, deals: Deals) -> NDArray[np.float64]:
        answers = np.full(len(deals), np.nan)
        ask = _truth if self.is_event else _amount
        for index, ranks in enumerate(map(tuple, deals.ranks().tolist())):
            try:
                if self.given is None or _truth(self.given, ranks):
                    answers[index] = ask(self.function, ranks)
            except Exception as error:
                error.add_note(
                    say("question.happened", deal=str(deals.numbers[index]), ranks=str(ranks))
                )
                raise
        return answers


def _truth(event: OfRanks, ranks: tuple[int, ...]) -> bool:
    answer = event(ranks)
    if not isinstance(answer, bool | np.bool_):
        raise BadInput("question.not_a_truth", name=name_of(event), value=quoted(answer))
    return bool(answer)


def _amount(quantity: OfRanks, ranks: tuple[int, ...]) -> float:
    answer = quantity(ranks)
    if not isinstance(answer, Real | np.bool_) or not math.isfinite(answer):
        raise BadInput("question.not_a_number", name=name_of(quantity), value=quoted(answer))
    return float(answer)


def _names_a_card(function: OfRanks) -> bool:
    """Whether its code holds text like "A": `"A" not in ranks` is always true."""
    constants = getattr(getattr(function, "__code__", None), "co_consts", ())
    return any(isinstance(constant, str) and len(constant) <= 2 for constant in constants)


def whole_if_possible(values: NDArray[np.float64]) -> NDArray[Any]:
    whole = np.all(values == values.round()) and np.abs(values).max() < 2**36
    return values.astype(np.int64) if whole else values


class _Answers(Reported):
    def __init__(self, question: Question, asked: Deals, manner: Manner) -> None:
        (answers,) = gather(
            [question], asked, manner, np.float32 if question.is_event else np.float64
        )
        self.games = len(answers)
        self.partial = self.games < len(asked)
        self._deals, self._conditional = asked[: self.games], question.given is not None
        self._names_a_card = _names_a_card(question.function)
        self._answers = answers[~np.isnan(answers)]
        self.trials = len(self._answers)
        if not self.trials:
            raise BadInput("question.never_held", deals=self._deals.described())

    def _source(self) -> list[str]:
        held = say("question.held", trials=number(self.trials), games=number(self.games))
        return [*[held] * self._conditional, self._deals.described(self.partial)]


class Estimate(_Answers):
    """The event happened `hits` times in `trials`: those of the `games` in which `given` held."""

    @property
    def hits(self) -> int:
        """How many times the event happened."""
        return int(np.count_nonzero(self._answers))

    @property
    def estimate(self) -> float | Fraction:
        """The share of hits: an exact `Fraction` if every order was tried."""
        return Fraction(self.hits, self.trials) if self._deals.exact else self.hits / self.trials

    @property
    def interval(self) -> tuple[float, float] | None:
        """Wilson's 95% interval, or None if the answer is exact."""
        return None if self._deals.counted else wilson(self.hits, self.trials)

    def plot(self) -> "Figure":
        """How the estimate settles as deals add up."""
        from .._display import charts

        figure, (axes,) = charts.figure()
        charts.running_share(axes, self._answers, self._deals.counted)
        charts.title(axes, say("question.running"))
        return figure

    def _report(self) -> Report:
        share = shown_share(self.hits, self.trials, self.interval)
        lead = say(
            "question.share", hits=number(self.hits), trials=number(self.trials), share=share
        )
        notes = [*precision(self.interval, self._deals.exact), *self._source()]
        if self.hits == 0 or (self.hits == self.trials and self._names_a_card):
            notes.append(say("question.constant"))
        return Report(lead, notes=notes)


class Sample(_Answers):
    """A quantity's value in each of `trials` deals: those of the `games` in which `given` held."""

    @property
    def values(self) -> NDArray[Any]:
        """The values, in the deals' order."""
        return whole_if_possible(self._answers)

    @property
    def mean(self) -> float | Fraction:
        """The mean: an exact `Fraction` for whole values over every order."""
        values = self.values
        if self._deals.exact and values.dtype == np.int64:
            return Fraction(int(values.sum()), self.trials)
        return float(values.mean())

    @property
    def interval(self) -> tuple[float, float] | None:
        """The mean's 95% interval, or None if it is exact or rests on one value."""
        if self._deals.counted or self.trials < 2:
            return None
        return mean_interval(float(self.mean), float(self._answers.std(ddof=1)), self.trials)

    def plot(self) -> "Figure":
        """A histogram of the values."""
        from .._display import charts

        figure, (axes,) = charts.figure()
        values = self.values
        if values.dtype == np.int64 and np.ptp(values) < _MOST_BARS:
            seen, counts = np.unique(values, return_counts=True)
            charts.bars(axes, seen.tolist(), list(counts / self.trials), float(self.mean))
        else:
            weights = np.full(self.trials, 1 / self.trials)
            axes.hist(values, _MOST_BARS // 2, weights=weights, color=charts.GREEN, rwidth=0.9)
            charts.mark_mean(axes, float(self.mean))
        charts.title(axes, say("question.histogram"))
        axes.set(xlabel=say("question.value"), ylabel=say("plot.share_of_games"))
        return figure

    def _report(self) -> Report:
        mean = number(float(self.mean), 2)
        lead = say(
            "question.mean",
            mean=f"{self.mean} ≈ {mean}" if isinstance(self.mean, Fraction) else mean,
        )
        notes = precision(None, self._deals.exact)
        if self.interval:
            notes.append(say("results.interval", range=number_range(self.interval, 2)))
        return Report(lead, notes=[*notes, *self._source()])


def chance(
    event: OfRanks,
    games: int = 1000,
    *,
    given: OfRanks | None = None,
    first_deal: int | None = 1,
    deals: Any = None,
    rules: Rules = STANDARD,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    progress: bool | None = None,
) -> Estimate:
    """Estimate how often `event(ranks)` is true, among the deals where `given(ranks)` is.

    `ranks` is a tuple of the deck's ranks in the order dealt, from 1 (ace) to 13 (king). The
    other arguments are those of `simulate`, so `deals="all"` gives an exact answer.
    """
    chosen = choose_deals(games, first_deal, deals, rules)
    return Estimate(Question(event, True, given), chosen, Manner(jobs, executor, progress))


def sample(
    quantity: OfRanks,
    games: int = 1000,
    *,
    given: OfRanks | None = None,
    first_deal: int | None = 1,
    deals: Any = None,
    rules: Rules = STANDARD,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    progress: bool | None = None,
) -> Sample:
    """Work out the number `quantity(ranks)` for many deals. The arguments are those of `chance`."""
    chosen = choose_deals(games, first_deal, deals, rules)
    return Sample(Question(quantity, False, given), chosen, Manner(jobs, executor, progress))
