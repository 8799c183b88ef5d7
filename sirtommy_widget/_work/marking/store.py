"""A locked SQLite file of JSON entries. docs/records.md specifies it."""

import json
import sqlite3
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from ..._core.errors import BadInput, SirTommyError

VERSION = 2
APPLICATION = int.from_bytes(b"STMY")

Key: TypeAlias = tuple[str, str]  # a kind of entry, and a name among that kind
Entries: TypeAlias = defaultdict[str, dict[str, Any]]

_TABLE = "CREATE TABLE entries (kind TEXT, name TEXT, json TEXT, PRIMARY KEY (kind, name))"
_PUT = "INSERT INTO entries VALUES {} ON CONFLICT (kind, name) DO UPDATE SET json = excluded.json"
_ROWS_AT_ONCE = 300  # An older SQLite takes 999 values in a statement.


class Stamp(NamedTuple):
    """It changes when a file is written to or replaced."""

    inode: int
    size: int
    time: int


class Store:
    """Holds the file's lock until it is closed, or until the process ends.

    It keeps no write-ahead log, so the one file has all that was written, even after a crash.
    If another program deletes or replaces the file, the next write puts it back whole.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with ExitStack() as held:
                held.enter_context(_locked(path))
                self._texts = self._open()
                held.callback(lambda: self._db.close())  # it may be another connection by then
                self.version = self._pragma("user_version")
                self._held = held.pop_all()
        except (sqlite3.Error, OSError) as error:
            raise BadInput(_key_for(error), path=str(path), cause=str(error)) from None

    def entries(self) -> Entries:
        entries: Entries = defaultdict(dict)
        for (kind, name), text in self._texts.items():
            entries[kind][name] = json.loads(text)
        return entries

    def upgrade(self, texts: Mapping[Key, str]) -> None:
        """Replace all the entries of an earlier version, or none."""
        try:
            self._commit(texts, "DELETE FROM entries", f"PRAGMA user_version = {VERSION}")
        except sqlite3.Error as error:
            raise BadInput("opening.unusable", path=str(self.path), cause=str(error)) from None
        self._texts = dict(texts)

    def write(self, texts: Mapping[Key, str]) -> None:
        """All of them or none."""
        try:
            self._reclaim()
            self._commit(texts)
            self._texts |= texts
            self._reclaim()
        except (sqlite3.Error, OSError) as error:
            raise SirTommyError("room.unsaved", path=str(self.path), cause=str(error)) from None

    def close(self) -> None:
        with self._held, suppress(sqlite3.Error, OSError, SirTommyError):  # its folder may be gone
            self._reclaim()

    def _open(self) -> dict[Key, str]:
        self._db = db = sqlite3.connect(
            self.path, timeout=0, isolation_level=None, check_same_thread=False
        )
        try:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            is_new = not (self._pragma("page_count") or self.path.stat().st_size)
            if not is_new and self._pragma("application_id") != APPLICATION:
                raise BadInput("opening.not_a_room", path=str(self.path))
            if self._pragma("user_version") > VERSION:
                raise BadInput("opening.newer", path=str(self.path))
            db.execute("PRAGMA synchronous = FULL")
            with db:
                db.execute("BEGIN EXCLUSIVE")
                if is_new:
                    db.execute(f"PRAGMA application_id = {APPLICATION}")
                    db.execute(f"PRAGMA user_version = {VERSION}")
                    db.execute(_TABLE)
            self._stamp = stamp_of(self.path)
            rows = db.execute("SELECT kind, name, json FROM entries ORDER BY rowid")
            return {(kind, name): text for kind, name, text in rows}
        except BaseException:
            db.close()
            raise

    def _commit(self, texts: Mapping[Key, str], *first: str) -> None:
        with self._db:
            for statement in ("BEGIN", *first):
                self._db.execute(statement)
            # Each statement waits its turn for the GIL, so one for each row would hold up a room.
            rows = iter(texts.items())
            while some := list(islice(rows, _ROWS_AT_ONCE)):
                values = [value for key, text in some for value in (*key, text)]
                self._db.execute(_PUT.format(", ".join(["(?, ?, ?)"] * len(some))), values)
        stamp = stamp_of(self.path)
        if stamp and self._stamp and stamp.inode == self._stamp.inode:
            self._stamp = stamp

    def _reclaim(self) -> None:
        """Make sure that the path leads to all the entries. Any other file there is moved aside."""
        if stamp_of(self.path) == self._stamp:
            return
        self._db.close()
        if self.path.exists():
            with suppress(sqlite3.Error, BadInput):
                if self._open() == self._texts:
                    return
            self._db.close()
            names = (self.path.with_stem(f"{self.path.stem}-replaced-{n}") for n in count(1))
            self.path.rename(next(name for name in names if not name.exists()))
        self._open()
        self._commit(self._texts)

    def _pragma(self, name: str) -> int:
        return int(self._db.execute(f"PRAGMA {name}").fetchone()[0])


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """On Linux and macOS, SQLite loses its own lock when this process so much as reads the file.

    This one is on a file beside it, since macOS would not let one file have both.
    """
    if sys.platform == "win32" or sys.platform == "emscripten":
        yield
    else:
        import fcntl

        lock = path.with_name(f".{path.name}-lock")
        with lock.open("a") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            try:
                yield
            finally:
                lock.unlink(missing_ok=True)


def stamp_of(path: Path) -> Stamp | None:
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    return Stamp(found.st_ino, found.st_size, found.st_mtime_ns)


def _key_for(error: Exception) -> str:
    if isinstance(error, OSError):
        return "opening.in_use" if isinstance(error, BlockingIOError) else "opening.unusable"
    return {
        "SQLITE_BUSY": "opening.in_use",
        "SQLITE_NOTADB": "opening.not_a_room",
        "SQLITE_CORRUPT": "opening.damaged",
    }.get(getattr(error, "sqlite_errorname", "SQLITE_CORRUPT"), "opening.unusable")
