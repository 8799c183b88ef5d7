import json
import re
from fractions import Fraction

import openpyxl
import pytest

import sirtommy_widget as st
from tests.room.people import Student, Teacher, until

DEAL = 918_273_645


def class_of(room, *names):
    return [Student(room.url, name).follow(room) for name in names]


def bars(view):
    return [(bar["label"], bar["count"], bar["isRight"]) for bar in view["shown"]["bars"]]


def test_a_question_stays_covered_until_the_teacher_shows_the_spread_and_then_the_answer(room):
    room.ask(st.Question("Chance?", "37/91", nudge="NUDGE", solution="SOLUTION"))
    anna, bo, cy = class_of(room, "Anna Lee", "Bo Smith", "Cy Young")
    right, wrong, _ = anna.answer("74/182"), bo.answer("50%"), cy.answer("0,5")
    assert {**right, "typed": ""} == {**wrong, "typed": ""}
    teacher = Teacher(room)
    assert (teacher.look()["shown"]["answered"], bars(teacher.look())) == (3, [])

    assert bars(teacher.click("step", to="spread")) == [("74/182", 1, False), ("50%", 2, False)]
    assert bo.answer("74/182")["typed"] == "50%"
    assert not re.search("37/91|NUDGE|SOLUTION|Anna|Cy ", "".join(bo.heard))
    assert not re.search("37/91|SOLUTION|Anna", json.dumps([it["shown"] for it in teacher.seen]))

    assert bars(teacher.click("step", to="answer"))[0] == ("74/182", 1, True)
    bo.wait(lambda _: "SOLUTION" in bo.heard[-1])
    teacher.click("step", to="covered")
    assert bo.answer("37/91")["typed"] == "50%"
    assert [each.right for each in room.work.answers] == [True, False, False]


def test_many_predictions_go_into_ranges_that_a_wild_one_does_not_spoil(room):
    room.ask(st.Question("How many cards until an ace?"))
    guesses = [*range(3, 15), 1_000_000]
    for number, guess in enumerate(guesses):
        Student(room.url, f"Student {number}").answer(str(guess))
    room.reveal()
    ranges = [(label, count) for label, count, _ in bars(Teacher(room).look())]
    assert ranges[:2] + ranges[-1:] == [("2–3", 1), ("4–5", 2), ("1000000–1000001", 1)]
    assert sum(count for _, count in ranges) == len(guesses)


def test_a_rare_right_answer_gets_its_own_bar_once_it_is_shown(room):
    room.ask(st.Question("Cards?", 52))
    for number, typed in enumerate([*range(1, 9), *range(1, 9), 52]):
        Student(room.url, f"Student {number}").answer(str(typed))
    room.reveal()
    assert "52" not in [label for label, *_ in bars(Teacher(room).look())]
    room.reveal()
    shown = bars(Teacher(room).look())
    assert (("52", 1, True) in shown, sum(count for _, count, _ in shown)) == (True, 17)


def test_an_exact_law_stays_covered_while_a_mark_can_be_earned(room):
    ace = st.Experiment(lambda ranks: ranks[0] == 1, exact=Fraction(1, 13))
    room.give(st.Worksheet("Aces", [ace, st.Question("Guess?"), st.Question("No ace?", "12/13")]))
    (anna,) = class_of(room, "Anna")
    for typed in ("", "1/2", "12/13"):
        assert "1/13" not in "".join(anna.heard)
        anna.answer(typed, part=2)
        anna.act("experiment", part=anna.state["parts"][0], action={"do": "uncover", "value": 1})
    assert "1/13" in anna.heard[-1]


def test_the_work_has_every_experiments_counts(room):
    room.run(st.Experiment(lambda ranks: ranks[0], title="First"))
    anna, bo = class_of(room, "Anna", "Bo")
    anna.shuffle(100)
    bo.shuffle(10)
    room.give(st.Worksheet("Sheet", ["Text", st.Experiment(lambda ranks: ranks[1], title="Next")]))
    anna.follow(room).shuffle(7, part=1)
    report = str(room.work)
    assert re.findall(r"^(\d+) shuffles", report, re.MULTILINE) == ["7", "110"]


@pytest.mark.parametrize(
    "begin", [lambda room: room.ask(st.Question("Suits?", 4)), lambda room: room.play([1])]
)
def test_a_student_who_joined_and_did_nothing_is_in_the_gradebook(room, tmp_path, begin):
    begin(room)
    Student(room.url, "Cy Young")
    room.work.to_excel(tmp_path / "marks.xlsx")
    rows = openpyxl.load_workbook(tmp_path / "marks.xlsx").worksheets[0].values
    assert any("Cy Young" in row for row in rows)


def test_the_class_shuffles_into_one_picture_and_only_the_teacher_uncovers_the_law(room):
    room.run(st.Experiment(lambda ranks: ranks[0] == 1, exact=Fraction(1, 13)))
    anna, bo = class_of(room, "Anna", "Bo")
    anna.shuffle(100)
    bo.shuffle(10)
    assert bo.act("experiment", part=bo.state["parts"][0], action={"do": "uncover", "value": 1})[
        "refusal"
    ]
    own = [each.state["blocks"][0]["state"]["picture"]["cells"][0][0] for each in (anna, bo)]
    picture = Teacher(room).look()["shown"]["picture"]
    assert picture["shuffles"] == 110
    assert picture["cells"][0][0]["count"] == sum(cell["count"] for cell in own)
    assert "1/13" not in "".join(bo.heard)
    room.reveal()
    bo.wait(lambda _: "1/13" in bo.heard[-1])


def test_a_table_keeps_its_deal_secret_and_enforces_its_settings(room):
    room.play(deals=[DEAL, 2], hints=False, undo=False)
    anna, _ = class_of(room, "Anna", "Bo Smith")
    anna.move()
    for action in ("hint", "undo", "record", "peek", "restart", "new_deal"):
        assert anna.act(action)["refusal"]
    assert anna.act("set", name="hints", value=True)["refusal"]
    shown = set(re.findall(r'"(\d+[CDHS])"', "".join(anna.heard)))
    assert shown == {f"{card.rank}{card.suit}" for card in st.Game(DEAL).deck[: len(shown)]}
    while anna.state["status"] == "playing":
        anna.move()
    assert not re.search(f"{DEAL}|STMY|Smith", "".join(anna.heard))
    (game,) = room.work.finished
    assert (game.name, game.deal, game.score) == ("Anna", DEAL, anna.state["score"])
    board = Teacher(room).look(names=True)["shown"]["players"]
    assert [tuple(each["games"][0]) for each in board] == [("lost", game.score), ("playing", 0)]
    assert [each["turned"][0] for each in board] == [52, 0]


def test_a_vote_plays_the_move_with_most_votes_and_then_a_late_one_is_not_counted(room):
    game = st.Game.from_position("7 7 K K", ["9 9", "J", "Q", "8 K 10"], card="10")
    room.vote(game)
    anna, bo, cy = class_of(room, "Anna", "Bo", "Cy")
    for student, move in ((anna, "place 2"), (anna, "place 1"), (bo, "place 1"), (cy, "place 2")):
        student.vote(move)
    teacher = Teacher(room)
    covered = teacher.look()["shown"]
    assert (covered["voted"], covered["champion"]) == (3, None)
    assert {each["votes"] for each in covered["choices"]} == {None}

    teacher.click("step", to="count")
    until(lambda: teacher.seen[-1]["shown"]["champion"])
    choices = teacher.seen[-1]["shown"]["choices"]
    assert [each["votes"] for each in choices] == [0, 2, 1, 0]
    assert [each["chance"]["value"] for each in choices] == pytest.approx([0, 8 / 24, 10 / 24, 0])
    assert teacher.click("step", to="place 2")["shown"]["round"] == 0
    assert teacher.click("step", to="place 1")["shown"]["round"] > 0
    cy.send_batch({"round": 0, "move": "place 2"})
    cy.wait(lambda screen: screen["task"]["ballot"]["round"])
    assert (teacher.look()["shown"]["voted"], game.moves) == (0, ())
    assert "champion" not in "".join(cy.heard)


def test_empty_piles_do_not_split_a_vote(room):
    room.vote(st.Game(7))
    ballot = Student(room.url, "Anna").screen["task"]["ballot"]
    assert [each["move"] for each in ballot["choices"]] == ["place 0", "place 1"]


def test_the_grid_shows_who_is_stuck_where_and_the_work_joins_all_activities(room):
    room.ask(st.Question("Suits?", 4))
    anna, bo = class_of(room, "Anna", "Bo")
    anna.answer("4")
    parts = ["Text", st.Question("Ranks?", 13), st.Question("Cards?", 52), st.Game(DEAL)]
    room.give(st.Worksheet("Deck", parts))
    for student, answers in ((anna, ["12", "13"]), (bo, ["1", "2", "3"])):
        for typed in answers:
            student.follow(room).answer(typed, part=1)
    anna.answer("52", part=2)
    rows = Teacher(room).look(names=True)["shown"]["rows"]
    assert [(row["name"], [cell["state"] for cell in row["cells"]]) for row in rows] == [
        ("Anna", ["mended", "right", "blank"]),
        ("Bo", ["stuck", "blank", "blank"]),
    ]
    assert str(DEAL) not in "".join(bo.heard)
    marks = {(each.name, each.question): each.right for each in room.work.answers}
    assert marks == {("Anna", 1): True, ("Anna", 2): True, ("Anna", 3): True, ("Bo", 1): False}


def test_running_a_cell_again_goes_back_and_takes_a_corrected_answer(room, open_room):
    room.ask(st.Question("Suits?", 5))
    (anna,) = class_of(room, "Anna")
    anna.answer("4")
    room.play(deals=[1])
    anna.follow(room).move()
    again = open_room()
    again.ask(st.Question("Suits?", 4))
    assert anna.follow(again).state["blocks"][0]["typed"] == "4"
    assert (again.url, again.work.answers[0].right) == (room.url, True)
    again.play(deals=[1], hints=False)
    assert (anna.follow(again).state["at"] > 0, anna.state["coach"]) == (True, None)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda room: room.ask("Why?"), "takes an st.Question"),
        (lambda room: room.vote(7), "takes an st.Game"),
        (lambda room: room.play(deals=7), "deals"),
        (lambda room: room.play([1], hint=False), "hints"),
        (lambda room: room.play([1], hints="no"), "hints"),
        (lambda room: room.reveal(), "nothing more"),
        (lambda room: room.remove("Nobody"), "no student"),
        (lambda room: (room.close(), room.play([1])), "closed"),
    ],
)
def test_a_wrong_call_is_explained_and_sets_nothing(room, call, says):
    with pytest.raises(st.SirTommyError, match=says):
        call(room)
    assert room._room.current is None
