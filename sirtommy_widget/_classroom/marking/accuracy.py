"""The review's accuracy for each of a class's games, worked out when it is first asked for."""

from itertools import groupby

from ..._champion.judge import Judge, has_advice
from ..._coach.mistakes import accuracy_of, weighed_moves
from ..._display.progress import progress_bar
from ..._game.record import read_record, unpack


class Accuracies:
    def __init__(self) -> None:
        self.records: list[str] = []  # those of the games that count
        self._known: dict[str, float | None] = {}

    @property
    def are_known(self) -> bool:
        return bool(self.records) and self._known.keys() >= set(self.records)

    def of(self, record: str) -> float | None:
        """Asking for one works out all, under one progress bar. An interrupt loses none."""
        if record not in self._known:
            waiting = [r for r in dict.fromkeys([record, *self.records]) if r not in self._known]
            with progress_bar(len(waiting), wanted=None, unit="class.unit") as advance:
                for _, records in groupby(sorted(waiting), key=lambda record: unpack(record).start):
                    judge = Judge()  # games on one deal often begin alike
                    for each in records:
                        self._known[each] = _accuracy(each, judge)
                        advance(1)
        return self._known[record]


def _accuracy(record: str, judge: Judge) -> float | None:
    history = read_record(record)
    if not has_advice(history.start.position):
        return None
    if not history.is_over:  # any more, and giving up could beat playing on
        return 0.0
    return accuracy_of(weighed_moves(history, judge))
