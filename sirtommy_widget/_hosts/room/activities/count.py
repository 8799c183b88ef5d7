"""One counting board for the class. Its cells are shared out, and carry no marks."""

from collections import Counter
from dataclasses import replace

from ...._core.words import current_language
from ...._views.room.protocol import Asked
from ...._views.sheet.connection import SheetConnection
from ...._views.sheet.counting import grid_of
from ...._work.counting import OPEN, Cells, cells_of
from ...._work.marking.activity import Activity
from ...._work.work import Try, Work
from .ask import Ask
from .live import Live, Services


def asked(room: Services, activity: Activity, part: str | None = None) -> Live:
    """Students who each have an ending of their own cannot share a board."""
    question = activity.questions[part or activity.outline[0]]
    is_shared = question.variants[0].is_board and len(question.variants) == 1
    return (Count if is_shared else Ask)(room, activity, part)


class Count(Ask):
    """The cells are kept with the activity's state, and so never reach a student's answers."""

    def __init__(self, room: Services, activity: Activity, part: str | None = None) -> None:
        super().__init__(room, activity, part)
        self._dealt = Counter[int]()  # Only the second thread deals.
        self._cells = cells_of(self._example, self.state().get("cells"))

    def forward(self) -> str | None:
        """Next fills in whatever the class has left."""
        is_left = OPEN in self._shown_cells().signs and self._example.right is not None
        return "answer" if is_left else None

    def backward(self) -> str | None:
        return None

    def shown(self, *, names: bool) -> Asked:
        return super().shown(names=names) | {
            "board": grid_of(self._shown_cells(), current_language()),
        }

    def work_of(self, seat: str) -> Work:
        work = replace(self._own(seat), answers={}, shown={})
        own = self.state(seat).get("cells")
        return work.with_try(self._id, Try(own, None, "en")) if own else work

    def _shown_cells(self) -> Cells:
        is_out = self.state().get("step") == "answer"
        return cells_of(self._example, self._example.right) if is_out else self._cells

    def _keep(self, seat: str, work: Work) -> None:
        if tries := work.answers.get(self._id):
            for cell, sign in enumerate(cells_of(self._example, tries.last.text).signs):
                if sign != OPEN:
                    self._cells = self._cells.with_sign(cell, sign)
            self.keep_state(seat, cells=tries.last.text)
            self.keep_state(cells=self._cells.text)
            self._note_shared()

    def _note_revealed(self) -> None:
        self._note_shared()

    def _note_shared(self) -> None:
        """The gradebook then holds this board against nobody."""
        states = self.room.book.states
        state = states.get(self.key, {})
        states[self.key] = state | {"shared": sorted({*state.get("shared", ()), self._id})}

    def _deal(self, own: Cells) -> int:
        """An empty cell that the fewest have had. Once the board is full, cells repeat."""
        signs = self._cells.signs
        cell = min(
            range(len(signs)),
            key=lambda it: (own.signs[it] != OPEN, signs[it] != OPEN, self._dealt[it]),
        )
        self._dealt[cell] += 1
        return cell

    def _prepare(self, connection: SheetConnection) -> None:
        connection.deal_cell = self._deal
        super()._prepare(connection)
