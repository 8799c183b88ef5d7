import gc
import signal
import sys

import ifaddr
import matplotlib.pyplot
import pytest
from hypothesis import HealthCheck, settings

import sirtommy_widget as st

matplotlib.use("agg")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker("site" if item.path.name.startswith("test_site") else "browser")
        elif not any(map(item.get_closest_marker, ("long", "slow"))):
            item.add_marker("quick")


@pytest.fixture(autouse=True)
def _leave_no_language_or_figure():
    yield
    st.set_language(None)
    matplotlib.pyplot.close("all")


@pytest.fixture(autouse=True)
def _keep_rooms_on_the_loopback(monkeypatch):
    monkeypatch.setattr(ifaddr, "get_adapters", list)
    yield
    if hosting := sys.modules.get("sirtommy_widget._hosts.room.host"):
        hosting.close_all()


@pytest.fixture
def interruptible():
    """Undoes two things that lose Ctrl-C: a shell's `&`, and Hypothesis's garbage timer."""
    callbacks, gc.callbacks[:] = gc.callbacks[:], []
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)
    gc.callbacks[:] = callbacks
