"""A tournament's plot: the entries, against the built-in strategies."""

from dataclasses import replace

from ..._base.statistics import Share
from ..._base.words import percent, say
from ..._display import chart
from ..._display.chart import Chart, Rule
from ..._display.panels import win_rates
from ..._game.strategy import resolved
from ..._simulation.running.deals import Deals
from ..._simulation.running.players import Player
from ...strategies import closest, patient, random

CHAMPIONS_WIN_RATE = 0.954  # it is too slow to play for a plot; docs/figures.md has the measurement

_RUNGS = {random: chart.GREY, closest: chart.BLUE, patient: chart.VIOLET}
_MOST_DEALS, _ROWS_IN_A_COLUMN, _LONGEST_NAME = 5000, 20, 24


def ladder_chart(shares: dict[str, Share], places: list[int], deals: Deals) -> Chart:
    """Past twenty entries it has two columns, so that it keeps a projector's shape."""
    shares, deals, rules = shares or {"—": Share(0, len(deals))}, deals[:_MOST_DEALS], []
    for strategy, colour in _RUNGS.items():
        rate = float(
            deals.share_won(Player(resolved(strategy), deals, compiled=False).scores(deals)).rate
        )
        rules.append(Rule("x", rate, label=f"{strategy.__name__} {percent(rate)}", colour=colour))
    reach = 1.22 * max(
        0.05,
        *(rule.value for rule in rules),
        *((share.interval or (0, 1))[1] for share in shares.values()),
    )
    label = f"champion ≈{percent(CHAMPIONS_WIN_RATE, 0)}" + (
        " →" if reach < CHAMPIONS_WIN_RATE else ""
    )
    rules.append(Rule("x", CHAMPIONS_WIN_RATE, label=label, colour=chart.GOLD))

    names = [f"{at}. {_shortened(name)}" for at, name in zip(places or [1], shares, strict=True)]
    rows = len(names) if len(names) <= _ROWS_IN_A_COLUMN else (len(names) + 1) // 2
    panels = []
    for first in range(0, len(names), rows):
        part = slice(first, first + rows)
        title = "" if first else say("plot.rates")
        panel = win_rates(title, say("tournament.entry"), names[part], list(shares.values())[part])
        marks = [replace(rule, label="") for rule in rules] if first else rules
        x, y = replace(panel.x, limits=(0, reach)), replace(panel.y, limits=(rows - 0.4, -0.6))
        panels.append(replace(panel, x=x, y=y, series=[*panel.series, *marks], legend="below"))
    return Chart(panels, width=12 if len(panels) > 1 else 8.5, height=1.9 + 0.24 * rows)


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
