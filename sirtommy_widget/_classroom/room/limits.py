"""How much a room takes. docs/rooms.md states the same."""

import time

MOST_SEATS = 400
MOST_CONNECTIONS = 500  # Windows can watch 512
CONNECTIONS_A_SECOND = 500  # and so guesses at the code, as each connection gets one request
LONGEST_MESSAGE = 8 * 1024
MOST_ACTIONS = 20  # in one message
ACTIONS_A_SECOND = 40
BYTES_A_SECOND = 16 * 1024

_BURST_SECONDS = 3


class Allowance:
    """A token bucket."""

    def __init__(self, a_second: int) -> None:
        self._rate = a_second
        self._left = self._most = float(a_second * _BURST_SECONDS)
        self._counted = time.monotonic()

    def spend(self, amount: int = 1) -> bool:
        now = time.monotonic()
        self._left = min(self._most, self._left + (now - self._counted) * self._rate)
        self._counted = now
        if amount > self._left:
            return False
        self._left -= amount
        return True
