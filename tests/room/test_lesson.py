import json
from fractions import Fraction

import pytest

import sirtommy_widget as st
from tests.room.people import Student, Teacher


def lesson(heart="What is the chance of a heart?"):
    return st.Worksheet(
        "Hearts",
        [
            st.Note("SAY this first.", minutes=2),
            "Turn the top card.",
            st.Question("How many hearts in 20?"),
            st.Experiment(lambda ranks: ranks[0] == 1, exact=Fraction(1, 13)),
            st.Question(heart, "1/4"),
            st.Note("SAY that they are on their own.", own_pace=True),
            st.Question("How many suits?", 4),
        ],
    )


def advanced(room, times):
    for _ in range(times):
        room.reveal()


def test_next_leads_through_each_part_and_then_leaves_the_class_the_rest(room):
    anna, teacher, steps = Student(room.url, "Anna"), Teacher(room), []
    room.teach(lesson())
    assert "Turn the top card" in anna.follow(room).screen["story"][0]["html"]
    while step := teacher.desk["next"]:
        steps.append((teacher.look()["shown"]["kind"], step))
        teacher.press()
    assert steps == [
        ("ask", "spread"),
        ("ask", "part"),
        ("run", "part"),
        ("ask", "spread"),
        ("ask", "answer"),
        ("ask", "own_pace"),
    ]
    assert len(anna.follow(room).state["blocks"]) == 5
    with pytest.raises(st.SirTommyError, match="nothing more"):
        room.reveal()


def test_notes_reach_the_desk_alone(room, tmp_path):
    anna, teacher = Student(room.url, "Anna"), Teacher(room)
    room.teach(lesson())
    assert teacher.desk["cues"] == [{"html": "<p>SAY this first.</p>\n", "minutes": 2}]
    anna.follow(room)
    assert "on their own" in teacher.press("own_pace")["desk"]["cues"][0]["html"]
    anna.follow(room)
    room.close()
    assert "SAY" not in "".join(anna.heard)
    assert b"SAY" not in (tmp_path / "9B.room").read_bytes()
    assert "SAY" not in lesson().handout(tmp_path / "paper.html").read_text(encoding="utf-8")


def test_a_double_press_goes_one_step_and_back_reopens_only_an_answer_not_yet_shown(room):
    anna, teacher = Student(room.url, "Anna"), Teacher(room)
    room.teach(lesson())
    advanced(room, 3)
    stamp = teacher.desk["stamp"]
    teacher.click("next", stamp=stamp)
    assert teacher.click("next", stamp=stamp)["shown"]["step"] == "spread"
    teacher.press("back")
    assert anna.follow(room).answer("1/2")["typed"] == "1/2"
    advanced(room, 2)
    assert teacher.press("back")["shown"]["kind"] == "run"
    teacher.press()
    anna.connect()
    assert anna.answer("1/4")["typed"] == "1/2"


def test_an_answer_that_was_on_the_projector_earns_nothing_later_in_class_or_at_home(room):
    anna, bo = Student(room.url, "Anna"), Student(room.url, "Bo")
    room.teach(sheet := lesson())
    advanced(room, 3)
    anna.follow(room).answer("1/2")
    advanced(room, 3)
    assert not bo.follow(room).state["blocks"][3]["isOpen"]  # Anna's phone is asleep by now.
    lines = [sheet.hand_in(name, [None, "1/4", 4]) for name in ("Anna", "Bo")]
    book = room.gradebook.collect(lines, worksheet=sheet)
    assert [(it.name, it.typed) for it in book.answers if it.right] == [("Anna", "4"), ("Bo", "4")]


def test_a_law_on_the_projector_closes_the_questions_whose_keys_it_shows(room):
    anna, bo, teacher = Student(room.url, "Anna"), Student(room.url, "Bo"), Teacher(room)
    aces = st.Experiment(lambda ranks: ranks[0] == 1, exact=1 / 13)
    own = [st.Question("An ace?", "1/13"), st.Question("Suits?", 4)]
    own.append(st.Question("One in {n}?", lambda n: Fraction(1, n), vary={"n": [12, 13]}))
    room.teach(sheet := st.Worksheet("Aces", [aces, st.Note("Alone.", own_pace=True), *own]))
    assert teacher.look()["shown"]["closes"] == [1]
    teacher.press()
    anna.follow(room).answer("1/13", 1)
    bo.follow(room).answer("1/2", 1)
    teacher.press("back")
    teacher.click("step", to="law")
    teacher.click("step", to="covered")
    assert teacher.look()["shown"]["closes"] == []
    teacher.press()
    bo.hear()
    assert [it["isOpen"] for it in bo.follow(room).state["blocks"][1:]] == [False, True, True]
    book = room.gradebook.collect(sheet.hand_in("Bo", ["1/13", 4, None]), worksheet=sheet)
    assert [(it.name, it.question) for it in book.answers if it.right] == [("Anna", 1), ("Bo", 2)]


def test_an_answer_that_was_not_read_stays_off_the_projector_and_waits_in_the_file(room, open_room):
    anna, bo, teacher = Student(room.url, "Anna"), Student(room.url, "Bo"), Teacher(room)
    room.ask(st.Question("Suits?", 4))
    anna.follow(room).answer("4 suits")
    bo.follow(room).answer("4")
    bo.answer("oops")
    room.reveal()
    assert [(it["label"], it["count"]) for it in teacher.look()["shown"]["bars"]] == [("4", 1)]
    room.reveal()
    anna.wait(lambda _: anna.state["blocks"][0]["says"]["key"] == "sheet.was_doubtful")
    room.close()
    book = open_room().gradebook
    assert [(it.typed, it.right) for it in book.answers] == [("4 suits", None), ("4", True)]
    book.mark("Anna", "Suits?", question=1, points=1)
    assert list(book.to_frame()["Suits?"]) == [1, 1]


def test_a_mended_typo_and_a_restart_keep_the_place_and_the_answers(room, open_room):
    anna = Student(room.url, "Anna")
    room.teach(lesson("What is the chance of a haert?"))
    advanced(room, 3)
    anna.follow(room).answer("25%")
    room.reveal()
    room.teach(lesson())
    room.close()
    shown = Teacher(open_room()).look()["shown"]
    assert (shown["step"], shown["answered"], "a heart" in shown["html"]) == ("spread", 1, True)


def test_questions_in_one_wording_and_a_russian_lesson_keep_their_own_answers(room):
    anna = Student(room.url, "Anna")
    room.teach(
        st.Worksheet("Two", ["Ace", st.Question("Chance?", 1), "Two", st.Question("Chance?", 2)])
    )
    for typed in "12":
        anna.follow(room).answer(typed)
        advanced(room, 3)
    assert [it.right for it in room.work.answers] == [True, True]
    room.teach(st.worksheet(1, language="ru"))
    anna.follow(room).answer("7")
    Teacher(room).press("own_pace")
    assert anna.follow(room).state["blocks"][1]["typed"] == "7"


def test_the_desk_shows_the_commonest_wrong_answer_and_who_is_stuck(room):
    room.give(lesson())
    for name, tries in {"Al": ["9"], "Bo": ["1/2"], "Cy": ["3", "2", "0.5"], "Di": ["1/4"]}.items():
        student = Student(room.url, name)
        for typed in tries:
            student.answer(typed, 3)
    assert Teacher(room).desk["troubles"] == [
        {"question": 2, "typed": "1/2", "names": ["Bo"], "stuck": ["Cy"]},
        {"question": 2, "typed": "9", "names": ["Al"], "stuck": []},
    ]


def test_a_pause_reaches_the_phones_and_next_ends_it(room):
    anna, teacher = Student(room.url, "Anna"), Teacher(room)
    room.teach(lesson())
    teacher.click("pause", on=True)
    assert anna.hear()["isPaused"]
    teacher.press()
    assert not anna.hear()["isPaused"]
    assert "Anna" not in json.dumps([it | {"desk": None} for it in teacher.seen])


@pytest.mark.parametrize("wrong", [{"minutes": 0}, {"minutes": "3"}, {"own_pace": "yes"}])
def test_a_note_names_what_is_wrong_with_it(wrong):
    with pytest.raises(st.SirTommyError, match=next(iter(wrong))):
        st.Note("Say it.", **wrong)


def test_the_class_sees_a_written_answer_only_if_the_teacher_picks_it(room):
    anna, teacher = Student(room.url, "Anna"), Teacher(room)
    room.teach(st.Worksheet("Why", [st.Question("Why?", written=True)]))
    anna.follow(room).answer("Because I am Anna.")
    assert (teacher.desk["next"], teacher.look()["shown"]["answered"]) == ("own_pace", 1)
    assert "Because" not in json.dumps(teacher.click("step", to="spread"))
