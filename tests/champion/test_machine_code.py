"""Machine code on disk. A small function stands in for the champion, which compiles for long."""

import importlib.util
import sys

import pytest

from sirtommy_widget._simulation.compiler.jit import jit_parts, keep_on_disk, load_or_compile

WHOLE = "def whole(x):\n    return part(x) + 1\n"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """As a new kernel would. It gives the answer, and whether the code came from the disk."""
    (tmp_path / "kept.py").write_text(WHOLE)

    def started(part="def part(x): return x * FACTOR", factor=2):
        spec = importlib.util.spec_from_file_location("kept", tmp_path / "kept.py")
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "kept", module)
        spec.loader.exec_module(module)
        elsewhere = {"FACTOR": factor, "__name__": "kept"}
        exec(part, elsewhere)
        module.part = elsewhere["part"]
        parts = jit_parts(module.whole)
        keep_on_disk(parts)
        load_or_compile(parts[0], lambda: parts[0](0))
        return parts[0](10), bool(parts[0].stats.cache_hits)

    return started


@pytest.mark.long
def test_it_is_loaded_again_unless_a_part_or_a_constant_in_another_file_has_changed(start):
    assert [start(), start()] == [(21, False), (21, True)]
    assert start(factor=3) == (31, False)
    assert start(part="def part(x): return x + FACTOR") == (13, False)
    assert start() == (21, True)


@pytest.mark.parametrize("kind", ["nbi", "nbc"])
def test_a_damaged_file_is_replaced(start, tmp_path, kind):
    start()
    (file,) = tmp_path.rglob(f"*.{kind}")
    file.write_bytes(file.read_bytes()[:40])
    assert [start(), start()] == [(21, False), (21, True)]


def test_a_disk_that_takes_nothing_costs_only_time(start, monkeypatch):
    def refuse(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr("os.replace", refuse)
    assert [start(), start()] == [(21, False), (21, False)]
