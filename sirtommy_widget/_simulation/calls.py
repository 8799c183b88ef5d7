"""The public questions. Each checks its arguments, has the deals played, and returns a result."""

from collections.abc import Hashable, Iterable, Mapping
from concurrent.futures import Executor
from math import factorial
from typing import TypeVar

import numpy as np

from .._core.deals import Cards
from .._core.errors import BadInput, WrongType
from .._core.game import Game
from .._core.position import Position
from .._core.rules import STANDARD, Rules, ordered_deck
from .._core.strategy import Strategy, StrategyFunction, name_of, resolved
from .._core.words import number
from .answers import Answers, Estimate, Sample, coded, label_of
from .asking import OfDeck, Query
from .batches import gather, play_all
from .comparison import Comparison, compared
from .deals import MOST_ORDERS, USUAL_GAMES, Deals, SomeDeals, choose_deals
from .outcomes import amount_or_boxed, truth
from .players import Asker
from .results import Results, results_of
from .runs import RunOptions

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
    event: OfDeck,
    games: int = USUAL_GAMES,
    *,
    given: OfDeck | None = None,
    cards: bool = False,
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
        cards: True gives the functions a tuple of `Card` instead, each with a `rank` and a `suit`.
        first_deal, deals, rules, start, seed, jobs, executor, progress: As for `simulate`.

    >>> st.chance(lambda ranks: 1 not in ranks[:13], 1000).hits  # no ace among 13 cards
    279
    >>> st.chance(lambda cards: cards[0].suit == "H" or cards[0].rank == 13, cards=True).hits
    323
    """
    chosen = choose_deals(games, first_deal, deals, rules, start, seed)
    options = RunOptions(jobs=jobs, executor=executor, progress=progress)
    query = Query(event, given, cards=bool(cards), checked=truth)
    return _answered(Estimate, query, chosen, options)


def sample(
    quantity: OfDeck,
    games: int = USUAL_GAMES,
    *,
    given: OfDeck | None = None,
    cards: bool = False,
    first_deal: int | None = 1,
    deals: SomeDeals | None = None,
    rules: Rules = STANDARD,
    start: Game | Position | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Sample:
    """Work out a number, a category or a pair for each of many shuffled decks.

    Args:
        quantity: A function of `ranks`, which is as for `chance`. It returns a number, a short
            text or a card as a category, or a pair of those.
        games: How many deals to try.
        given, cards: As for `chance`.
        first_deal, deals, rules, start, seed, jobs, executor, progress: As for `simulate`.

    >>> st.sample(lambda ranks: ranks.index(1) + 1, 1000).mean  # the place of the first ace
    10.3
    """
    chosen = choose_deals(games, first_deal, deals, rules, start, seed)
    options = RunOptions(jobs=jobs, executor=executor, progress=progress)
    query = Query(quantity, given, cards=bool(cards), checked=amount_or_boxed)
    return _answered(Sample, query, chosen, options)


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


def _orders_of_cards(stock: Cards, deals: Deals) -> Deals:
    """Suits tell all the cards apart, as ranks do in a deck of one suit, which stands in."""
    orders = factorial(len(stock))
    if orders > MOST_ORDERS:
        raise BadInput("experiment.too_many_orders", most=number(MOST_ORDERS))
    return Deals(Rules(1, len(stock), 1), range(orders), lists_orders=True, seed=deals.seed)


def _answered(kind: type[Kind], query: Query, asked: Deals, options: RunOptions) -> Kind:
    query.check("event" if kind is Estimate else "quantity")
    rules = asked.rules
    stock = asked.start.stock if asked.start else ordered_deck(rules)
    if query.cards and stock and asked.lists_orders:
        asked = _orders_of_cards(stock, asked)
    number_type = np.float32 if kind is Estimate else np.float64
    (answers,) = gather([Asker(query, stock)], asked, options, number_type)
    tried = asked[: len(answers)]
    counted, outcomes = coded(answers, name_of(query.function))
    if not len(counted):
        raise BadInput("question.never_held", deals=tried.described())
    return kind(
        partial=len(tried) < len(asked),
        _deals=tried,
        _answers=counted,
        _conditional=query.given is not None,
        _outcomes=outcomes,
        _card_rules=rules if query.cards else None,
        _label=label_of(query.function),
        _names_a_card=_names_a_card(query.function),
    )


def _names_a_card(function: OfDeck) -> bool:
    """Whether its code holds text like "A": `"A" not in ranks` is always true."""
    constants = getattr(getattr(function, "__code__", None), "co_consts", ())
    return any(isinstance(constant, str) and len(constant) <= 2 for constant in constants)
