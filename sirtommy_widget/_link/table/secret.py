"""A student's table in a room, which plays set deals and never says which they are."""

from collections.abc import Callable, Iterable

from ..._game.game import game_of
from ..._game.history import BY_HAND, History
from ..._rules.deals import Deal
from ..._rules.rules import STANDARD, Rules
from .assignment import Assignment
from .connection import TableConnection
from .deal_actions import opened
from .protocol import Snapshot
from .settings import Settings


def secret_table(
    deals: Iterable[Deal],
    settings: Settings,
    *,
    name: str,
    records: Iterable[str] = (),
    rules: Rules = STANDARD,
    publish: Callable[[Snapshot], None],
    on_games: Callable[[list[History]], None],
) -> TableConnection:
    """It goes on from `records`, and gives `on_games` the begun games whenever they have changed.

    That call comes before the snapshot, so nothing is acknowledged if it raises.
    """
    assignment = Assignment(deals, rules)
    assignment.name = name
    for record in records:
        assignment.follow(opened(settings, record, by=BY_HAND))
    stored = assignment.begun

    def store_and_publish(snapshot: Snapshot) -> None:
        nonlocal stored
        if (begun := assignment.begun) != stored:
            on_games(begun)
            stored = begun
        publish(snapshot)

    game = game_of(assignment.next_game or [*assignment.games.values()][-1])
    return TableConnection(game, settings, assignment, publish=store_and_publish, mode="secret")
