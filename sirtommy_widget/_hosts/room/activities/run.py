"""Everyone shuffles, and the projector adds up their counts."""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property

from ...._views.room.protocol import Pooled, Task
from ...._views.sheet.connection import SheetConnection
from ...._views.sheet.experiment import Trail, picture
from ...._work.experiment import Experiment
from ...._work.experiment_trials import pooled, tallies_of
from ...._work.marking.activity import Activity
from ...._work.marking.marks import worth_of
from ...._work.question import Question
from .live import AtOwnPace, Services


class Run(AtOwnPace):
    def __init__(self, room: Services, activity: Activity, part: str | None = None) -> None:
        super().__init__(room, activity, part)
        ((self._id, given),) = self.parts.items()
        self._experiment = given if isinstance(given, Experiment) else None
        self._trails: defaultdict[int, Trail] = defaultdict(Trail)

    def task_for(self, seat: str) -> Task | None:
        return super().task_for(seat) if self._experiment else None

    def step(self, to: object) -> None:
        """A number is the place of the slider whose counts are shown."""
        if self._experiment and to in range(len(self._experiment.trials)):
            self.keep_state(place=to)
        elif to in ("covered", "law"):
            self.keep_state(uncovered=to == "law")
            if to == "law" and (closed := self._to_close()):
                self.keep_state(gave_away=[*self.state().get("gave_away", ()), *closed])
                self._note_revealed()
            for link in self._links.values():
                self.room.background.submit(self._prepare, link.connection)
        self.room.redraw()

    def forward(self) -> str | None:
        """In a lesson the law may give later answers away, so Next leaves it to its own button."""
        has_law = self._experiment and self._experiment.laws and not self.state().get("uncovered")
        later = list(self.activity.parts.items())[list(self.activity.parts).index(self._id) :]
        is_spoiler = any(isinstance(it, Question) and worth_of(it) for _, it in later)
        return "law" if has_law and not (is_spoiler or self._to_close()) else None

    def backward(self) -> str | None:
        return "covered" if self.state().get("uncovered") else None

    def shown(self, *, names: bool) -> Pooled:
        experiment, place, drawn = self._experiment, self.state().get("place"), None
        counts = [self.work_of(seat).counts.get(self._id, []) for seat in self.room.seats.taken]
        together = pooled(counts)
        tallies = tallies_of(together)
        if place is None:
            place = max(tallies, key=lambda at: tallies[at].shuffles, default=0)
        for at, tally in tallies.items():
            moments = self._trails[at].moments
            if moments and moments[-1].total() > tally.trials:  # a student was removed
                del self._trails[at]
            self._trails[at].note(tally)
        if experiment:
            uncovered, trail = bool(self.state().get("uncovered")), self._trails[place]
            drawn = picture(experiment, together, place, uncovered=uncovered, trail=trail)
        slider = experiment and experiment.slider
        return {
            "kind": "run",
            "picture": drawn,
            "shufflers": sum(map(bool, counts)),
            "settings": [f"{slider.name} = {value}" for value in slider.values] if slider else [],
            "place": place,
            "hasLaw": bool(experiment and experiment.laws),
            "closes": [self.activity.outline.index(id) + 1 for id in self._to_close()],
        }

    def _to_close(self) -> list[str]:
        """A key on the projector closes its question, as if that had been revealed."""
        revealed = self._revealed() if self._in_law else {}
        return [id for id in self._in_law if id not in revealed]

    @cached_property
    def _in_law(self) -> list[str]:
        """The lesson's questions whose keys, in every variant, are among the law's figures."""
        laws = self._experiment.laws if self._experiment and self.part else []
        figures = {Fraction(it) for law in laws for it in (*law.chances.values(), law.mean) if it}

        def is_there(key: object) -> bool:  # Either of the two may have been rounded.
            return isinstance(key, Fraction) and any(
                500 * abs(key - it) < abs(it) for it in figures
            )

        questions = self.activity.questions.items()
        return [id for id, it in questions if all(is_there(each.right) for each in it.variants)]

    def _prepare(self, connection: SheetConnection) -> None:
        if self.state().get("uncovered"):
            connection.reveal()
        else:
            connection.cover(on=True)
