"""One student's run of an experiment."""

from collections import defaultdict
from collections.abc import Mapping
from time import perf_counter

from ..._base.errors import BadInput, SirTommyError, whole_number
from ..._base.words import Message
from ..._rules.cards import code
from ..._rules.deals import shuffled
from ..._simulation.running.outcomes import Outcome
from ..._worksheets.experiment import Experiment, checked_counts, count, first_deal_for
from ..._worksheets.experiment_counts import MOST_SHUFFLES, Counts, Tally, counts_of, tallies_of
from ..._worksheets.experiment_deck import WatchedDeck
from ..._worksheets.experiment_table import label_for
from ..messages import message_data
from .experiment_picture import Trail, name_data, picture
from .experiment_protocol import ExperimentState, Name, Shuffle, Slider

_MOST_AT_ONCE, _MOST_PENDING = 1000, 10_000
_SLICE_SECONDS = 0.01


class ExperimentPart:
    """`act` does a short slice of the shuffles. Call `advance` while any are `pending`."""

    def __init__(
        self,
        experiment: Experiment,
        counts: object = (),
        *,
        student: str = "",
        may_uncover: bool = True,
        may_clear: bool = True,
    ) -> None:
        self.experiment, self._student = experiment, student
        self.may_uncover, self.may_clear = may_uncover, may_clear
        self._tallies = defaultdict(Tally, tallies_of(checked_counts(experiment, counts)))
        self._trails: defaultdict[int, Trail] = defaultdict(Trail)
        self.place = min(self._tallies, default=0)
        self.uncovered = False
        self.pending = 0
        self._latest: Shuffle | None = None
        self._answer: Outcome | None = None
        self._problem: Message | None = None

    @property
    def counts(self) -> Counts:
        return counts_of(self._tallies)

    def act(self, action: Mapping[str, object]) -> None:
        verb, value = action.get("do"), action.get("value")
        if verb == "shuffle":
            self._shuffle(whole_number("shuffles", value, 1, _MOST_AT_ONCE))
        elif verb == "slide":
            self.place = whole_number("place", value, 0, len(self.experiment.trials) - 1)
            self._stop()
        elif verb == "uncover" and self._can_uncover:
            self.uncovered = bool(value)
        elif verb == "clear" and self.may_clear:
            self._tallies.pop(self.place, None)
            self._trails.pop(self.place, None)
            self._stop()
        else:
            raise BadInput("lab.refused")

    def advance(self, seconds: float = _SLICE_SECONDS, *, watched: bool = False) -> None:
        experiment, tally, trail = (
            self.experiment,
            self._tallies[self.place],
            self._trails[self.place],
        )
        first, end = first_deal_for(experiment, self._student, self.place), perf_counter() + seconds
        trial = experiment.trials[self.place]
        trail.note(tally)
        while self.pending:
            deck = shuffled(experiment.stock, first + tally.shuffles)
            shown = WatchedDeck(trial.shown(deck)) if watched else None
            try:
                answer = count(experiment, tally, trial.answer(deck, shown))
            except SirTommyError as error:
                self.pending, self._problem = 0, error.message
                return
            self.pending -= 1
            trail.note(tally)
            if shown is not None:
                sides = answer if isinstance(answer, tuple) else [] if answer is None else [answer]
                names = [label_for(experiment, each, side) for side, each in enumerate(sides)]
                cards = [(place, code(deck[place])) for place in shown.places]
                self._latest = {"cards": cards, "outcome": list(map(name_data, names))}
                self._answer = answer
            if perf_counter() > end:
                return

    def snapshot(self) -> ExperimentState:
        drawn = picture(
            self.experiment,
            self.counts,
            self.place,
            uncovered=self.uncovered,
            trail=self._trails[self.place],
            latest=self._answer,
        )
        return {
            "picture": drawn,
            "slider": self._slider(),
            "latest": self._latest,
            "pending": self.pending,
            "can_uncover": self._can_uncover,
            "can_clear": self.may_clear,
            "problem": message_data(self._problem) if self._problem else None,
        }

    @property
    def _can_uncover(self) -> bool:
        return self.may_uncover and bool(self.experiment.laws)

    def _slider(self) -> Slider | None:
        if not (slider := self.experiment.slider):
            return None
        values = [_slider_value(each) for each in slider.values]
        return {"name": slider.name, "values": values, "place": self.place}

    def _shuffle(self, times: int) -> None:
        pending = self.pending + times
        if pending > _MOST_PENDING:
            raise BadInput("lab.busy")
        if self._tallies[self.place].shuffles + pending > MOST_SHUFFLES:
            raise BadInput("lab.enough")
        self._stop()
        self.pending = pending
        self.advance(watched=pending == 1)

    def _stop(self) -> None:
        self.pending = 0
        self._latest = self._answer = self._problem = None


def _slider_value(each: object) -> Name:
    """A fraction is shown as it was written, as it is in the title."""
    return each if isinstance(each, int | float) and not isinstance(each, bool) else str(each)
