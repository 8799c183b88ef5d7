"""What crosses between Python and the browser, for every kind of widget.

Each kind adds a protocol module of its own. `python -m tools.typescript` makes the TypeScript from
them all, and a test fails when the two disagree. Only plain annotations belong in them.
"""

from typing import TypeAlias, TypedDict

Card: TypeAlias = str  # The rank's number, then the suit's letter: "12H".
Param: TypeAlias = "str | int | Message | list[Param]"


class Message(TypedDict):
    """Something to say, as a catalogue key, so that each view words it in its own language."""

    key: str
    params: dict[str, Param]


class Rules(TypedDict):
    piles: int
    ranks: int
    suits: int


class Refusal(TypedDict):
    client: str
    seq: int
    says: Message


class Receipt(TypedDict):
    """What Python has made of the actions so far."""

    epoch: int  # Counts the changes that outdate an action.
    acknowledged: dict[str, int]  # The last action that was taken from each client.
    refusal: Refusal | None


class Numbered(TypedDict):
    """What the browser's queue adds to each action."""

    seq: int
    epoch: int  # That of the snapshot which the player saw.
