import pytest

import sirtommy_widget as st


@pytest.fixture
def open_room(tmp_path):
    return lambda **options: st.Room(tmp_path / "9B.room", **{"host": "127.0.0.1", **options})


@pytest.fixture
def room(open_room):
    return open_room()
