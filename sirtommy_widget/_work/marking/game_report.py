"""What a class's games show: where players disagreed, which games match, and a chart."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import reduce
from heapq import nlargest
from math import comb, prod
from typing import TypeAlias

from ... import strategies
from ..._core import chart
from ..._core.cards import code
from ..._core.chart import Axis, Chart, Panel, Points, Rule
from ..._core.game import Game, game_of, store_of
from ..._core.history import History
from ..._core.picture import layout_svg
from ..._core.position import Position, first_safe_build, from_pile
from ..._core.record import Unplayed, positions, unpack
from ..._core.report import Report, Reported
from ..._core.rules import BUILD, DRAW, PLACE, STANDARD, Move
from ..._core.strategy import StrategyFunction
from ..._core.words import say
from ..._players.champion.judge import has_advice
from ..._players.solver import solve
from ...strategies import champion
from .entries import Entry

Pile: TypeAlias = tuple[int, ...]


@dataclass(frozen=True, repr=False)
class Disagreement(Reported):
    """`game` stands at a position, and `choices` counts the players who made each move there.

    >>> ann = st.hand_in("Ann", st.Game(7).finish(st.strategies.closest))
    >>> bo = st.hand_in("Bo", st.Game(7).finish(lambda position: 0))
    >>> st.collect(ann + bo).disagreements()[0].game.card
    10♣
    """

    game: Game
    choices: dict[Move, int]

    def _report(self) -> Report:
        game, history = self.game, store_of(self.game).history
        assert game.card is not None
        parted = say(
            "class.parted",
            deal=deal_name(history),
            number=len(game.deck) - game.stock_size,
            card=code(game.card),
            choices=[_chosen_by(move, count) for move, count in self.choices.items()],
        )
        return Report(parted)

    def _repr_html_(self) -> str:
        history = store_of(self.game).history
        return super()._repr_html_() + layout_svg(history.layout, history.deal)


def _chosen_by(move: Move, count: int) -> str:
    return say(
        "class.sent_up" if move.pile is None else "class.placed", count=count, pile=move.pile
    )


def deal_name(start: History, *, brief: bool = False) -> str:
    deal = say("table.own_deal") if start.deal is None else say("table.deal", deal=start.deal)
    if start.rules == STANDARD:
        return deal
    return f"{deal}*" if brief else say("class.under_rules", deal=deal, **asdict(start.rules))


def find_disagreements(deals: Iterable[list[Entry]], count: int) -> list[Disagreement]:
    """Those with the most players outside the commonest choice come first."""
    splits = (split for entries in deals if len(entries) > 1 for split in _splits(entries))
    found = []
    for _, entry, at, choices in nlargest(count, splits, key=lambda split: split[0]):
        unplayed = unpack(entry.record)
        game = game_of(reduce(History.pushed, unplayed.moves[:at], unplayed.start))
        piles = game.position.piles
        moves = {BUILD if pile is None else PLACE[piles.index(pile)]: n for pile, n in choices}
        found.append(Disagreement(game, moves))
    return found


def _splits(
    entries: list[Entry],
) -> Iterator[tuple[int, Entry, int, list[tuple[Pile | None, int]]]]:
    # Piles are told apart by their cards: which empty pile someone began with is no opinion.
    choices: defaultdict[Hashable, Counter[Pile | None]] = defaultdict(Counter)
    first_seen: dict[Hashable, tuple[Entry, int]] = {}
    for entry in entries:
        for at, (position, move) in enumerate(positions(unpack(entry.record))):
            if move and position.card and not from_pile(move):
                key: Hashable = (position.card, position.foundations, *sorted(position.piles))
                choices[key][None if move.pile is None else position.piles[move.pile]] += 1
                first_seen.setdefault(key, (entry, at))
    for key, counts in choices.items():
        if len(counts) > 1:
            yield counts.total() - max(counts.values()), *first_seen[key], counts.most_common()


_SOLVERS_SECONDS = 2
_FALSE_ALARMS = 0.005  # in a whole report: with the programs, and as many between classmates


def matches(deals: dict[History, list[Entry]]) -> Iterator[str]:
    games = sum(map(len, deals.values()))
    pairs = sum(comb(len(entries), 2) for entries in deals.values())
    for start, entries in deals.items():
        players: defaultdict[tuple[Hashable, ...], list[Entry]] = defaultdict(list)
        for entry in entries:
            if entry.status != "playing" and 2 * games * _chance(entry) < _FALSE_ALARMS:
                players[_course(unpack(entry.record))].append(entry)
        has_a_win = any(alike[0].status == "won" for alike in players.values())
        solution = solve(game_of(start), _SOLVERS_SECONDS).moves if has_a_win else None
        solvers = _course(Unplayed(start, list(solution), 0, 0)) if solution else None
        for course, alike in players.items():
            facts = {"deal": deal_name(start), "names": [entry.name for entry in alike]}
            if _is_champions(start, course):
                yield say("class.like_champion", **facts)
            elif course == solvers:
                yield say("class.like_solver", **facts)
            elif len(alike) > 1 and pairs * _chance(alike[0]) < _FALSE_ALARMS:
                yield say("class.alike", **facts)


def _chance(entry: Entry) -> float:
    """The chance that another player would make these same choices by accident.

    Sensible players agree far more than blind ones. So half of the choices are taken to be
    obvious, and a card that fits is no choice at all.
    """
    return prod(
        (1 + 1 / len(set(position.piles))) / 2
        for position, move in positions(unpack(entry.record))
        if move in PLACE and not position.fits(position.card)
    )


def _course(game: Unplayed) -> tuple[Hashable, ...]:
    return tuple(map(_outline, _before_draws(positions(game))))


def _before_draws(steps: Iterable[tuple[Position, object]]) -> Iterator[Position]:
    return (position for position, move in steps if move in (DRAW, None))


def _outline(position: Position) -> Hashable:
    """It is the same whichever empty pile was used, and whenever the safe cards went up."""
    while build := first_safe_build(position):
        position = position.after(build)
    return tuple(sorted(position.foundations)), tuple(sorted(position.piles))


def _is_champions(start: History, course: tuple[Hashable, ...]) -> bool:
    """Most games part from the champion's within a few cards, so it plays no further."""
    if not has_advice(start.layout.position):
        return False
    game = game_of(start)
    for outline in course[0 if start.layout.card else 1 :]:
        if game.status == "playing":
            game.step(champion)
        if _outline(game.position) != outline:
            return False
    return True


MOST_DEALS = 12

_RIVALS: dict[StrategyFunction, tuple[chart.Shape, str]] = {
    strategies.champion: ("star", chart.GOLD),
    strategies.patient: ("plus", chart.TEAL),
    strategies.closest: ("diamond", chart.BLUE),
    strategies.king_pile: ("triangle", chart.VIOLET),
    strategies.least_buried: ("square", chart.RED),
    strategies.random: ("cross", chart.GREY),
}


def class_chart(deals: dict[History, list[Entry]]) -> Chart:
    scores = {
        start: [entry.score for entry in entries if entry.status != "playing"]
        for start, entries in deals.items()
    }
    most_played = sorted(scores, key=lambda start: -len(scores[start]))[:MOST_DEALS]
    shown = [start for start in scores if start in most_played]
    cards = max((start.rules.cards for start in shown), default=STANDARD.cards)
    series = [
        Rule("y", cards, colour=chart.GOLD),
        _players([scores[start] for start in shown]),
        *(_rival(strategy, place, shown) for place, strategy in enumerate(_RIVALS)),
    ]
    key = "class.chart" if len(shown) == len(deals) else "class.chart_of_some"
    title = say(key, cards=cards, shown=len(shown), deals=len(deals))
    names = [deal_name(start, brief=True) for start in shown]
    label = "class.deal" if all(s.rules == STANDARD for s in shown) else "class.starred_deal"
    x = Axis(say(label), limits=(-0.5, max(len(shown), 1) - 0.5), names=names)
    y = Axis(say("results.cards_up"), "whole", limits=(0, cards * 1.06))
    return Chart([Panel(title, x, y, series, legend="beside")], width=9.5, height=4.4)


def _players(columns: list[list[int]]) -> Points:
    """Equal scores stand side by side, in the left part of their deal's column."""
    xs, ys = [], []
    for column, scores in enumerate(columns):
        for score, players in Counter(scores).items():
            gap = min(0.012 * len(columns), 0.45 / players)
            for player in range(players):
                xs.append(column - 0.15 + gap * (player - (players - 1) / 2))
                ys.append(score)
    return Points(xs, ys, label=say("class.one_player"))


def _rival(strategy: StrategyFunction, place: int, starts: list[History]) -> Points:
    xs, ys = [], []
    for column, start in enumerate(starts):
        if start.rules == STANDARD or strategy is not strategies.champion:
            xs.append(column + 0.14 + 0.055 * place)
            ys.append(game_of(start).finish(strategy).score)
    shape, colour = _RIVALS[strategy]
    return Points(xs, ys, shape, label=strategy.__name__, colour=colour)
