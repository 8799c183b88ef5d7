"""The class beside the built-in strategies, deal by deal."""

from collections import Counter

from ... import strategies
from ..._base.words import say
from ..._display import chart
from ..._display.chart import Axis, Chart, Panel, Points, Rule
from ..._game.game import game_of
from ..._game.history import History
from ..._game.strategy import StrategyFunction
from ..._rules.rules import STANDARD
from .disagreements import deal_name
from .entries import Entry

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
