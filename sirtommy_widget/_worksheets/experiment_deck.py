"""A deck that notes which of its cards a function looks at."""

import sys
from collections.abc import Iterator
from typing import Any, SupportsIndex


class WatchedDeck(tuple[Any, ...]):
    """A slice counts as looked at whole, as a hand of cards would be."""

    def __init__(self, _cards: object) -> None:
        self._places: set[int] = set()

    @property
    def places(self) -> list[int]:
        """All of them if none was noted: a deck can also be compared or joined unwatched."""
        return sorted(self._places or range(len(self)))

    def __getitem__(self, at: Any) -> Any:
        found = super().__getitem__(at)
        places = range(len(self))[at]
        self._places.update(places if isinstance(places, range) else [places])
        return found

    def __iter__(self) -> Iterator[Any]:
        return (self[place] for place in range(len(self)))

    def __contains__(self, card: object) -> bool:
        return any(each == card for each in self)

    def count(self, card: object) -> int:
        return sum(each == card for each in self)

    def index(
        self, card: object, start: SupportsIndex = 0, stop: SupportsIndex = sys.maxsize
    ) -> int:
        for place in range(len(self))[start:stop]:
            if self[place] == card:
                return place
        return super().index(card, start, stop)  # for the usual error
