import pytest

import sirtommy_widget as st
from sirtommy_widget._hosts.room import host


@pytest.fixture(autouse=True)
def _close_without_waiting_for_phones(monkeypatch):
    monkeypatch.setattr(host, "_FAREWELL_SECONDS", 0)
    yield
    host.close_all()


@pytest.fixture
def open_room(tmp_path):
    return lambda **options: st.Room(tmp_path / "9B.room", **{"host": "127.0.0.1", **options})


@pytest.fixture
def room(open_room):
    return open_room()
