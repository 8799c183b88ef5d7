import pytest

import sirtommy_widget as st
from sirtommy_widget._hosts.room import seats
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
    assert ("task" in anna.connect(), room.students) == (False, ["Anna Lee"])


def test_a_student_who_tapped_the_wrong_name_frees_it_and_takes_their_own(open_room):
    room = open_room(roster=["Anna Lee", "Anna Bell"])
    room.play(deals=[1])
    student = Student(room.url, "Anna Bell")
    assert student.send(type="leave")["stage"] == "door"
    assert student.join("Anna Lee")["name"] == "Anna Lee"
    assert Student(room.url, "Anna Bell").screen["stage"] == "seated"
    assert room.students == ["Anna Lee", "Anna Bell"]


def test_work_moves_to_another_name_only_if_the_teacher_agrees(room):
    room.ask(st.Question("Suits?", 4))
    student, teacher = Student(room.url, "Anna"), Teacher(room)
    student.answer("4")
    student.send(type="leave")
    teacher.click("refuse", number=student.join("Bo")["number"])
    assert (student.join("Anna")["stage"], room.students) == ("seated", ["Anna"])
    student.send(type="leave")
    teacher.click("admit", number=student.join("Bo")["number"])
    assert student.hear()["name"] == "Bo"
    assert [(each.name, each.right) for each in room.work.answers] == [("Bo", True)]


def test_two_students_who_took_each_others_names_can_swap_back(room):
    room.ask(st.Question("Suits?", 4))
    anna, bo, teacher = Student(room.url, "Bo"), Student(room.url, "Anna"), Teacher(room)
    anna.send(type="leave")
    teacher.click("admit", number=anna.join("Anna")["number"])
    assert (anna.hear()["name"], bo.hear()["stage"]) == ("Anna", "moved")
    assert Student(room.url, "Bo").screen["stage"] == "seated"
    assert room.students == ["Anna", "Bo"]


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
        assert student.send(type="find", typed=typed)["matches"] == matches
    assert student.join("Batman")["says"]["key"] == "seat.not_listed"
    assert student.join("smith bo")["name"] == "Bo Smith"
    student.send(type="find", typed="ann")
    assert "matches" not in student.hear()
    assert Teacher(room).desk["absent"] == ["Anna Lee", "Anna Bell", "Семён Ёлкин"]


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
