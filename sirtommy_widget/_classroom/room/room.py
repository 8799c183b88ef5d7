"""The room that a teacher holds."""

import sys
from collections.abc import Iterable
from functools import partial
from importlib import import_module
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

from ..._base.errors import BadInput, WrongType, quoted
from ..._base.files import as_path
from ..._base.words import say
from ..._display.progress import in_a_notebook
from ..._game.game import Game
from ..._link.table.arguments import check_settings
from ..._link.table.assignment import Assignment
from ..._rules.deals import Deal
from ..._rules.rules import STANDARD, Rules, checked_rules
from ..._worksheets.experiment import Experiment
from ..._worksheets.question import Question
from ..._worksheets.worksheet import Worksheet

if TYPE_CHECKING:
    from ..marking.classwork import Classwork
    from .seats import Seat

_TABLE_SETTINGS = ("hints", "undo", "auto_draw", "auto_build", "odds", "chance_bar", "deadlines")


class Room:
    """A live class. Students join from their phones, and your notebook shows how they are doing.

    Making it shows the link and its QR code. Each activity is then one call, which sets what is on
    the students' screens, shows its live view, and returns at once. Running a cell again goes back
    to that activity with all its work, even after the kernel has been restarted.

    Args:
        path: The room's file, such as "9B.room". It is made if it is not there.
        roster: The students' names, or a file of them, as for `collect`. Only they can join.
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
        from ..marking.collect import roster_of
        from .address import checked_wishes
        from .host import hosted

        file, wishes = as_path(path).resolve(), checked_wishes(host, port, url)
        listed = None if roster is None else roster_of(roster)
        self._host = hosted(file, wishes)
        self._lesson = self._host.lesson
        self._host.change(self._lesson.use_roster, listed)
        if not self._display(None):
            print(say("opening.join_at", url=self.url), flush=True)

    @property
    def url(self) -> str:
        """The link for the students. It stays the same for this file, on this network."""
        return self._host.link.url

    @property
    def students(self) -> list[str]:
        """The names of those who have joined, in that order."""
        return self._host.call(lambda: [seat.name for seat in self._lesson.seats.taken])

    @property
    def locked(self) -> bool:
        """Whether newcomers are kept out. It can be set. Those who have a seat can still return."""
        return bool(self._lesson.fact("locked"))

    @locked.setter
    def locked(self, locked: bool) -> None:
        if not isinstance(locked, bool):
            raise WrongType("settings.switch", name="locked", value=quoted(locked))
        self._host.change(self._lesson.keep, "locked", locked)

    @property
    def work(self) -> "Classwork":
        """All the answers, counts and games so far, as `collect` returns them."""
        from .classwork import classwork

        return classwork(self._host)

    def ask(self, question: Question) -> None:
        """Put one question to the class. Nobody learns what is right until you show it.

        Args:
            question: A `Question`.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> room.ask(st.Question("What is the chance of a heart?", answer="1/4"))
        """
        self._begin("ask", _checked("ask", question, Question))

    def run(self, experiment: Experiment) -> None:
        """Have everyone shuffle. The view adds up the class's counts in one picture.

        Args:
            experiment: An `Experiment`.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> room.run(st.Experiment(lambda ranks: ranks.index(1) + 1, title="Cards to an ace"))
        """
        self._begin("run", _checked("run", experiment, Experiment))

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
        self._begin("play", list(assignment.games), assignment.rules, plain)

    def vote(self, game: Game) -> None:
        """Play one game together, each move by a vote. The champion's view follows each count.

        Args:
            game: The `Game` to go on from. The room plays a copy of it.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> room.vote(st.Game(7))
        """
        self._begin("vote", _checked("vote", game, Game).record())

    def give(self, worksheet: Worksheet) -> None:
        """Have everyone do a worksheet at their own pace. The view shows who is stuck where.

        Args:
            worksheet: A `Worksheet`.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> room.give(st.worksheet(1))
        """
        self._begin("give", _checked("give", worksheet, Worksheet))

    def reveal(self) -> None:
        """Press the view's main button from code, as a script with no notebook must.

        A question shows the spread, and then the answer. An experiment shows its exact law. A vote
        is counted, and then its move is played.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> room.vote(st.Game(7))
        >>> room.reveal()
        """
        self._host.change(self._lesson.reveal)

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
        self._host.change(lambda: self._lesson.rename(self._seat(name), new_name))

    def remove(self, name: str) -> None:
        """Take a student out of the room and out of `work`. The lobby can bring them back.

        Args:
            name: The name as it is in `students`.

        >>> room = st.Room("9B.room")
        Students join at http://...
        >>> if "Batman" in room.students:
        ...     room.remove("Batman")
        """
        self._host.change(lambda: self._lesson.set_removed(self._seat(name), removed=True))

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
        if self._lesson.ended:
            return str(self._lesson.ended)
        return say("opening.as_text", name=self._host.path.stem, count=len(self.students))

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self._widget(None)._repr_mimebundle_(**options)

    def _begin(self, kind: str, *arguments: object) -> None:
        from .activities.kinds import KINDS

        self._display(self._host.change(self._lesson.begin, KINDS[kind], *arguments).id)

    def _seat(self, name: object) -> "Seat":
        if not (seat := self._lesson.seats.called(str(name))):
            raise BadInput("opening.no_student", name=quoted(name))
        return seat

    def _display(self, activity: str | None) -> bool:
        """A view shows wherever its call stands in the cell. A script has none."""
        if is_notebook := in_a_notebook():
            import_module("IPython.display").display(self._widget(activity))
        return is_notebook

    def _widget(self, activity: str | None) -> Any:
        from .view import ViewConnection

        widgets = self._host.widgets
        if activity not in widgets or widgets[activity].comm is None:
            kind = import_module("sirtommy_widget._widget.room").RoomWidget
            widgets[activity] = kind(partial(ViewConnection, self._host, activity), self)
        return widgets[activity]


def _checked(call: str, value: Any, kind: type) -> Any:
    if not isinstance(value, kind):
        raise WrongType("opening.takes", call=call, kind=kind.__name__, value=quoted(value))
    return value
