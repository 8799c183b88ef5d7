"""Event loops on threads of their own, so that a class plays on while a cell runs."""

import asyncio
import inspect
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Any


class LoopThread:
    def __init__(self, name: str) -> None:
        self.loop = asyncio.SelectorEventLoop()  # Tornado needs this kind, on Windows too
        self._thread = Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def submit(self, function: Callable[..., object], *arguments: object) -> Future[Any]:
        """Call a function on this thread, and await what it returns if that can be awaited."""

        async def call() -> object:
            result = function(*arguments)
            return await result if inspect.isawaitable(result) else result

        return asyncio.run_coroutine_threadsafe(call(), self.loop)

    def stop(self) -> None:
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join(1)  # a teacher's experiment may never return

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self.loop) as runner:  # it cancels what is left
            asyncio.set_event_loop(runner.get_loop())
            self.loop.run_forever()
