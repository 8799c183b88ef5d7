"""One student's rule bench: the two rules, their runs, and a game that is being watched."""

from collections.abc import Mapping
from itertools import product

from ..._core.cards import code
from ..._core.deals import Layout, dealt_deck, random_deal
from ..._core.errors import BadInput, whole_number
from ..._core.picture import layout_svg
from ..._core.position import first_build
from ..._core.rules import DRAW, PLACE, STANDARD
from ..._core.statistics import mcnemar, wilson
from ..._core.words import Message
from ..._work.experiment_trials import Counted
from ..._work.rule_bench import RULES, SIZES, SWITCHES, RuleBench, decided, place_of, switches_of
from ..connection import message_data
from .experiment import ExperimentPart
from .protocol import BenchBlock, BenchRun, Watched

_FIRST_RULES = 0b0100, 0b0110
_BY_LUCK = 0.05  # A split that a fair coin gives more often than this proves nothing.


class BenchPart(ExperimentPart):
    def __init__(self, bench: RuleBench, counts: object) -> None:
        super().__init__(bench, counts)
        self._rules = list(_FIRST_RULES)
        self.setting: str | None = None  # the rules as the work keeps them, once they are changed
        self._watched: tuple[int, Layout, list[Message]] | None = None

    def restore(self, setting: str | None) -> None:
        for rules in map(list, product(RULES, RULES)):
            if setting == str(rules):
                self._rules, self.setting = rules, setting

    def act(self, action: Mapping[str, object]) -> None:
        verb, value = action.get("do"), action.get("value")
        if verb == "switch":
            switch = whole_number("switch", value, 0, 2 * len(SWITCHES) - 1)
            side, at = divmod(switch, len(SWITCHES))
            self._rules[side] ^= 1 << at
            self.setting, self._watched = str(self._rules), None
            self._stop()
        elif verb == "run":
            size = whole_number("size", value, 0, len(SIZES) - 1)
            self.place, self._watched = self._place(size), None
            self._tallies.pop(self.place, None)
            self._trails.pop(self.place, None)
            self.pending = SIZES[size]
            self.advance()
        elif verb == "watch":
            layout = Layout.face_down(dealt_deck(random_deal(), STANDARD), STANDARD)
            self._watched = whole_number("rule", value, 0, 1), layout.after(DRAW), []
        elif verb == "step" and self._watched:
            side, layout, _ = self._watched
            if layout.card:
                self._watched = side, *played(self._rules[side], layout)
        else:
            raise BadInput("lab.refused")

    def block(self) -> BenchBlock:
        tallies = (self._tallies.get(self._place(size), Counted()) for size in range(len(SIZES)))
        return {
            "kind": "bench",
            "switches": len(SWITCHES),
            "rules": list(map(switches_of, self._rules)),
            "sizes": list(SIZES),
            "runs": [run_of(tally) if tally.shuffles else None for tally in tallies],
            "isBusy": self.pending > 0,
            "watched": self._watched_data(),
        }

    def _place(self, size: int) -> int:
        return place_of(self._rules[0], self._rules[1], size)

    def _watched_data(self) -> Watched | None:
        if not self._watched:
            return None
        side, layout, said = self._watched
        return {
            "side": side,
            "svg": layout_svg(layout, None),
            "says": list(map(message_data, said)),
            "isOver": layout.card is None,
        }


def played(rule: int, layout: Layout) -> tuple[Layout, list[Message]]:
    """Play the waiting card, send up all that fits, and turn the next card."""
    assert layout.card
    card, before = code(layout.card), layout.position
    if before.fits(before.card):
        said = [Message("rule_bench.went_up", card=card)]
    else:
        pile, switch = decided(rule, before)
        key = "rule_bench.by_switch" if switch else "rule_bench.by_lot"
        said = [Message(key, card=card, pile=pile, switch=switch or 0)]
        layout = layout.after(PLACE[pile])
    while move := first_build(layout.position):
        layout = layout.after(move)
    if layout.stock:
        return layout.after(DRAW), said
    score = layout.position.score
    key = "rule_bench.game_won" if score == STANDARD.cards else "rule_bench.game_lost"
    return layout, [*said, Message(key, score=score, cards=STANDARD.cards)]


def run_of(tally: Counted) -> BenchRun:
    only = [tally.seen[True, False], tally.seen[False, True]]
    wins = [tally.seen[True, True] + own for own in only]
    is_clear = only[0] != only[1] and mcnemar(*only) < _BY_LUCK
    return {
        "deals": tally.shuffles,
        "wins": wins,
        "intervals": [wilson(own, tally.shuffles) for own in wins],
        "only": only,
        "better": only.index(max(only)) if is_clear else None,
    }
