"""Why a strategy or a player loses: the costly moves, gathered by the causes that hints give."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice, takewhile
from statistics import fmean
from typing import TYPE_CHECKING, cast

from .._core.chart import RED, Axis, Chart, Ranking, ranking
from .._core.errors import BadInput, WrongType, quoted, whole_number
from .._core.game import Game, game_of, store_of
from .._core.history import History
from .._core.plotting import plotted
from .._core.position import Position
from .._core.record import read_record
from .._core.report import Report, Reported, progress_bar
from .._core.rules import DRAW, STANDARD, Rules
from .._core.strategy import Strategy, StrategyFunction, resolved
from .._core.words import number, percent, say
from .._players.champion.judge import works_out_exactly
from .._players.coach.advice import Advice, advice_on, moves_text
from .._players.coach.mistakes import Habit, Mistake, Study, fall_of, habits, stopped, study
from .._players.coach.sight import Sight
from .._players.solver import completed
from .deals import Deals, SomeDeals, choose_deals
from .runs import RunOptions, stoppable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

USUAL_GAMES, MOST_GAMES = 200, 100_000
POSITIONS_KEPT = 10


@dataclass(frozen=True)
class Weakness:
    """One cause of losses. `sentence` describes it, and `kind` is its short name.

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


@dataclass(eq=False, repr=False)
class CostlyPosition(Reported):
    """A position in which a move cost much. It shows itself with the champion's options.

    `game` is stopped just before that move, which `mistake` describes. `advice` is as `advise`
    gives it, beside the strategy as it played then.

    >>> worst = st.diagnose(st.strategies.closest, 5).positions[0]
    >>> worst.mistake.loss > 0.1, worst.mistake.move in worst.game.position.legal_moves
    (True, True)
    """

    mistake: Mistake
    advice: Advice
    _history: History

    @property
    def game(self) -> Game:
        """A new copy of the game, to look at or to play on."""
        return game_of(self._history)

    def __repr__(self) -> str:
        return f"{self.game!r}\n{super().__repr__()}"

    def _repr_html_(self) -> str:
        return f"<div>{self.game._repr_svg_()}{super()._repr_html_()}</div>"

    def _report(self) -> Report:
        move = moves_text([self.mistake.move])
        lead = say("diagnosis.position", move=move, **fall_of(self.mistake))
        return replace(self.advice._report(), lead=lead)  # noqa: SLF001


@dataclass(eq=False, repr=False, kw_only=True)
class Diagnosis(Reported):
    """What `diagnose` returns. `causes` has a `Weakness` for each cause, worst first.

    `positions` has a `CostlyPosition` for each of the ten costliest moves, worst first.
    The player won `wins` of the `games`, and `accuracies` has each game's accuracy, as in a review.
    `name` is the strategy's, or empty for played games. `partial` is true after an interrupt.

    >>> st.diagnose(st.strategies.champion, 1).causes
    ()
    """

    name: str
    causes: tuple[Weakness, ...]
    games: int
    wins: int
    partial: bool
    accuracies: tuple[float, ...] = ()
    positions: tuple[CostlyPosition, ...] = ()
    _deals: Deals | None  # None for played games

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
        title = say("diagnosis.title" if self._deals else "diagnosis.games_title", name=self.name)
        x = Axis(say("diagnosis.loss"), "percent")
        return Chart(
            [ranking(title, x, say("diagnosis.cause"), names, bars)],
            width=8,
            height=1.5 + 0.45 * len(names),
        )

    def _report(self) -> Report:
        counts = {"name": self.name, "wins": number(self.wins), "games": number(self.games)}
        if self._deals:
            lead = say("diagnosis.lead" if self.causes else "diagnosis.faultless", **counts)
            about = [self._deals.described(partial=self.partial)]
        else:
            lead = say(f"diagnosis.games_{'lead' if self.causes else 'faultless'}", **counts)
            about = [say("diagnosis.accuracy", percent=percent(fmean(self.accuracies), 0))]
            about += [say("diagnosis.partial")] if self.partial else []
        if not self.causes:
            return Report(lead, notes=about)
        rows = [[say(f"diagnosis.{column}") for column in ("cause", "loss", "count", "meaning")]]
        for cause in self.causes:
            name = say(f"weakness_name.{cause.kind}")
            rows.append([name, percent(cause.loss), number(cause.count), cause.sentence])
        notes = [
            say("diagnosis.example", reason=self.causes[0].example.reason),
            say("diagnosis.positions"),
            say("diagnosis.method"),
            *about,
        ]
        return Report(lead, rows, notes, prose_columns=1)


def diagnose(
    strategy: StrategyFunction | Game | Iterable[Game],
    games: int = USUAL_GAMES,
    *,
    progress: bool | None = None,
    first_deal: int | None = 1,
    deals: SomeDeals | None = None,
    rules: Rules = STANDARD,
    start: Game | Position | None = None,
    seed: int | None = None,
) -> Diagnosis:
    """Review a strategy's games, or games already played, and say which mistakes cost most.

    Args:
        strategy: A function from a position to a pile. Or a `Game`, or a list of games: each is
            reviewed up to where it stands, and then only `progress` applies.
        games: How many deals to review, up to 100,000.
        progress, first_deal, deals, rules, start, seed: As for `simulate`.

    >>> st.diagnose(st.strategies.closest, 5).causes[0].loss > 0.1
    True
    >>> st.diagnose([st.Game(7).finish(st.strategies.closest)]).wins
    0
    """
    histories: Iterable[History]
    player = None
    if callable(strategy) or isinstance(strategy, str) or not isinstance(strategy, Game | Iterable):
        player = resolved(cast(StrategyFunction, strategy))  # which refuses anything else
        asked = choose_deals(games, first_deal, deals, rules, start, seed, USUAL_GAMES)
        name, total = player.name, whole_number("games", len(asked), 1, MOST_GAMES)
        works_out_exactly(asked.position)  # raises under rules that the champion does not know
        histories = (store_of(asked.played(int(deal), player)).history for deal in asked.numbers)
    else:
        given = {"games": games != USUAL_GAMES, "first_deal": first_deal != 1}
        given |= {"deals": deals is not None, "rules": rules != STANDARD}
        given |= {"start": start is not None, "seed": seed is not None}
        if names := [name for name, is_given in given.items() if is_given]:
            raise BadInput("diagnosis.only_strategies", names=names)
        histories = _histories([strategy] if isinstance(strategy, Game) else strategy)
        name, total, asked = "", len(histories), None

    studies: list[Study] = []
    with (
        stoppable(total, studies.__len__),
        progress_bar(total, wanted=RunOptions(progress=progress).progress) as advance,
    ):
        for history in histories:
            studies.append(completed(study(history)))
            advance(1)
    return Diagnosis(
        name=name,
        causes=tuple(map(_weakness, habits(studies))),
        games=len(studies),
        wins=sum(each.won for each in studies),
        partial=len(studies) < total,
        accuracies=tuple(each.accuracy for each in studies),
        positions=_costliest(studies, player),
        _deals=asked[: len(studies)] if asked else None,
    )


def _histories(games: Iterable[object]) -> list[History]:
    histories = []
    for index, game in enumerate(islice(games, MOST_GAMES + 1)):
        if not isinstance(game, Game):
            raise WrongType("diagnosis.not_a_game", index=index, value=quoted(game))
        histories.append(store_of(game).history)
        works_out_exactly(histories[-1].start.position)
    if not histories:
        raise BadInput("diagnosis.no_games")
    whole_number("len(games)", len(histories), 1, MOST_GAMES)
    return histories


def _costliest(studies: list[Study], strategy: Strategy | None) -> tuple[CostlyPosition, ...]:
    """Games from one start meet the same position again, and it is listed only once."""
    cases = [(fault.mistake, each.record) for each in studies for fault in each.faults]
    found: dict[Position, CostlyPosition] = {}
    for mistake, record in sorted(cases, key=lambda case: -case[0].loss):
        history = stopped(record, mistake.at)
        if history.layout.position not in found:
            turn = takewhile(lambda move: move != DRAW, read_record(record).moves[mistake.at :])
            advice = advice_on(Sight.of(history.layout), strategy, tuple(turn))
            found[history.layout.position] = CostlyPosition(mistake, advice, history)
        if len(found) == POSITIONS_KEPT:
            break
    return tuple(found.values())


def _weakness(habit: Habit) -> Weakness:
    sentence, example = say(f"weakness.{habit.kind}"), habit.example.mistake
    return Weakness(habit.kind, habit.loss, habit.count, sentence, example, game_of(habit.history))
