"""A worksheet, paced. The teacher leads the class through some parts, and leaves them the rest."""

from itertools import takewhile

from ..._views.room.protocol import Cue, Passage
from ..._work.marking.activity import Activity, Kind
from ..._work.marking.book import Book
from ..._work.question import Question
from ..._work.worksheet import Figure, Table, Text, Worksheet, ids_of, notes_of


def led_parts(sheet: Worksheet) -> list[str]:
    """All its questions, experiments and lone games, except those that a note leaves out."""
    paces = {at: note.own_pace for at, note in notes_of(sheet)}
    led, is_own_pace = [], False
    for at, (id, part) in enumerate(zip(ids_of(sheet), sheet.parts, strict=True)):
        is_own_pace = paces.get(at, is_own_pace)
        if id and not is_own_pace and not (isinstance(part, Table) and part.is_set):
            led.append(id)
    return led


def begun_parts(book: Book, activity: Activity) -> dict[str, str]:
    """For each part that a lesson has come to, the name of its state. A typo's mending keeps it."""
    followed = {
        id: activity.follow(id) for id in book.states.get(activity.key, {}).get("begun", ())
    }
    return {
        part: f"{activity.key}:{id}"
        for id, (part, way) in followed.items()
        if part and not activity.waits(way)
    }


class Lesson:
    """Where a class is. Its last step, after the `led` parts, is the whole worksheet."""

    def __init__(self, book: Book, activity: Activity) -> None:
        assert activity.sheet
        self._book, self._activity, self._sheet = book, activity, activity.sheet
        state = book.states[activity.key]
        self.led = [part for id in state["led"] if (part := activity.follow(id)[0])]
        id, place = state.get("at", ("", 0))
        part = None if id is None else activity.follow(id)[0]
        if id is None:
            place = len(self.led)
        self.go_to(self.led.index(part) if part in self.led else min(place, len(self.led)))

    def go_to(self, at: int) -> None:
        self.at, self.part = at, self.led[at] if at < len(self.led) else None
        state = self._book.states[self._activity.key]
        begun = list(state.get("begun", ()))
        if self.part and self.part not in begun_parts(self._book, self._activity):
            begun.append(self.part)
        self._book.states[self._activity.key] = state | {"at": [self.part, at], "begun": begun}

    @property
    def kind(self) -> Kind:
        part = self.part and self._activity.parts[self.part]
        if not part:
            return "give"
        return "ask" if isinstance(part, Question) else "vote" if isinstance(part, Table) else "run"

    def story(self) -> list[Passage]:
        """The texts and figures that stand just before the present part."""
        if not self.part:
            return []
        before = self._sheet.parts[: ids_of(self._sheet).index(self.part)]
        own = [*takewhile(lambda it: isinstance(it, Text | Figure), reversed(before))][::-1]
        return [
            {"html": it.html} if isinstance(it, Text) else {"svg": it.svg}
            for it in own
            if isinstance(it, Text | Figure)
        ]

    def cues(self, sheet: Worksheet) -> list[Cue]:
        """The notes since the last led part. Those with `own_pace` belong to the last step."""
        places = [-1, *(ids_of(self._sheet).index(id) for id in self.led), len(sheet.parts)]
        return [
            {"html": Text(note.text).html, "minutes": note.minutes}
            for at, note in notes_of(sheet)
            if (not self.part if note.own_pace else places[self.at] < at <= places[self.at + 1])
        ]
