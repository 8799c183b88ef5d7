"""The room's event loops, which go on while a cell runs, and the thread that writes its file."""

import asyncio
import inspect
import json
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Thread
from typing import Any

from ..._core.errors import SirTommyError
from ..._work.marking.store import Key, Store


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


class Saver:
    """After one failure it stores nothing more, and lets no more news out."""

    def __init__(self, store: Store, on_failure: Callable[[], None]) -> None:
        self.failure: SirTommyError | None = None
        self._store, self._on_failure = store, on_failure
        self._writer = ThreadPoolExecutor(1, "sirtommy-room-file")
        self._changes: dict[Key, str] = {}
        self._news: list[Callable[[], None]] = []
        self._saving: asyncio.Task[None] | None = None

    def put(self, kind: str, name: str, value: object) -> None:
        if not self.failure:
            self._changes[kind, name] = json.dumps(value)
            self._saving = self._saving or asyncio.create_task(self._save())

    def then(self, tell: Callable[[], None]) -> None:
        """Make this call once all that has been put is on the disk. Calls keep their order."""
        if self._saving:
            self._news.append(tell)
        elif not self.failure:
            tell()

    async def settled(self) -> None:
        """Wait until all that has been put is on the disk, or has failed to get there."""
        if saving := self._saving:
            done = asyncio.get_running_loop().create_future()
            self.then(lambda: done.set_result(None))
            await asyncio.wait([done, saving], return_when=asyncio.FIRST_COMPLETED)

    async def close(self) -> None:
        while self._saving:
            await self._saving
        self.failure = self.failure or SirTommyError("room.closed")
        self._writer.shutdown()
        self._store.close()

    async def _save(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._changes or self._news:
                changes, news, self._changes, self._news = self._changes, self._news, {}, []
                if changes:
                    await loop.run_in_executor(self._writer, self._store.write, changes)
                for tell in news:
                    tell()
        except SirTommyError as error:
            self.failure = error
            self._on_failure()
        finally:
            self._saving = None
