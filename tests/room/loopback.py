"""Keeps every room that a test or an example opens on the loopback, and closes it afterwards."""

import sys

import ifaddr
import pytest


@pytest.fixture(autouse=True)
def rooms_on_the_loopback(monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", list)
    yield
    if hosting := sys.modules.get("sirtommy_widget._classroom.room.host"):
        hosting.close_all()
