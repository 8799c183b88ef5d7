"""Whatever the parsers are given, they return a result or one of our own clear errors."""

import contextlib
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as hs

import sirtommy_widget as st
from sirtommy_widget._core.errors import SirTommyError
from tests.support import RECORDS

WORDS = [
    *'A23456789TJQKCDHSXТВДК♣♥ ,;:#-"\n\t',
    "10",
    "pysol:",
    "ms",
    "STMY1-",
    "-END",
    "Name",
    "²",
]
near_misses = hs.lists(hs.sampled_from(WORDS), max_size=12).map("".join)
scalars = hs.one_of(
    near_misses, hs.text(), hs.integers(), hs.floats(), hs.none(), hs.binary(), hs.booleans()
)
anything = hs.recursive(scalars, lambda inner: hs.lists(inner, max_size=5), max_leaves=8)


@hs.composite
def forged_records(draw):
    """A stored record, changed and then given a right checksum, so that it gets past that."""
    body = draw(hs.sampled_from([stored["record"] for stored in RECORDS.values()])).rsplit("-", 2)[
        0
    ]
    at, cut = draw(hs.integers(0, len(body))), draw(hs.integers(0, 4))
    body = body[:at] + draw(hs.text("0123456789ACDHKMNPSTUX-", max_size=4)) + body[at + cut :]
    return f"{body}-{zlib.crc32(body.encode()):08X}-END"


@settings(max_examples=600)
@given(anything)
@pytest.mark.long
def test_cards_decks_deals_and_moves(value):
    for parse in (
        st.Card.parse,
        st.Game,
        st.Game.starting_with,
        st.Game.from_record,
        st.Game(1).push,
        st.Game(1).position.fits,
        lambda value: st.Game(deck=value, rules=st.Rules(1, 2, 1)),
        lambda value: st.Game.from_position(foundations=value),
        lambda value: st.Game.from_position(piles=value),
        lambda value: st.Game.from_position(card=value),
    ):
        with contextlib.suppress(SirTommyError):
            assert repr(parse(value))


@settings(max_examples=1500)
@given(forged_records())
@pytest.mark.long
def test_records(record):
    with contextlib.suppress(SirTommyError):
        game = st.Game.from_record(record)
        assert st.Game.from_record(game.record()).position == game.position


@settings(max_examples=300)
@given(hs.lists(hs.one_of(near_misses, forged_records(), hs.sampled_from(",;\t\n")), max_size=9))
@pytest.mark.long
def test_a_classs_text(parts):
    with contextlib.suppress(SirTommyError):
        work = st.collect("\n" + "".join(parts))
        assert work.finished or work.unfinished or work.problems
