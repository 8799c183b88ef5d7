"""The room's SQLite file. docs/records.md specifies it."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from ..._base.errors import BadInput, SirTommyError

VERSION = 1
APPLICATION = int.from_bytes(b"STMY")

Key: TypeAlias = tuple[str, str]  # a kind of entry, and a name among that kind
Entries: TypeAlias = defaultdict[str, dict[str, Any]]

_TABLE = "CREATE TABLE entries (kind TEXT, name TEXT, json TEXT, PRIMARY KEY (kind, name))"
_PUT = "INSERT INTO entries VALUES (?, ?, ?) ON CONFLICT (kind, name) DO UPDATE SET json = ?"


class Store:
    """Holds the file's lock until it is closed, or until the process ends.

    It keeps no write-ahead log, so the one file has all that was written, even after a crash.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._db = sqlite3.connect(
                path, timeout=0, isolation_level=None, check_same_thread=False
            )
        except sqlite3.Error as error:
            raise self._explained(error) from None
        try:
            self.entries = self._opened()
        except BaseException as error:
            self._db.close()
            if isinstance(error, sqlite3.Error | json.JSONDecodeError):
                raise self._explained(error) from None
            raise

    def write(self, texts: Mapping[Key, str]) -> None:
        """All of them or none."""
        try:
            with self._db:
                self._db.execute("BEGIN")
                self._db.executemany(_PUT, [(*key, text, text) for key, text in texts.items()])
        except sqlite3.Error as error:
            raise SirTommyError("room.unsaved", path=str(self.path), cause=str(error)) from None

    def close(self) -> None:
        self._db.close()

    def _opened(self) -> Entries:
        db = self._db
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
        entries: Entries = defaultdict(dict)
        for kind, name, text in db.execute("SELECT kind, name, json FROM entries ORDER BY rowid"):
            entries[kind][name] = json.loads(text)
        return entries

    def _pragma(self, name: str) -> int:
        return int(self._db.execute(f"PRAGMA {name}").fetchone()[0])

    def _explained(self, error: Exception) -> BadInput:
        key = {
            "SQLITE_BUSY": "opening.in_use",
            "SQLITE_NOTADB": "opening.not_a_room",
            "SQLITE_CORRUPT": "opening.damaged",
        }.get(getattr(error, "sqlite_errorname", "SQLITE_CORRUPT"), "opening.unusable")
        return BadInput(key, path=str(self.path), cause=str(error))
