"""The class beside the built-in strategies, deal by deal. Imports Matplotlib."""

from collections import Counter

from matplotlib.figure import Figure

from .. import strategies
from .._display import charts
from .._game.game import Game
from .._game.history import History
from .._language import say
from .._rules.rules import STANDARD
from .disagreements import deal_name
from .entries import Entry

MOST_DEALS = 12

_RIVALS = (
    (strategies.champion, "*", charts.GOLD),
    (strategies.patient, "P", "#1a9aa8"),
    (strategies.closest, "D", charts.BLUE),
    (strategies.king_pile, "^", "#8a56ac"),
    (strategies.least_buried, "s", charts.RED),
    (strategies.random, "X", charts.GREY),
)


def class_plot(deals: dict[History, list[Entry]]) -> Figure:
    scores = {
        start: [entry.score for entry in entries if entry.status != "playing"]
        for start, entries in deals.items()
    }
    most_played = set(sorted(scores, key=lambda start: -len(scores[start]))[:MOST_DEALS])
    shown = [start for start in scores if start in most_played]
    figure, (axes,) = charts.figure(width=9.5, height=4.4)

    xs, ys = [], []
    for column, start in enumerate(shown):
        for score, players in Counter(scores[start]).items():  # equal scores stand side by side
            gap = min(0.012 * len(shown), 0.45 / players)
            xs += [column - 0.15 + gap * (n - (players - 1) / 2) for n in range(players)]
            ys += [score] * players
    axes.scatter(xs, ys, 24, charts.GREEN, alpha=0.7, lw=0, label=say("class.one_player"))

    for place, (strategy, marker, colour) in enumerate(_RIVALS):
        games = {
            column + 0.14 + 0.055 * place: Game._of(start).finish(strategy).score
            for column, start in enumerate(shown)
            if start.rules == STANDARD or strategy is not strategies.champion
        }
        size = 130 if marker == "*" else 36
        axes.scatter(
            list(games), list(games.values()), size, colour, marker=marker, label=strategy.__name__
        )

    for column in range(1, len(shown), 2):
        axes.axvspan(column - 0.5, column + 0.5, color="#f3f5f4", zorder=0)
    cards = max((start.rules.cards for start in shown), default=STANDARD.cards)
    axes.axhline(cards, color=charts.GOLD, lw=1, zorder=0.5)
    axes.set_xticks(
        range(len(shown)), [deal_name(start) for start in shown], rotation=30 * (len(shown) > 7)
    )
    axes.set(
        ylim=(0, cards * 1.06),
        xlim=(-0.5, max(len(shown), 1) - 0.5),
        ylabel=say("results.cards_up"),
    )
    charts.whole_ticks(axes.yaxis)
    key = "class.chart" if len(shown) == len(deals) else "class.chart_of_some"
    charts.title(axes, say(key, cards=cards, shown=len(shown), deals=len(deals)))
    figure.legend(frameon=False, loc="outside right center")
    return figure
