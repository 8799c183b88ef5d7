"""The public questions. Each checks its arguments, has the deals played, and returns a result."""

from collections.abc import Hashable, Iterable, Mapping
from concurrent.futures import Executor
from typing import TypeVar

import numpy as np

from ..._base.errors import BadInput, WrongType
from ..._game.game import Game
from ..._game.strategy import Strategy, StrategyFunction, resolved
from ..._rules.position import Position
from ..._rules.rules import STANDARD, Rules
from ..running.asking import OfRanks, Question
from ..running.batches import gather, play_all
from ..running.deals import USUAL_GAMES, Deals, SomeDeals, choose_deals
from ..running.options import RunOptions
from .answers import Answers, Estimate, Sample, label_of
from .comparison import Comparison, compared
from .results import Results, results_of

Label = TypeVar("Label", bound=Hashable)
Kind = TypeVar("Kind", bound=Answers)


def simulate(
    strategy: StrategyFunction,
    games: int = USUAL_GAMES,
    *,
    first_deal: int | None = 1,
    deals: SomeDeals | None = None,
    rules: Rules = STANDARD,
    start: Game | Position | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    compiled: bool | None = None,
) -> Results:
    """Let a strategy play many deals. If you interrupt it, you keep the games played so far.

    Args:
        strategy: A function from a position to a pile.
        games: How many deals to play, up to 100 million.
        first_deal: The number of the first deal. None picks a fresh block of deals.
        deals: A list of deal numbers to play instead, or "all" for every order of a small deck.
        rules: The size of the game.
        start: A game or a position to play on from. Each deal then reshuffles its unseen cards.
        seed: A number that fixes what `random` and `numpy.random` give in each game.
        jobs: How many cores to use. The default is one, and -1 means all.
        executor: A `concurrent.futures.Executor` to play on.
        progress: Whether to show a bar. By default one appears after a second.
        compiled: True compiles the strategy with Numba, which makes a long run much quicker.

    >>> results = st.simulate(st.strategies.closest, 1000)
    >>> results.wins, results.games
    (85, 1000)
    """
    if isinstance(strategy, list | tuple | dict):
        raise WrongType("compare.is_for_several")
    chosen = choose_deals(games, first_deal, deals, rules, start, seed)
    options = RunOptions(jobs=jobs, executor=executor, progress=progress, compiled=compiled)
    player = resolved(strategy)
    (outcomes,) = play_all([player], chosen, options)
    return results_of(player, player.name, chosen, outcomes)


def compare(
    strategies: Iterable[StrategyFunction] | Mapping[Label, StrategyFunction],
    games: int = USUAL_GAMES,
    *,
    first_deal: int | None = 1,
    deals: SomeDeals | None = None,
    rules: Rules = STANDARD,
    start: Game | Position | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
    compiled: bool | None = None,
) -> Comparison:
    """Let several strategies play the same deals, and say whether their results really differ.

    Args:
        strategies: A list of strategies, or a dict from labels to strategies.
        games: How many deals each of them plays.
        first_deal, deals, rules, start, seed, jobs, executor, progress: As for `simulate`.
        compiled: True compiles those that can be compiled, and warns about the others.

    >>> st.compare([st.strategies.closest, st.strategies.patient], 200).best
    'patient'
    """
    labelled = _labelled(strategies)
    if len(labelled) < 2:
        raise BadInput("compare.needs_two")
    chosen = choose_deals(games, first_deal, deals, rules, start, seed)
    options = RunOptions(jobs=jobs, executor=executor, progress=progress, compiled=compiled)
    return compared(labelled, chosen, options)


def chance(
    event: OfRanks,
    games: int = USUAL_GAMES,
    *,
    given: OfRanks | None = None,
    first_deal: int | None = 1,
    deals: SomeDeals | None = None,
    rules: Rules = STANDARD,
    start: Game | Position | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Estimate:
    """Estimate how often something is true of a shuffled deck.

    Args:
        event: A function of `ranks` that returns True or False. `ranks` is a tuple of the deck's
            ranks in the order dealt, from 1 (ace) to 13 (king). With `start`, it is the stock.
        games: How many deals to try.
        given: Another such function. Only the deals in which it is true are counted.
        first_deal, deals, rules, start, seed, jobs, executor, progress: As for `simulate`.

    >>> st.chance(lambda ranks: 1 not in ranks[:13], 1000).hits  # no ace among 13 cards
    279
    """
    chosen = choose_deals(games, first_deal, deals, rules, start, seed)
    options = RunOptions(jobs=jobs, executor=executor, progress=progress)
    return _answered(Estimate, Question("event", event, given), chosen, options)


def sample(
    quantity: OfRanks,
    games: int = USUAL_GAMES,
    *,
    given: OfRanks | None = None,
    first_deal: int | None = 1,
    deals: SomeDeals | None = None,
    rules: Rules = STANDARD,
    start: Game | Position | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Sample:
    """Work out a number for each of many shuffled decks.

    Args:
        quantity: A function of `ranks` that returns a number. `ranks` is as for `chance`.
        games: How many deals to try.
        given: A function of `ranks`. Only the deals in which it is true are counted.
        first_deal, deals, rules, start, seed, jobs, executor, progress: As for `simulate`.

    >>> st.sample(lambda ranks: ranks.index(1) + 1, 1000).mean  # the place of the first ace
    10.3
    """
    chosen = choose_deals(games, first_deal, deals, rules, start, seed)
    options = RunOptions(jobs=jobs, executor=executor, progress=progress)
    return _answered(Sample, Question("quantity", quantity, given), chosen, options)


def _labelled(strategies: object) -> dict[Hashable, Strategy]:
    if isinstance(strategies, Mapping):
        return {label: resolved(function) for label, function in strategies.items()}
    if isinstance(strategies, str) or not isinstance(strategies, Iterable):
        raise WrongType("compare.needs_two")
    labelled: dict[Hashable, Strategy] = {}
    for place, strategy in enumerate(map(resolved, strategies), 1):
        label = f"{strategy.name} #{place}" if strategy.name in labelled else strategy.name
        labelled[label] = strategy
    return labelled


def _answered(kind: type[Kind], question: Question, asked: Deals, options: RunOptions) -> Kind:
    number_type = np.float32 if question.kind == "event" else np.float64
    (answers,) = gather([question], asked, options, number_type)
    tried, counted = asked[: len(answers)], answers[~np.isnan(answers)]
    if not len(counted):
        raise BadInput("question.never_held", deals=tried.described())
    return kind(
        partial=len(tried) < len(asked),
        _deals=tried,
        _answers=counted,
        _conditional=question.given is not None,
        _label=label_of(question.function),
        _names_a_card=_names_a_card(question.function),
    )


def _names_a_card(function: OfRanks) -> bool:
    """Whether its code holds text like "A": `"A" not in ranks` is always true."""
    constants = getattr(getattr(function, "__code__", None), "co_consts", ())
    return any(isinstance(constant, str) and len(constant) <= 2 for constant in constants)
