"""Everyone shuffles, and the projector adds up their counts."""

from collections import defaultdict

from ...._base.errors import BadInput
from ...._link.room.protocol import Pooled, Task
from ...._link.sheet.connection import SheetConnection
from ...._link.sheet.experiment_picture import Trail, picture
from ...._worksheets.experiment import Experiment
from ...._worksheets.experiment_counts import pooled, tallies_of
from ..seats import Seat
from .activity import Surroundings
from .sheets import OnSheets


class Run(OnSheets):
    kind = "run"

    def __init__(self, room: Surroundings, experiment: Experiment) -> None:
        super().__init__(room, experiment)
        self._experiment = None if self.needs_cell else experiment
        self._trails: defaultdict[int, Trail] = defaultdict(Trail)

    def task_for(self, seat: Seat) -> Task | None:
        return super().task_for(seat) if self._experiment else None

    def step(self, to: object) -> None:
        """A number is the place of the slider whose counts are shown."""
        if self._experiment and to in range(len(self._experiment.trials)):
            self.keep_state(place=to)
        elif to in ("covered", "law"):
            self.keep_state(uncovered=to == "law")
            for desk in self._desks.values():
                self.room.thinker.submit(self._prepare, desk.connection)
        self.room.redraw(self, None)

    def reveal(self) -> None:
        if not (self._experiment and self._experiment.laws) or self.state.get("uncovered"):
            raise BadInput("room.nothing_to_reveal")
        self.step("law")

    def shown(self, *, names: bool) -> Pooled:
        experiment, place, drawn = self._experiment, self.state.get("place"), None
        counts = [self.sheet_work(seat)["counts"].get("0", []) for seat in self.room.seats.taken]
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
            uncovered, trail = bool(self.state.get("uncovered")), self._trails[place]
            drawn = picture(experiment, together, place, uncovered=uncovered, trail=trail)
        slider = experiment and experiment.slider
        return {
            "kind": "run",
            "picture": drawn,
            "shufflers": sum(map(bool, counts)),
            "settings": [f"{slider.name} = {value}" for value in slider.values] if slider else [],
            "place": place,
            "hasLaw": bool(experiment and experiment.laws),
        }

    def _prepare(self, connection: SheetConnection) -> None:
        if self.state.get("uncovered"):
            connection.reveal()
        else:
            connection.cover(on=True)
