"""Why a strategy loses: its costly moves, gathered by the causes that hints give."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from ..._base.errors import whole_number
from ..._base.words import number, percent, say
from ..._champion.judge import Judge, works_out_exactly
from ..._coach.advice import NOTICEABLE
from ..._coach.causes import Kind
from ..._coach.mistakes import Mistake, mistake_of, weighed_moves
from ..._display.chart import RED, Axis, Chart, Ranking
from ..._display.panels import ranking
from ..._display.plotting import plotted
from ..._display.report import Report, Reported
from ..._game.game import Game, game_of, store_of
from ..._game.history import History
from ..._game.record import read_record, write_record
from ..._game.strategy import StrategyFunction, resolved
from ..._rules.position import Position
from ..._rules.rules import STANDARD, Rules
from ..running.deals import Deals, SomeDeals, choose_deals
from ..running.interrupts import stoppable
from ..running.options import RunOptions
from ..running.progress import progress_bar

if TYPE_CHECKING:
    from matplotlib.figure import Figure

USUAL_GAMES, MOST_GAMES = 200, 100_000


@dataclass(frozen=True)
class Weakness:
    """One cause of a strategy's losses. `sentence` describes it, and `kind` is its short name.

    `loss` is the chance that it costs a game, and `count` the number of such moves. `game` is
    stopped just before a typical one, which `example` describes.

    >>> worst = st.diagnose(st.strategies.closest, 5).causes[0]
    >>> worst.game.status, len(worst.game.moves) == worst.example.at
    ('playing', True)
    """

    kind: str
    loss: float
    count: int
    sentence: str
    example: Mistake
    game: Game = field(repr=False, compare=False)


@dataclass(eq=False, repr=False, kw_only=True)
class Diagnosis(Reported):
    """What `diagnose` returns. `causes` has a `Weakness` for each cause, worst first.

    The strategy won `wins` of its `games`. `partial` is true if the run was interrupted.

    >>> st.diagnose(st.strategies.champion, 1).causes
    ()
    """

    name: str
    causes: tuple[Weakness, ...]
    games: int
    wins: int
    partial: bool
    _deals: Deals

    def plot(self) -> "Figure":
        """Draw what each cause costs.

        >>> figure = st.diagnose(st.strategies.closest, 5).plot()
        """
        return plotted(self._chart())

    def _chart(self) -> Chart:
        losses = [cause.loss for cause in self.causes] or [0.0]
        names = [say(f"weakness_name.{cause.kind}") for cause in self.causes] or ["—"]
        bars = Ranking(
            losses, [(loss, loss) for loss in losses], list(map(percent, losses)), colour=RED
        )
        title, x = say("diagnosis.title", name=self.name), Axis(say("diagnosis.loss"), "percent")
        return Chart(
            [ranking(title, x, say("diagnosis.cause"), names, bars)],
            width=8,
            height=1.5 + 0.45 * len(names),
        )

    def _report(self) -> Report:
        counts = {"name": self.name, "wins": number(self.wins), "games": number(self.games)}
        deals = self._deals.described(partial=self.partial)
        if not self.causes:
            return Report(say("diagnosis.faultless", **counts), notes=[deals])
        rows = [[say(f"diagnosis.{column}") for column in ("cause", "loss", "count", "meaning")]]
        for cause in self.causes:
            name = say(f"weakness_name.{cause.kind}")
            rows.append([name, percent(cause.loss), number(cause.count), cause.sentence])
        notes = [
            say("diagnosis.example", reason=self.causes[0].example.reason),
            say("diagnosis.method"),
            deals,
        ]
        return Report(say("diagnosis.lead", **counts), rows, notes, prose_columns=1)


class _Case(NamedTuple):
    record: str  # playing the deal again might give another game
    mistake: Mistake


def diagnose(
    strategy: StrategyFunction,
    games: int = USUAL_GAMES,
    *,
    progress: bool | None = None,
    first_deal: int | None = 1,
    deals: SomeDeals | None = None,
    rules: Rules = STANDARD,
    start: Game | Position | None = None,
    seed: int | None = None,
) -> Diagnosis:
    """Review a strategy's games, and say which kinds of mistake cost it most.

    Args:
        strategy: A function from a position to a pile.
        games: How many deals to review, up to 100,000.
        progress, first_deal, deals, rules, start, seed: As for `simulate`.

    >>> st.diagnose(st.strategies.closest, 5).causes[0].loss > 0.1
    True
    """
    player, options = resolved(strategy), RunOptions(progress=progress)
    asked = choose_deals(games, first_deal, deals, rules, start, seed, USUAL_GAMES)
    whole_number("games", len(asked), 1, MOST_GAMES)
    works_out_exactly(asked.position)  # raises under rules that the champion does not know
    reviews: list[tuple[bool, list[tuple[Kind, _Case]]]] = []
    with (
        stoppable(len(asked), reviews.__len__),
        progress_bar(len(asked), wanted=options.progress) as advance,
    ):
        for deal in map(int, asked.numbers):
            game = asked.played(deal, player)
            reviews.append((game.status == "won", _cases(store_of(game).history)))
            advance(1)

    cases: defaultdict[Kind, list[_Case]] = defaultdict(list)
    for kind, case in (found for _, review in reviews for found in review):
        cases[kind].append(case)
    causes = []
    for kind, alike in cases.items():
        record, example = _typical(alike)
        before = read_record(record).sought(example.at)
        loss = sum(case.mistake.loss for case in alike) / len(reviews)
        causes.append(
            Weakness(kind, loss, len(alike), say(f"weakness.{kind}"), example, _stopped(before))
        )
    return Diagnosis(
        name=player.name,
        causes=tuple(sorted(causes, key=lambda cause: -cause.loss)),
        games=len(reviews),
        wins=sum(won for won, _ in reviews),
        partial=len(reviews) < len(asked),
        _deals=asked[: len(reviews)],
    )


def _cases(history: History) -> list[tuple[Kind, _Case]]:
    record = write_record(history)
    return [
        (weighed.choices.cause(weighed.move).kind, _Case(record, mistake_of(weighed, history)))
        for weighed in weighed_moves(history, Judge(), skip_best=True)
        if weighed.loss >= NOTICEABLE
    ]


def _typical(cases: list[_Case]) -> _Case:
    """Half of the loss comes from worse moves than this one, and half from milder ones."""
    cases = sorted(cases, key=lambda case: case.mistake.loss)
    so_far = list(accumulate(case.mistake.loss for case in cases))
    return next(case for case, loss in zip(cases, so_far, strict=True) if 2 * loss >= so_far[-1])


def _stopped(history: History) -> Game:
    """Without the later moves, so that playing on from here is no undo."""
    return game_of(replace(history, line=history.line[: history.at], committed=history.at))
