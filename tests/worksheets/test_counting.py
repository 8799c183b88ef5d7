import json

import pytest

import sirtommy_widget as st
from sirtommy_widget._core.game import game_of
from sirtommy_widget._work.counting import cells_of
from sirtommy_widget._work.plain_data import from_data, to_data
from sirtommy_widget._work.worksheet import ids_of, without_answers
from tests.room.conftest import _close_without_waiting_for_phones, open_room, room  # noqa: F401
from tests.room.people import Student as Phone
from tests.room.people import Teacher
from tests.widget.test_sheet import Student

FIRST, BOARD, SECOND = range(3)


def lesson(**options):
    ending = st.puzzle(1, **{"hidden": 2, **options})
    return st.Worksheet("Count", [ending, ending.board(), ending])


def line_to(game, status):
    """The moves to such an end, if there are any."""
    if game.status != "playing":
        return [] if game.status == status else None
    for move in game.legal_moves:
        after = game.copy()
        after.push(move)
        if (rest := line_to(after, status)) is not None:
            return [move, *rest]
    return None


def play(act, connection, part, cell, aim="won"):
    """Open a cell, and play it to that end if it has one."""
    act("cell", part=part, cell=cell)
    played = connection()._running.cells[part]
    table, seq = played.table.connection, 0
    while (game := game_of(table.session.history)).status == "playing":
        move = (line_to(game, aim) or game.legal_moves)[0]
        seq += 1
        action = {"seq": seq, "epoch": table.receipt["epoch"], "type": "move", "move": str(move)}
        act("table", part=played.key, batch={"client": "inner", "actions": [action]})
    return played.cell


def fill(student, cells, aim="won"):
    for cell in cells:
        play(student.ask, lambda: student.connection, student.state["parts"][BOARD], cell, aim)
    return student.block(BOARD)


def key_of(sheet, name="Anna Lee"):
    variant = sheet.questions[BOARD].for_student(name)
    return cells_of(variant, variant.answer)


def test_a_move_is_answered_by_a_tap_on_its_own_pile_or_foundation():
    game = st.Game.from_position("6", ["K", "9"], card="7")
    asked = st.Question("Which?", "build", choices=["Pile 1", "build", "Pile 0"], game=game)
    other = st.Question("How many?", 1, choices=[0, 1], game=game)
    student = Student(st.Worksheet("Moves", [asked, other, st.puzzle(1)]))
    second, foundation, first = (spot[0] for spot in student.block(0)["targets"])
    assert foundation < first < second
    assert ">Pile 0<" in student.block(0)["position"]
    assert student.block(1)["targets"] == []
    assert all(student.block(2)["targets"])


def test_the_choice_before_a_board_gives_nothing_away_and_the_one_after_is_marked():
    sheet, best = lesson(), st.puzzle(1, hidden=2).best.pile
    student = Student(sheet)
    first = student.answer(FIRST, best)
    assert (first["mark"], first["solution"], first["offersSolution"]) == ("noted", None, False)
    assert student.answer(SECOND, best)["mark"] == "right"
    answers = st.collect(student.state["line"], worksheet=sheet).answers
    assert [it.points for it in answers] == [None, 1]


@pytest.mark.long
@pytest.mark.parametrize("vary", [False, True])
def test_a_board_played_out_gives_the_chances_and_is_marked_as_one_try(vary):
    sheet = lesson(vary=vary)
    student = Student(sheet)
    assert fill(student, [0, 1, 2])["mark"] is None
    assert st.collect(student.state["line"], worksheet=sheet).answers[0].points == 0
    student = Student(from_data(json.loads(json.dumps(to_data(sheet)))), copies=[student.copy])
    while (block := fill(student, [None]))["mark"] is None:
        pass
    own = st.puzzle(sheet.questions[SECOND].for_student("Anna Lee").values["seed"], hidden=2)
    assert block["board"]["grid"]["chances"] == list(map(str, own.chances.values()))
    assert block["mark"] == "right"
    (answer,) = st.collect(student.state["line"], worksheet=sheet).answers
    assert (answer.points, answer.tries, answer.first_right) == (1, 1, True)


@pytest.mark.long
def test_losing_an_order_that_can_be_won_fills_nothing_and_offers_another_try():
    sheet = lesson(hidden=3)
    student, key = Student(sheet), key_of(sheet)
    for cell in (at for at, sign in enumerate(key.signs) if sign == "✓"):
        board = fill(student, [cell], aim="lost")["board"]
        if board["played"]["mayRetry"]:
            break
    assert board["played"]["says"]["key"] == "counting.missed"
    assert board["grid"]["columns"][cell // 6][cell % 6] is None
    assert fill(student, [cell])["board"]["grid"]["columns"][cell // 6][cell % 6] is True


def test_cells_that_contradict_the_truth_earn_nothing_and_cannot_be_typed():
    sheet = lesson()
    true = key_of(sheet).text
    for text, points in (true, 1), (true.replace("✓", "✗", 1), 0), (true.replace("✗", "✓", 1), 0):
        line = sheet.hand_in("Anna Lee", [None, text, None])
        assert st.collect(line, worksheet=sheet).answers[0].points == points
    student = Student(sheet)
    student.answer(BOARD, true)
    assert not student.connection.work.answers


@pytest.mark.long
def test_a_board_in_a_copy_with_no_answers_is_marked_by_the_teachers_copy():
    sheet = lesson()
    assert ids_of(without_answers(sheet)) == ids_of(sheet)
    student = Student(without_answers(sheet))
    assert fill(student, range(8))["mark"] == "noted"
    assert st.collect(student.state["line"], worksheet=sheet).answers[0].right


def test_one_loss_to_a_deadlock_fills_its_column_and_names_the_cards():
    ending = st.puzzle(5, hidden=3)
    student = Student(st.Worksheet("Count", [ending, ending.board()]))
    board = fill(student, [8])["board"]
    assert board["grid"]["chances"] == [None, "0", None, None]
    assert board["played"]["says"]["params"]["what"]["key"] == "cause.knot"
    assert fill(student, [5])["board"]["grid"]["columns"][0] == [None] * 5 + [False]


def test_a_full_boards_cells_can_be_played_again_and_change_nothing():
    student = Student(lesson())
    assert fill(student, range(8))["mark"] == "right"
    line = student.state["line"]
    assert fill(student, [3], aim="lost")["board"]["played"]["cell"] == 3
    assert student.state["line"] == line


def test_a_position_is_drawn_in_the_worksheets_language():
    blocks = Student(st.worksheet(3, language="ru")).state["blocks"]
    assert all(">Стопка 0<" in it["position"] for it in blocks if it.get("position"))
    assert any(it.get("position") for it in blocks)


def test_only_an_ending_has_a_board():
    with pytest.raises(st.SirTommyError, match="hidden=2"):
        st.puzzle(1).board()


def test_on_paper_a_board_is_empty_and_the_key_has_its_cells(tmp_path):
    sheet = lesson()
    page = sheet.handout(tmp_path / "paper.html").read_text(encoding="utf-8")
    copy, key = page.split('<section class="key"')
    assert "<th>Pile 3</th>" in copy
    assert f"Pile 0: {key_of(sheet).columns[0]}" in key


@pytest.mark.long
def test_a_class_shares_one_unmarked_board_between_two_votes(room, tmp_path):  # noqa: F811
    sheet, best, teacher = lesson(), st.puzzle(1, hidden=2).best.pile, Teacher(room)
    phones = [Phone(room.url, name) for name in ("Anna", "Bo")]
    room.teach(sheet)
    for phone in phones:
        phone.follow(room).answer((best + 1) % 4)
    teacher.press()
    assert teacher.look()["shown"]["answer"] is None
    teacher.press()
    dealt = []
    for phone in phones * 4:
        seat = room._room.seats.called(phone.follow(room).screen["name"])
        link = room._room.current._links[seat]
        dealt.append(play(phone.act, lambda it=link: it.connection, phone.state["parts"][0], None))
    assert sorted(dealt) == list(range(8))
    assert teacher.look()["shown"]["board"]["chances"] == list(map(str, key_of(sheet).chances))
    teacher.press()
    for phone in phones:
        phone.follow(room).answer(best)
    shown = teacher.press()["shown"]
    assert (shown["earlier"][(best + 1) % 4]["count"], shown["bars"][best]["count"]) == (2, 2)
    teacher.press()
    teacher.press()
    block = phones[0].follow(room).state["blocks"][BOARD]
    assert block["board"]["grid"]["chances"] == list(map(str, key_of(sheet).chances))
    assert block["isAnswered"]
    assert "blank" not in [it["state"] for it in teacher.look()["shown"]["rows"][0]["cells"]]
    assert "Nobody answered" not in str(room.work)
    assert "✗✗" not in room.gradebook.feedback(tmp_path)[0].read_text("utf-8")
    room.gradebook.collect(sheet.hand_in("Cy", [None, key_of(sheet).text, None]), worksheet=sheet)
    assert [room.work._marks.score(name)[:2] for name in ("Anna", "Cy")] == [(1, 1), (0, 1)]
