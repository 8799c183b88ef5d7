import textwrap
import zlib

import pytest
from hypothesis import given

import sirtommy_widget as st
from tests.support import RECORDS, games

WON = RECORDS["won"]["record"]


def signed(body):
    return f"{body}-{zlib.crc32(body.encode()):08X}-END"


@pytest.mark.parametrize("name", RECORDS)
def test_stored_version_1_records_open_whole(name):
    stored = RECORDS[name]
    game = st.Game.from_record(stored["record"])
    assert stored == {
        "record": game.record(),
        "moves": len(game.moves),
        "piles": [" ".join(map(str, pile)) for pile in game.piles],
        **{key: getattr(game, key) for key in ("deal", "status", "score", "hints", "undos")},
    }


@given(games())
def test_a_record_round_trips(game):
    again = st.Game.from_record(game.record())
    for name in ("deal", "deck", "rules", "moves", "piles", "foundations", "card"):
        assert getattr(again, name) == getattr(game, name)
    assert all(part.isalnum() and part.isascii() for part in game.record().split("-"))


@pytest.mark.parametrize(
    "pasted",
    [
        WON.lower(),
        f'\ufeff  "{WON}"\r\n',
        f"Моя партия: «{WON}», the end",
        "\n> ".join(textwrap.wrap(WON, 30)),
        " ".join(WON),
        WON.replace("-", "\u2011\u200b"),
        f"{WON} {WON}",
    ],
    ids=range(7),
)
def test_a_record_is_read_as_people_paste_it(pasted):
    assert st.Game.from_record(pasted).record() == WON


def test_no_damage_to_one_character_gives_another_game():
    for index, sign in enumerate(WON):
        for put in ("", sign * 2, "1" if sign != "1" else "2", "T" if sign != "T" else "U"):
            try:
                opened = st.Game.from_record(WON[:index] + put + WON[index + 1 :])
            except ValueError:
                continue
            assert opened.record() == WON


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("STMY2-ANYTHING", "Upgrade"),
        (WON[:-20], "cut short"),
        (WON[20:], "cut short"),
        (WON.replace("-U0-", "-U1-"), "damaged"),
        (f"{WON} {RECORDS['lost']['record']}", "2 different records"),
        ("hello", "no record"),
        (WON + " " * 70_000, "64 KB"),
        (None, "is text"),
        (signed("STMY1-4X13X4-N7-MTT-H0-U0"), "impossible game. The 5♣ is waiting"),
        (signed("STMY1-9X13X4-N7-M-H0-U0"), "impossible game. piles must"),
        (signed("STMY1-1X2X1-DACAC-M-H0-U0"), "too often"),
        (signed("STMY1-1X2X1-S2CXXXAC-M-H0-U0"), "cannot arise"),
    ],
    ids=range(12),
)
def test_a_bad_record_is_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        st.Game.from_record(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251"])
def test_a_saved_game_loads_after_an_editor_saved_it_again(tmp_path, encoding):
    path = tmp_path / "партия.txt"
    st.Game.from_record(WON).save(path)
    path.write_text("Партия\r\n" + path.read_text(), encoding=encoding)
    assert st.Game.load(str(path)).record() == WON


def test_a_failed_save_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.txt"
    st.Game(1).save(path)
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match=r"game\.txt"):
        st.Game(2).save(path)
    assert (st.Game.load(path).deal, list(tmp_path.iterdir())) == (1, [path])


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "game.txt"
    st.Game(1).save(path)
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"game\.txt"):
        st.Game(2).save(path)
    assert (st.Game.load(path).deal, list(tmp_path.iterdir())) == (1, [path])


def test_a_file_that_is_not_text_is_refused(tmp_path):
    (tmp_path / "game.png").write_bytes(
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x98\x81\xd8\xd8\xd8\xd8\xd8"
    )
    with pytest.raises(ValueError, match="not text"):
        st.Game.load(tmp_path / "game.png")
