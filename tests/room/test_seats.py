import pytest

import sirtommy_widget as st
from sirtommy_widget._classroom.room import seats
from tests.room.people import Student, Teacher


def test_a_taken_name_takes_nothing_over_until_the_teacher_lets_that_device_in(room):
    room.play(deals=[1])
    anna = Student(room.url, "Anna Lee")
    anna.move()
    stranger, spare = Student(room.url, "lee  ANNA"), Student(room.url, "Anna Lee")
    assert (stranger.screen["stage"], "task" in stranger.screen) == ("knocking", False)
    teacher = Teacher(room)
    teacher.click("refuse", number=stranger.screen["number"])
    assert stranger.reaches("door")["says"]["key"] == "seat.turned_away"

    teacher.click("admit", number=spare.screen["number"])
    assert spare.reaches("seated")["task"]["state"]["card"] == anna.state["card"]
    anna.reaches("moved")
    assert (anna.connect()["stage"], room.students) == ("door", ["Anna Lee"])


def test_a_seat_works_in_one_tab_at_a_time(room):
    first = Student(room.url, "Anna")
    assert Student(room.url, secret=first.secret).screen["name"] == "Anna"
    first.reaches("elsewhere")


def test_a_student_picks_their_name_without_being_sent_the_roster(open_room):
    room = open_room(roster=["Anna Lee", "Anna Bell", "Bo Smith", "Семён Ёлкин"])
    student = Student(room.url)
    for typed, matches in {
        "": [],
        "a": [],
        "ann": ["Anna Lee", "Anna Bell"],
        "bo": ["Bo Smith"],
        "елк": ["Семён Ёлкин"],
    }.items():
        student.send(type="find", typed=typed)
        assert student.hear()["matches"] == matches
    assert student.join("Batman")["says"]["key"] == "seat.not_listed"
    assert student.join("smith bo")["name"] == "Bo Smith"
    student.send(type="find", typed="ann")
    assert "matches" not in student.hear()
    assert Teacher(room).look(names=True)["absent"] == ["Anna Lee", "Anna Bell", "Семён Ёлкин"]


def test_a_lock_and_the_limit_keep_out_only_newcomers(room, monkeypatch):
    anna = Student(room.url, "Anna")
    room.locked = True
    assert Student(room.url, "Bo").screen["says"]["key"] == "seat.locked"
    assert anna.connect()["stage"] == "seated"
    room.locked = False
    monkeypatch.setattr(seats, "MOST_SEATS", 1)
    assert Student(room.url, "Bo").screen["says"]["key"] == "seat.full"


def test_renaming_keeps_the_variant_and_removing_can_be_undone(room):
    twice = st.Question("Twice {n}?", lambda n: 2 * n, vary={"n": range(1, 500)})
    assert twice.for_student("Batman") != twice.for_student("Bo Smith")
    room.ask(twice)
    bo, _ = Student(room.url, "Batman"), Student(room.url, "Anna")
    bo.answer(str(twice.for_student("Batman").answer))
    with pytest.raises(ValueError, match="already has"):
        room.rename("Batman", "anna")
    room.rename("Batman", "Bo Smith")
    bo.wait(lambda screen: screen["name"] == "Bo Smith")

    room.remove("Bo Smith")
    assert "task" not in bo.reaches("removed")
    assert (room.students, room.work.answers) == (["Anna"], [])
    Teacher(room).click("bring_back", seat="1")
    bo.reaches("seated")
    assert [(each.name, each.right) for each in room.work.answers] == [("Bo Smith", True)]
