"""The room that a teacher holds."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

from ..._core.deals import Deal
from ..._core.errors import BadInput, WrongType, quoted
from ..._core.files import as_path
from ..._core.game import Game, store_of
from ..._core.record import read_record
from ..._core.report import in_a_notebook
from ..._core.rules import STANDARD, Rules, checked_rules
from ..._core.words import say
from ..._views.table.settings import Assignment, check_settings
from ..._work.experiment import Experiment
from ..._work.question import Question
from ..._work.worksheet import Table, Worksheet

if TYPE_CHECKING:
    from ..._work.marking.activity import Kind
    from ..._work.marking.classwork import Classwork
    from ..._work.marking.gradebook import Gradebook

_TABLE_SETTINGS = ("hints", "undo", "auto_draw", "auto_build", "odds", "chance_bar", "deadlines")


class Room:
    """A live class. Students join from their phones, and your notebook shows how they are doing.

    Making it shows the link and its QR code. Each activity is then one call, which sets what is on
    the students' screens, shows the desk, and returns at once. Running a cell again goes back
    to that activity with all its work, even after the kernel has been restarted.

    Args:
        path: The room's file, such as "9B.room". It is made if it is not there.
        roster: The students' names, or a file of them, as for `collect`. Only they can join.
            The file remembers it, and [] removes it.
        host: The address to listen on. By default it is this computer's on the local network.
        port: The port. By default the room picks a free one, and keeps it.
        url: The address at which a proxy passes on to the room, such as "https://example.org/9b".

    >>> with st.Room("9B.room", roster=["Anna Lee", "Bo Smith"]) as room:
    ...     room.play(deals=[1, 2], hints=False)
    Students join at http://...
    >>> room.work.missing
    ['Anna Lee', 'Bo Smith']
    """

    def __init__(
        self,
        path: str | PathLike[str],
        *,
        roster: Iterable[str] | str | PathLike[str] | None = None,
        host: str | None = None,
        port: int | None = None,
        url: str | None = None,
    ) -> None:
        if sys.platform == "emscripten" or "google.colab" in sys.modules:
            raise BadInput("opening.not_here")
        # A browser's Python has no Tornado, so these wait until here.
        from ..._work.marking.gradebook import roster_of
        from .address import checked_wishes
        from .host import hosted

        file, wishes = as_path(path).resolve(), checked_wishes(host, port, url)
        listed = roster_of(roster)
        self._host = hosted(file, wishes)
        self._room = self._host.room
        self._shown_after: object = self  # no cell yet
        if listed is not None:
            self._host.change(self._room.change, lambda book: book.students.use_roster(listed))
        if not self._display():
            print(say("opening.join_at", url=self.url), flush=True)

    @property
    def url(self) -> str:
        """The link for the students. It stays the same for this file, on this network."""
        return self._host.link.url

    @property
    def students(self) -> list[str]:
        """The names of those who have joined, in that order."""
        return self._host.call(lambda: [*map(self._room.seats.name, self._room.seats.taken)])

    @property
    def locked(self) -> bool:
        """Whether newcomers are kept out. It can be set. Those who have a seat can still return."""
        return bool(self._room.fact("locked"))

    @locked.setter
    def locked(self, locked: bool) -> None:
        if not isinstance(locked, bool):
            raise WrongType("settings.switch", name="locked", value=quoted(locked))
        self._host.change(self._room.keep, "locked", locked)

    @property
    def work(self) -> "Classwork":
        """All the answers, counts and games so far, as `collect` returns them."""
        from ..._work.marking.classwork import Classwork

        if self._host.has_failed:  # It may remember work that it could not store.
            self._host.check_open()
        book = self._host.call(self._room.book.read)
        return Classwork(self.gradebook, lambda: book)

    @property
    def gradebook(self) -> "Gradebook":
        """The class's gradebook, which is this room's file."""
        from ..._work.marking.gradebook import gradebook_at

        return gradebook_at(self._host.path)

    def ask(self, question: Question) -> None:
        """Put one question to the class. Nobody learns what is right until you show it.

        Args:
            question: A `Question`.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> room.ask(st.Question("What is the chance of a heart?", answer="1/4"))
        """
        self._begin("ask", Worksheet("", [_checked("ask", question, Question)]))

    def run(self, experiment: Experiment) -> None:
        """Have everyone shuffle. The view adds up the class's counts in one picture.

        Args:
            experiment: An `Experiment`.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> room.run(st.Experiment(lambda ranks: ranks.index(1) + 1, title="Cards to an ace"))
        """
        self._begin("run", Worksheet("", [_checked("run", experiment, Experiment)]))

    def play(self, deals: Iterable[Deal], *, rules: Rules = STANDARD, **settings: object) -> None:
        """Give everyone a table with the same deals. The view shows how far each has got.

        Args:
            deals: Up to 20 deal numbers. The students never see them.
            rules: The size of the game.
            settings: `hints`, `undo`, `auto_draw`, `auto_build`, `odds`, `chance_bar` and
                `deadlines`, as for `SirTommy`.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> room.play(deals=[1, 2], hints=False, undo=False)
        """
        for name in settings.keys() - _TABLE_SETTINGS:
            raise WrongType("settings.unknown", name=name, choices=list(_TABLE_SETTINGS))
        check_settings(settings)
        assignment = Assignment(deals, checked_rules(rules))
        plain = {name: it if isinstance(it, str) else bool(it) for name, it in settings.items()}
        table = Table(tuple(assignment.games.values()), plain, is_set=True)
        self._begin("play", Worksheet("", [table]))

    def vote(self, game: Game) -> None:
        """Play one game together, each move by a vote. The champion's view follows each count.

        Args:
            game: The `Game` to go on from. The room plays a copy of it.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> room.vote(st.Game(7))
        """
        history = store_of(_checked("vote", game, Game)).history
        start = replace(read_record(game.record()), is_random=history.is_random)
        self._begin("vote", Worksheet("", [Table((start,))]))

    def give(self, worksheet: Worksheet) -> None:
        """Have everyone do a worksheet at their own pace. The view shows who is stuck where.

        Args:
            worksheet: A `Worksheet`.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> room.give(st.worksheet(1))
        """
        self._begin("give", _checked("give", worksheet, Worksheet))

    def teach(self, worksheet: Worksheet) -> None:
        """Lead the class through a worksheet part by part, and then leave them the rest of it.

        Every part is led, except those after a `Note` with `own_pace=True`.

        Args:
            worksheet: A `Worksheet`.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> room.teach(st.worksheet(1))
        """
        self._begin("give", _checked("teach", worksheet, Worksheet), is_paced=True)

    def reveal(self) -> None:
        """Press Next from code, as a script with no notebook must.

        A question shows the spread, and then the answer. An experiment shows its exact law. A vote
        is counted, and then its move is played. A lesson then goes to its next part.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> room.vote(st.Game(7))
        >>> room.reveal()
        """

        def press() -> None:
            self._room.shows_link = False
            self._room.next()

        self._host.change(press)

    def rename(self, name: str, new_name: str) -> None:
        """Correct a student's name. Their work stays theirs.

        Args:
            name: The name as it is in `students`.
            new_name: What it should be.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> if "Batman" in room.students:
        ...     room.rename("Batman", "Bo Smith")
        """
        self._host.change(lambda: self._room.rename(self._seat(name), new_name))

    def remove(self, name: str) -> None:
        """Take a student out of the room and out of `work`. The lobby can bring them back.

        Args:
            name: The name as it is in `students`.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> if "Batman" in room.students:
        ...     room.remove("Batman")
        """
        self._host.change(lambda: self._room.set_removed(self._seat(name), removed=True))

    def close(self) -> None:
        """End the lesson. The file keeps everything, and `work` can still be read.

        >>> st.Room("9B.room").close()
        Students join at http://...
        """
        self._host.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        if self._room.ended:
            return str(self._room.ended)
        return say("opening.as_text", name=self._host.path.stem, count=len(self.students))

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._widget()._repr_mimebundle_(**options)

    def _begin(self, kind: "Kind", sheet: Worksheet, *, is_paced: bool = False) -> None:
        self._host.change(partial(self._room.begin, kind, sheet, is_paced=is_paced))
        self._display()

    def _seat(self, name: object) -> str:
        if not (seat := self._room.seats.called(str(name))):
            raise BadInput("opening.no_student", name=quoted(name))
        return seat

    def _display(self) -> bool:
        """The desk shows once in each cell that makes a call. A script has none."""
        if not in_a_notebook():
            return False
        from IPython.core.getipython import get_ipython
        from IPython.display import display

        cell_before = getattr(get_ipython(), "last_execution_result", None)
        if self._shown_after is not cell_before:
            self._shown_after = cell_before
            display(self._widget())
        return True

    def _widget(self) -> Any:
        from ..notebook import RoomWidget
        from .view import DeskConnection

        if not self._host.widget or self._host.widget.comm is None:
            self._host.widget = RoomWidget(partial(DeskConnection, self._host), self)
        return self._host.widget


def _checked(call: str, value: Any, kind: type) -> Any:
    if not isinstance(value, kind):
        raise WrongType("opening.takes", call=call, kind=kind.__name__, value=quoted(value))
    return value
