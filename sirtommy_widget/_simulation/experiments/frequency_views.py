"""A table of counted outcomes as text and as a plot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from ..._base.statistics import Coverage, Share
from ..._base.words import number, say
from ..._display.chart import GOLD, GREY, Axis, Bars, Chart, Panel, Points, Ranking, Rule, Series
from ..._display.panels import ranking
from ..._display.report import shown_chance, shown_share
from ..._rules.cards import Card, code
from .frequencies import Spot, Table

_TALLEST = 0.85  # of a row of a pair's plot


def shown_outcome(each: object, _side: int = 0) -> str:
    match each:
        case bool() | str():
            return str(each)
        case Card():
            return say("cards.one", card=code(each))
        case int() | float():
            exponent = Decimal(f"{each:.10g}").as_tuple().exponent
            return number(each, max(0, -int(exponent)))
        case tuple():
            return "; ".join(map(shown_outcome, each))
    return str(each)


@dataclass(frozen=True)
class Frequencies:
    table: Table
    labels: Sequence[str]  # of each side
    name: Callable[[Any, int], str] = shown_outcome  # of an outcome on a side
    coverage: Coverage = "sample"

    def rows(self) -> list[list[str]]:
        table, trials = self.table, self.table.counts.total()
        if table.columns:
            return self._two_way()
        rows = [[self.labels[0] or say("lab.outcome"), say("lab.count"), say("lab.frequency")]]
        for at, name in enumerate(self._names(0)):
            count = table.counts[at, 0]
            rows.append([name, number(count), shown_share(self._share((at, 0))) if trials else "–"])
        if table.chances:
            exact = [float(table.chances.get((at, 0), 0)) for at in range(len(table.rows))]
            chances = [shown_chance(chance, exact=True) for chance in exact]
            rows = [
                [*row, last] for row, last in zip(rows, [say("lab.chance"), *chances], strict=True)
            ]
        return rows

    def chart(self, title: str, *more: Series) -> Chart:
        if self.table.kind == "number":
            return Chart([self._histogram(title, more)])
        panel = self._grid(title) if self.table.columns else self._bars(title)
        return Chart([panel], height=max(3, 1.4 + 0.35 * len(self.table.rows)))

    def _share(self, spot: Spot) -> Share:
        return Share(self.table.counts[spot], self.table.counts.total() or 1, self.coverage)

    def _names(self, side: int) -> list[str]:
        if width := self.table.bin_width:
            ends = [(shown_outcome(low), shown_outcome(low + width)) for low in self.table.rows]
            return [say("lab.bin", low=low, high=high) for low, high in ends]
        return [self.name(each, side) for each in self.table.sides[side]]

    def _two_way(self) -> list[list[str]]:
        table, total = self.table, say("lab.total")
        across = range(len(table.columns))
        counts = [[table.counts[row, at] for at in across] for row in range(len(table.rows))]
        counts.append([sum(column) for column in zip(*counts, strict=True)])
        corner = " / ".join(self.labels) if all(self.labels) else ""
        body = zip([*self._names(0), total], counts, strict=True)
        rows = [[name, *map(number, row), number(sum(row))] for name, row in body]
        return [[corner, *self._names(1), total], *rows]

    def _exact(self, place: Callable[[Spot, float], tuple[float, float]]) -> list[Series]:
        points = [place(spot, float(chance)) for spot, chance in self.table.chances.items()]
        x, y = [x for x, _ in points], [y for _, y in points]
        return [Points(x, y, "diamond", label=say("lab.chance"), colour=GOLD)] if points else []

    def _histogram(self, title: str, more: Sequence[Series]) -> Panel:
        table = self.table
        middles = [low + (table.bin_width or 0) / 2 for low in table.rows]
        heights = [float(self._share((at, 0)).rate) for at in range(len(middles))]
        bars = Bars(middles, heights, width=0.85 * table.bar_width)
        exact = self._exact(lambda spot, chance: (middles[spot[0]], chance))
        is_whole = all(each % 1 == 0 for each in table.rows)
        x = Axis(self.labels[0] or say("question.value"), "whole" if is_whole else "number")
        return Panel(title, x, Axis(say("lab.frequency"), "percent"), [bars, *exact, *more])

    def _bars(self, title: str) -> Panel:
        shares = [self._share((at, 0)) for at in range(len(self.table.rows))]
        rates = [float(share.rate) for share in shares]
        ranges = [share.interval or (float(share.rate),) * 2 for share in shares]
        bars = Ranking(rates, ranges, [shown_share(share) for share in shares])
        x = Axis(say("lab.frequency"), "percent")
        panel = ranking(title, x, self.labels[0], self._names(0), bars)
        exact = self._exact(lambda spot, chance: (chance, spot[0] - 0.38))
        reach = max([*(high for _, high in ranges), *map(float, self.table.chances.values())])
        return Panel(
            title, replace(x, limits=(0, 1.18 * reach)), panel.y, [bars, *exact], legend="below"
        )

    def _grid(self, title: str) -> Panel:
        """A row of little bars for each first value, all to one scale."""
        table = self.table
        spots = [(row, at) for row in range(len(table.rows)) for at in range(len(table.columns))]
        rates = [float(self._share(spot).rate) for spot in spots]
        scale = _TALLEST / (max(*rates, *map(float, table.chances.values()), 0) or 1)
        floors = [len(table.rows) - 1.4 - row for row in range(len(table.rows))]
        heights, bases = [rate * scale for rate in rates], [floors[row] for row, _ in spots]
        bars = Bars([at for _, at in spots], heights, width=0.6, bases=bases)
        exact = self._exact(lambda spot, chance: (spot[1], floors[spot[0]] + chance * scale))
        x = Axis(self.labels[1], limits=(-0.5, len(table.columns) - 0.5), names=self._names(1))
        y = Axis(self.labels[0], limits=(-0.5, len(floors) - 0.4), names=self._names(0)[::-1])
        rules = [Rule("y", floor, colour=GREY) for floor in floors]
        return Panel(title, x, y, [bars, *rules, *exact], legend="below")
