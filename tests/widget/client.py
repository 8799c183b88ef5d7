import itertools
import json
import re

from tests.support import ROOT

BUNDLED = json.loads((ROOT / "js/src/text-sections.json").read_text("utf-8"))

_names = itertools.count()


def wordable(state):
    """The front end has only some sections of the catalogues, and shows other keys raw."""
    teachers = BUNDLED["teacher"] if state.get("kind") in ("gradebook", "room") else []
    sections = re.findall(r'"key": "(\w+)\.', json.dumps(state))
    assert set(sections) <= {*BUNDLED["sections"], *teachers}
    return state


class Client:
    """Speaks to a table as one browser page does."""

    def __init__(self, table):
        self.table, self.name, self.seq = table, f"client-{next(_names)}", 0

    @property
    def state(self):
        return wordable(self.table._state)

    @property
    def refusal(self):
        return self.state["refusal"] and self.state["refusal"]["says"]["key"]

    def batch(self, *actions):
        """A text is a move; a dict is any other action."""
        numbered = []
        for action in actions:
            self.seq += 1
            action = {"type": "move", "move": action} if isinstance(action, str) else action
            numbered.append({"seq": self.seq, "epoch": self.state["epoch"], **action})
        return {"client": self.name, "actions": numbered}

    def deliver(self, batch):
        self.table.set_state({"_actions": batch})

    def play(self, *actions):
        self.deliver(self.batch(*actions))

    def ask(self, kind, **arguments):
        self.play({"type": kind, **arguments})

    def play_out(self, strategy):
        """Make a strategy's moves by hand to the end."""
        game = self.table.game
        self.table.auto_draw = self.table.auto_build = False
        for move in game.copy().finish(strategy).moves[len(game.moves) :]:
            self.play(str(move))


class Page(Client):
    """The same with no widget: give `shown.append` to a connection, and set `connection`."""

    def __init__(self):
        super().__init__(None)
        self.shown, self.connection = [], None

    @property
    def state(self):
        return wordable(self.shown[-1])

    def deliver(self, batch):
        self.connection.receive(batch)
