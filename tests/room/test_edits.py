"""What each edit of a worksheet means, in a room, in a gradebook, in `collect` and on the site."""

import json
import random
from collections import Counter

import pytest

import sirtommy_widget as st
from tests.classroom.test_pages import QUIZ, Tab, student
from tests.room.people import Student, Teacher

SUITS, RANKS, ACES = ("How many suits?", 4), ("How many ranks are there?", 13), ("Cards?", 52)
ASKED = [SUITS, RANKS, ACES]
TYPED = ["4", "12", "52"]
MARKED = {"4": (1, True), "12": (2, False), "52": (3, True)}


def sheet(asked=ASKED, title="Deck", text="Count."):
    return st.Worksheet(title, [st.Question(*each) for each in asked] + [text])


def marks(work):
    return {it.typed: (it.question, it.right) for it in work.answers}


class InARoom:
    """Each of these has Anna answer the first copy, and then takes the teacher's edit."""

    has_earlier_copy = True

    def __init__(self, open_room, _path):
        self.room = open_room()
        self.room.give(sheet())
        self.anna = Student(self.room.url, "Anna")
        for part, typed in enumerate(TYPED):
            self.anna.answer(typed, part)

    def edit(self, *arguments, **keywords):
        self.room.give(sheet(*arguments, **keywords))

    @property
    def work(self):
        return self.room.gradebook

    def offers(self):
        return [it["says"]["key"] for it in Teacher(self.room).desk["offers"]]

    def decide(self, same):
        teacher = Teacher(self.room)
        teacher.click("decide", offer=teacher.desk["offers"][0]["id"], same=same)


class InCollect:
    has_earlier_copy = False

    def __init__(self, _open_room, _path):
        self.line = sheet().hand_in("Anna", TYPED)

    def edit(self, *arguments, **keywords):
        self.shown = st.collect(self.line, worksheet=sheet(*arguments, **keywords))
        self.work = self.shown.gradebook

    def offers(self):
        said = {
            "answers stay": "assumed",
            "wait until": "open",
            "has lost": "gone",
            "apart": "apart",
        }
        return [f"offer.{key}" for words, key in said.items() if words in repr(self.shown)]

    def decide(self, same):
        """Run the code that the report gives."""
        calls = repr(self.shown).split("work.gradebook.")[1:]
        eval("book." + calls[not same].split(").")[0] + ")", {"book": self.work})


class InAGradebook(InCollect):
    has_earlier_copy = True

    def __init__(self, open_room, path):
        super().__init__(open_room, path)
        self.path = path
        st.Gradebook(path).collect(self.line, worksheet=sheet())

    def edit(self, *arguments, **keywords):
        st.Gradebook(self.path).collect(self.line, worksheet=sheet(*arguments, **keywords))
        self.shown = self.work = st.Gradebook(self.path)

    def decide(self, same):
        calls = repr(self.shown).split(" book.")[1:]
        eval("book." + calls[not same].split(").")[0] + ")", {"book": self.work})


class OnTheSite:
    has_earlier_copy = False

    def __init__(self, _open_room, _path):
        self.tab = Tab()
        self.line = student(self.links()[0], "Anna", *TYPED)["line"]

    def links(self, asked=ASKED, title="Deck", text=""):
        questions = [{"text": words, "answer": str(key)} for words, key in asked]
        return self.tab.set_work(QUIZ | {"title": title, "text": text, "questions": questions})

    def edit(self, *arguments, **keywords):
        self.link = self.links(*arguments, **keywords)[1]
        self.mark()

    def mark(self):
        self.shown = self.tab.mark(self.link, self.line)
        self.work = self.tab.book

    def offers(self):
        return InCollect.offers(self)

    def decide(self, same):
        self.tab.send(type="decide", offer=self.shown["offers"][0]["id"], same=same)
        self.mark()  # The decision outlasts marking again.


@pytest.fixture(params=[InARoom, InCollect, InAGradebook, OnTheSite])
def teacher(request, open_room, tmp_path):
    return request.param(open_room, tmp_path / "9B.room")


def test_other_prose_changes_nothing_and_a_corrected_key_marks_again(teacher):
    teacher.edit([SUITS, (RANKS[0], 12), ACES], text="Count them.")
    assert (marks(teacher.work), teacher.offers()) == (MARKED | {"12": (2, True)}, [])


def test_answers_follow_their_questions_and_one_that_is_removed_can_come_back(teacher):
    teacher.edit([ACES, ("Jokers?", 0), SUITS, RANKS])
    assert marks(teacher.work) == {"52": (1, True), "4": (3, True), "12": (4, False)}
    assert "2/3" in repr(teacher.work)  # The added question was not asked.
    teacher.edit([RANKS, ACES])
    assert (marks(teacher.work), teacher.offers()) == ({"12": (1, False), "52": (2, True)}, [])
    teacher.edit()
    assert marks(teacher.work) == MARKED


def test_a_question_reworded_with_its_key_keeps_its_answers_if_the_earlier_copy_shows_that(teacher):
    teacher.edit([("How many suits has a deck?", 4), RANKS, ACES])
    if teacher.has_earlier_copy:
        assert (marks(teacher.work), teacher.offers()) == (MARKED, ["offer.assumed"])
    else:
        assert (marks(teacher.work), teacher.offers()) == (
            MARKED | {"4": (1, None)},
            ["offer.open"],
        )
    teacher.decide(same=False)
    assert (marks(teacher.work).keys(), teacher.offers()) == ({"12", "52"}, [])


def test_a_question_reworded_with_another_key_waits_for_one_decision(teacher):
    teacher.edit([SUITS, ("How many face cards?", 12), ACES])
    assert (marks(teacher.work), teacher.offers()) == (MARKED | {"12": (2, None)}, ["offer.open"])
    teacher.decide(same=True)
    assert (marks(teacher.work), teacher.offers()) == (MARKED | {"12": (2, True)}, [])


def test_a_question_that_is_moved_and_reworded_is_not_dropped_in_silence(teacher):
    teacher.edit([RANKS, ACES, ("How many suites?", 4)])
    assert (marks(teacher.work).get("4", (3, None)), len(teacher.offers())) == ((3, None), 1)
    teacher.decide(same=True)
    assert marks(teacher.work)["4"] == (3, True)


def test_a_new_title_is_new_work_until_the_teacher_joins_the_two(teacher):
    teacher.edit(title="The deck")
    assert "The deck" not in {it.worksheet for it in teacher.work.answers}
    assert teacher.offers() == ["offer.apart"]
    teacher.decide(same=True)
    assert ({it.worksheet for it in teacher.work.answers}, marks(teacher.work)) == (
        {"The deck"},
        MARKED,
    )
    assert (teacher.offers(), teacher.work.problems) == ([], [])


def test_a_known_title_with_other_questions_replaces_nothing(teacher):
    teacher.edit([("Kings?", 4.5), ("Twelve?", 12), ("Reds?", 26)])
    assert marks(teacher.work) == (MARKED if teacher.has_earlier_copy else {})
    assert teacher.offers() == ["offer.apart"]


def test_an_id_carries_answers_through_any_rewording_and_any_order_of_buttons():
    def made(title, text, choices, values):
        which = st.Question(text, "King", choices=choices, id="which")
        twice = st.Question("Twice {n}?", lambda n: 2 * n, vary={"n": values}, id="twice")
        return st.Worksheet(title, [which, twice], id="deck")

    old = made("Dek", "Which?", ["Ace", "King"], range(10, 20))
    right = old.questions[1].for_student("Bo").answer
    line = old.hand_in("Bo", ["King", right])
    wider = made("Deck", "Which card?", ["King", "Ace"], range(5, 40))
    assert [it.right for it in st.collect(line, worksheet=wider).answers] == [True, True]
    other = made("Deck", "Which?", ["Ace", "King"], range(30, 40))
    assert [it.right for it in st.collect(line, worksheet=other).answers] == [True, None]


def test_questions_with_one_wording_are_told_apart_by_what_stands_before_them():
    red, ace = (
        ["A red card.", st.Question("Chance?", "1/2")],
        ["An ace.", st.Question("Chance?", "1/13")],
    )
    line = st.Worksheet("Two", red + ace).hand_in("Bo", ["1/2", "1/13"])
    swapped = st.collect(line, worksheet=st.Worksheet("Two", ace + red))
    assert marks(swapped) == {"1/13": (1, True), "1/2": (2, True)}


def test_a_mended_question_keeps_the_phones_answers_and_takes_one_that_was_on_its_way(room):
    room.give(sheet())
    anna = Student(room.url, "Anna")
    anna.answer("4")
    ranks = anna.state["parts"][1]
    room.give(sheet([ACES, SUITS]))
    assert anna.act("answer", part=ranks, given="13", language="en")["refusal"]
    room.give(sheet())
    room.give(sheet([("How many suits?!", 4), ("How many ranks are here?", 13), ACES]))
    blocks = anna.act("answer", part=ranks, given="13", language="en")["blocks"]
    assert [it["mark"] for it in blocks[:3]] == ["right", "right", None]


def test_a_revealed_question_with_another_key_is_new_and_covered(room):
    room.ask(st.Question("Heart now?", "1/4"))
    anna = Student(room.url, "Anna")
    anna.answer("1/4")
    room.reveal(), room.reveal()
    room.ask(st.Question("Heart now?", "12/51", solution="SECOND"))
    assert anna.follow(room).answer("1/2")["mark"] == "noted"
    assert "SECOND" not in "".join(anna.heard)
    assert marks(room.work) == {"1/4": (1, True), "1/2": (2, False)}
    assert InARoom.offers(type("Own", (), {"room": room})) == ["offer.apart"]


def test_a_test_stays_one_when_the_gradebook_gets_its_key_and_never_erases_that(room):
    test = st.Worksheet("Deck", [st.Question(text) for text, _ in ASKED])
    room.give(test)
    anna = Student(room.url, "Anna")
    anna.answer("5")
    room.gradebook.collect([], worksheet=sheet())
    assert anna.answer("4")["mark"] == "noted"
    room.give(test)
    assert (anna.answer("12", 1)["mark"], marks(room.work)) == (
        "noted",
        {"4": (1, True), "12": (2, False)},
    )


def test_a_worksheets_words_with_another_key_are_another_question(room):
    room.give(sheet())
    anna = Student(room.url, "Anna")
    anna.answer("4")
    room.ask(st.Question(SUITS[0], 3))
    anna.follow(room).answer("3")
    assert marks(room.work) == {"4": (1, True), "3": (4, True)}


def test_a_mark_lapses_when_the_student_changes_that_answer(room):
    room.give(sheet())
    anna = Student(room.url, "Anna")
    anna.answer("5")
    room.gradebook.mark("Anna", "Deck", question=1, points=0, comment="No.")
    anna.answer("4")
    assert [(it.points, it.comment) for it in room.work.answers] == [(1, "")]


def test_a_reworded_lone_question_is_new_until_it_is_said_to_correct_the_last(room):
    room.ask(st.Question("How many siuts?", 4))
    anna = Student(room.url, "Anna")
    anna.answer("4")
    room.ask(st.Question("How many suits?", 4))
    assert anna.follow(room).state["blocks"][0]["typed"] is None
    room.gradebook.same_worksheet("How many siuts?", "How many suits?")
    assert anna.hear()["task"]["state"]["blocks"][0]["typed"] == "4"
    assert [it.worksheet for it in room.work.answers] == ["How many suits?"]


@pytest.mark.parametrize("is_alone_first", [True, False])
def test_a_part_that_is_set_alone_is_the_worksheets_own(room, is_alone_first):
    whole = st.Worksheet("Deck", [st.Question(*RANKS), st.Experiment(lambda ranks: ranks[0])])
    alone = [lambda: room.ask(whole.parts[0]), lambda: room.run(whole.parts[1])]
    together = [lambda: room.give(whole)] * 2
    first, then = (alone, together) if is_alone_first else (together, alone)
    anna = Student(room.url, "Anna")
    first[0]()
    anna.follow(room).answer("12")
    first[1]()
    anna.follow(room).shuffle(10, part=-1)
    then[0]()
    assert anna.follow(room).state["blocks"][0]["typed"] == "12"
    anna.answer("13")
    then[1]()
    anna.follow(room).shuffle(1, part=-1)
    (answer,) = room.work.answers
    assert (answer.worksheet, answer.first, answer.typed, answer.tries) == ("Deck", "12", "13", 2)
    assert "11 shuffles" in repr(room.work)


def test_a_question_that_is_removed_leaves_the_totals_though_it_was_once_asked_alone(room):
    ranks, suits = st.Question(*RANKS), st.Question(*SUITS)
    room.give(st.Worksheet("Deck", [ranks, suits]))
    room.ask(suits)
    anna = Student(room.url, "Anna")
    anna.answer("4")
    room.give(st.Worksheet("Deck", [ranks]))
    assert (room.work.answers, list(room.gradebook.to_frame())) == ([], ["Deck"])
    room.ask(suits)
    assert [(it.worksheet, it.right) for it in room.work.answers] == [(SUITS[0], True)]
    room.give(st.Worksheet("Deck", [ranks, suits]))
    assert [(it.worksheet, it.right) for it in room.work.answers] == [("Deck", True)]


def test_an_answer_after_the_key_was_shown_is_practice_in_class_and_at_home(room):
    whole = sheet()
    room.ask(whole.questions[0])
    anna = Student(room.url, "Anna")
    anna.answer("5")
    room.reveal(), room.reveal()
    anna.wait(lambda _: anna.state["blocks"][0]["answer"])
    room.give(whole)
    assert anna.follow(room).answer("4")["typed"] == "5"
    anna.answer("12", 1), anna.answer("52", 2)
    book = room.gradebook.collect(whole.hand_in("anna", [4, 13, 51]), worksheet=whole)
    assert marks(book) == {"5": (1, False), "13": (2, True), "52": (3, True)}
    assert (book.answers[1].first, book.answers[1].tries) == ("12", 2)
    assert ["1, 3" in it.cause for it in book.problems] == [True]


def test_each_deal_goes_on_when_deals_are_added_reordered_or_set_again(room):
    room.play(deals=[1], undo=False)
    anna = Student(room.url, "Anna")
    stock = [anna.move()["stock"] for _ in range(6)][-1]
    for deals in ([2, 1], [1, 9]):
        room.play(deals=deals, undo=False)
        anna.follow(room).act("go_to_deal", deal=str(deals.index(1) + 1))
        assert anna.state["stock"] == stock
    assert [it.deal for it in room.work.unfinished] == [1]


@pytest.mark.parametrize(
    "cell",
    [
        lambda room: room.give(st.Worksheet("Play", [st.Game(), st.SirTommy(), st.puzzle()])),
        lambda room: room.play(deals=[st.pick_deal("easy")]),
        lambda room: room.vote(st.Game()),
    ],
)
def test_a_cell_with_a_random_deal_keeps_it_when_it_is_run_again(open_room, cell):
    def set_work():
        with open_room() as room:
            cell(room)
            live = room._room.current
            tables = [it.starts for it in live.sheet.parts if hasattr(it, "starts")]
            return live.key, tables, live.activity.outline

    assert set_work() == set_work()


def test_a_deal_that_the_teacher_changes_is_changed_and_no_id_comes_from_it(open_room, tmp_path):
    keys = []
    for name, deal in (("a", 7), ("a", 8), ("b", 8)):
        with st.Room(tmp_path / name, host="127.0.0.1") as room:
            room.give(st.Worksheet("Play", [st.Game(deal)]))
            assert room._room.current.sheet.parts[0].starts[0].deal == deal
            room.play([8])
            keys.append(room._room.current.key)
    assert keys[0] == keys[1] != keys[2]


def test_an_experiment_is_known_by_its_function(room):
    def shuffles(experiment):
        room.run(experiment)
        return anna.follow(room).hear()["task"]["state"]["blocks"][0]["state"]["picture"][
            "shuffles"
        ]

    def rare(count):
        return lambda ranks: ranks[:5].count(1) == count

    anna = Student(room.url, "Anna")
    shuffles(st.Experiment(rare(4), title="Rare"))
    anna.shuffle(10)
    assert shuffles(st.Experiment(rare(5), title="Rare")) == 0
    assert shuffles(st.Experiment(lambda ranks: ranks[:4].count(1) == 4, title="Rare")) == 0
    assert shuffles(st.Experiment(rare(4), title="Very rare")) == 10


def test_a_rehearsal_can_be_reset_or_dropped_and_brought_back(room):
    room.ask(st.Question(*SUITS, solution="SOLUTION"))
    Student(room.url, "Teacher").answer("4")
    room.reveal(), room.reveal()
    teacher = Teacher(room)
    teacher.click("reset", activity=teacher.desk["activities"][0]["key"])
    room.ask(st.Question(*SUITS, solution="SOLUTION"))
    anna = Student(room.url, "Anna")
    anna.answer("5")
    assert (marks(room.work), teacher.look()["shown"]["step"]) == ({"5": (1, False)}, "covered")
    assert "SOLUTION" not in "".join(anna.heard)
    room.gradebook.drop(SUITS[0])
    assert (room.work.answers, anna.hear()["task"]) == ([], None)
    room.gradebook.bring_back(SUITS[0])
    assert marks(room.work) == {"5": (1, False)}
    room.gradebook.bring_back(SUITS[0])
    assert marks(room.work) == {"4": (1, True), "5": (1, False)}


def test_an_answer_keeps_its_language_and_its_numbers_whatever_happens_to_the_name(open_room):
    room = open_room()
    twice = st.Question("Twice {n}?", lambda n: 2 * n, vary={"n": range(10, 99)})
    room.give(st.Worksheet("Two", [st.Question("How much?", 13000), twice]))
    robin = Student(room.url, "Robin")
    robin.answer("13,000")
    room.rename("Robin", "ray cy")
    robin.answer(str(twice.for_student("Robin").answer), 1, "ru")
    work = open_room(roster=["Cy Ray"]).work
    assert ([(it.name, it.right) for it in work.answers], work.missing) == (
        [("Cy Ray", True)] * 2,
        [],
    )


class Walk:
    """A lesson of random steps. Each question's key and each answer name their question."""

    def __init__(self, seed, open_room):
        self.dice, self.open_room, self.room = random.Random(seed), open_room, open_room()
        self.wordings = dict.fromkeys(range(1, 7), 0)
        self.order, self.given, self.steps = [1, 2, 3, 4], {}, 0
        self.rerun()
        self.phones = {name: Student(self.room.url, name) for name in ("Al", "Bo", "Cy")}
        self.names = {name: name for name in self.phones}

    def question(self, it):
        text = (
            f"Topic {it} {'abcdef'[it - 1] * 20}: {{n}} more than {it}000" + "?" * self.wordings[it]
        )
        return st.Question(text, lambda n: 1000 * it + n, vary={"n": range(1, 50)})

    def rerun(self):
        self.sheet = st.Worksheet("Walk", [f"Step {self.steps}.", *map(self.question, self.order)])
        self.room.give(self.sheet)

    def answer(self):
        name = self.dice.choice(list(self.phones))
        phone = self.phones[name].follow(self.room)
        blocks = phone.hear()["task"]["state"]["blocks"]
        at = self.dice.choice([at for at, it in enumerate(blocks) if it["kind"] == "question"])
        words = blocks[at]["html"].split()
        it, n = int(words[1]), int(words[3])
        before = self.given.get((name, it))
        assert blocks[at]["typed"] == (before and before[0])
        if blocks[at]["isOpen"]:
            is_right = self.dice.random() < 0.3
            typed = str(1000 * it + (n if is_right else 100 + self.steps))
            assert phone.answer(typed, at)["typed"] == typed
            if not before or before[0] != typed:  # The same answer twice running is one try.
                self.given[name, it] = typed, is_right, (before[2] if before else 0) + 1

    def reword(self):
        self.wordings[self.dice.choice(self.order)] += 1
        self.rerun()

    def reorder(self):
        self.dice.shuffle(self.order)
        self.rerun()

    def add_or_remove(self):
        it = self.dice.choice(list(self.wordings))
        if it not in self.order:
            self.order.insert(self.dice.randrange(len(self.order)), it)
        elif len(self.order) > 3:
            self.order.remove(it)
        self.rerun()

    def ask_alone(self):
        self.room.ask(self.dice.choice(self.sheet.questions))
        self.answer()
        self.rerun()

    def rename(self):
        name = self.dice.choice(list(self.names))
        self.room.rename(self.names[name], f"{name} {self.steps}")
        self.names[name] = f"{name} {self.steps}"

    def restart(self):
        self.room.close()
        self.room = self.open_room()

    def step(self):
        self.steps += 1
        others = [self.reword, self.reorder, self.add_or_remove, self.ask_alone, self.rename]
        self.dice.choice([self.answer] * 6 + others + [self.rerun, self.restart])()
        found = Counter(
            (it.name, it.question, it.typed, it.right, it.tries) for it in self.room.work.answers
        )
        assert found == Counter(
            (self.names[name], self.order.index(it) + 1, *answer)
            for (name, it), answer in self.given.items()
            if it in self.order
        ), json.dumps(self.order)


@pytest.mark.long
@pytest.mark.parametrize(
    "seed", [3, 89, *(pytest.param(n, marks=pytest.mark.slow) for n in range(4, 20))]
)
def test_no_answer_is_lost_counted_twice_or_marked_against_another_question(open_room, seed):
    walk = Walk(seed, open_room)
    for _ in range(60):
        walk.step()
    assert len(walk.given) > 6
