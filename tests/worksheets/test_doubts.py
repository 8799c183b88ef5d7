"""No answer that can be read two ways gets a mark, and no ordinary way to write one loses it."""

import json
import random
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as hs

import sirtommy_widget as st
from sirtommy_widget._work.checking import shown_answer
from sirtommy_widget._work.plain_data import from_data, to_data
from sirtommy_widget._work.question import refuse_flaws
from sirtommy_widget._work.worksheet import without_answers

PER_CENT, CARDS = {"unit": "%"}, {"unit": "cards"}
TWO_PLACES, SIMPLEST = {"decimals": 2}, {"form": "simplest"}
NEAR_A_SLIP = {"wrong": {"8/52": "Counted twice."}}

# The key, the question's other arguments, and what may be typed for each outcome.
CASES = [
    ("0.077", {}, {"right": ["7.7%"], "waits": ["1/13", "0.0769"], "wrong": ["4/51", "1/12"]}),
    (0.077, {}, {"waits": ["1/13"]}),
    ("33%", {}, {"right": ["0.33"], "waits": ["1/3"], "asked": ["33", "33.3"], "wrong": ["34%"]}),
    ("66%", {}, {"waits": ["2/3"]}),
    ("25%", {}, {"right": ["1/4"], "waits": ["13/51"], "asked": ["25"], "wrong": ["0.25%", "26"]}),
    ("1/4", {}, {"right": ["25 per cent"], "asked": ["25", "0·25", "1:4"], "wrong": ["13/51"]}),
    ("100/13", {}, {"right": ["7.7"], "asked": ["7.7%"], "waits": ["1/13"], "wrong": ["9%"]}),
    ("100/13", PER_CENT, {"right": ["7.7%", "7.7", "1/13 = 7.7%"], "asked": ["1/13", "0.077"]}),
    ("100/221", PER_CENT, {"right": ["0.45%", "0.45"], "wrong": ["45%", "45"]}),
    ("25%", PER_CENT, {"right": ["25", "25%"], "asked": ["0.25"], "wrong": ["0.25%"]}),
    ("3300/221", PER_CENT, {"right": ["15", "15%"], "wrong": ["16"]}),
    (1, {}, {"right": ["0.25(10) - 0.75(2)", "0.(9)", "√2*√2/2"], "wrong": ["0.25(10)"]}),
    ("3/2", {}, {"asked": ["1.5%"], "wrong": ["1%"]}),
    ("1/6", {}, {"asked": ["0.1(6)"]}),
    (4, {}, {"asked": ["four", "4 suits", "4,000", "4%"], "wrong": ["4.1", "400"]}),
    (1326, {}, {"right": ["1,326", "1 326"], "asked": ["1.326"], "wrong": ["2,652"]}),
    ("33/221", NEAR_A_SLIP, {"right": ["0.15", "15%"], "wrong": ["8/52", "0.154"]}),
    ("249/1000", {"wrong": {"1/4": "Not quite."}}, {"waits": ["0.25"], "wrong": ["1/4"]}),
    (635013559600, {}, {"right": ["6.35e11"], "wrong": ["635013559060", "635013559599.0"]}),
    ("1 - 1/C(52,13)", {}, {"wrong": ["1 - 2/C(52,13)"], "waits": ["1"]}),
    ("1/649740", {}, {"right": ["1.5×10^-6", "1,5 · 10⁻⁶", "1.5x10^(-6)"], "waits": ["2×10^-6"]}),
    ("1/649740", {}, {"right": ["1 in 6.5×10^5"], "asked": ["1/6.5×10^5"], "wrong": ["1.5×10^-5"]}),
    ("1/649740", {}, {"waits": ["1 in 650,000", "1 in 650 000"], "wrong": ["1 in 660,000"]}),
    (500, {}, {"right": ["1/2*10^3"]}),
    ("3/4", {}, {"right": ["р=3/4", "P(X=3) ≈ 0.75", "Ответ: P = 0,75"], "wrong": ["P = 1/4"]}),
    ("3/4", {}, {"asked": ["P = 75", "P =", "1-P = 3/4", "Answer: 3:4"]}),
    (6, {}, {"right": ["Answer: 12:2", "x=6", "C(4,2)=6"], "asked": ["C(5,2)=6", "sqrt(4)=6"]}),
    ("1/13", {}, {"right": ["0.076 923 076 9"], "waits": ["0.08"], "wrong": ["0.076"]}),
    (
        10,
        CARDS,
        {"right": ["10", "10 Cards.", "10card"], "asked": ["10 games"], "wrong": ["9 cards"]},
    ),
    (2, {"unit": "карт"}, {"right": ["2 карты"], "asked": ["2 картинки"]}),
    (5, {"unit": "m"}, {"right": ["5m", "5 m"], "asked": ["5 cm", "5 mm"]}),
    (
        "-£2.50",
        {"unit": "£"},
        {"right": ["-2.5", "−£2.50", "£-2.5", "-2,50 £"], "asked": ["-$2.5"]},
    ),
    ("1/13", TWO_PLACES, {"right": ["0.08", "8%"], "asked": ["1/13", "0.077"], "wrong": ["0.07"]}),
    ("1/8", TWO_PLACES, {"right": ["0.13"], "wrong": ["0.12", "0.1"], "asked": ["13", "0.999"]}),
    ("-5/2", {"decimals": 0}, {"right": ["-3"], "wrong": ["-2"], "asked": ["-2.5"]}),
    ("0.3", TWO_PLACES, {"right": ["0.30", 0.1 + 0.2], "waits": ["0.33"], "wrong": ["0.36"]}),
    ("4/52", SIMPLEST, {"right": ["1/13"], "asked": ["4/52", "0.077", "2/4"], "wrong": ["1/2"]}),
    ("6/4", SIMPLEST, {"right": ["3/2", "1 1/2"], "asked": ["1.5", "1/2*3"], "wrong": ["2"]}),
    ("25%", {"tolerance": "5%"}, {"right": ["21%", "0.3"], "wrong": ["31%"], "asked": ["22"]}),
    ("25%", {"tolerance": 0.02}, {"right": ["27%"], "wrong": ["28%"]}),
    (25, {"tolerance": 5, "unit": "%"}, {"right": ["21", "30%"], "wrong": ["99%"]}),
    ("Bayes' rule", {}, {"right": ["bayes’ rule"], "waits": ["Bayes", "Bayes rule"]}),
    ("four", {}, {"asked": ["4", "5"], "wrong": ["five"]}),
    ("independent", {"wrong": {"dependent": "Why?"}}, {"wrong": ["dependent", "equal"]}),
]


def outcome(verdict):
    if verdict.right is None:
        return "waits" if verdict.is_a_try else "asked"
    assert verdict.is_a_try
    return "right" if verdict.right else "wrong"


def stored(question):
    data = json.dumps(to_data(st.Worksheet("Stored", [question])))
    return from_data(json.loads(data)).questions[0]


def from_a_link(**fields):
    return from_data({"version": 1, "title": "", "parts": [{"question": "?", **fields}]}).questions[
        0
    ]


@pytest.mark.parametrize(("key", "keywords", "outcomes"), CASES)
def test_an_answer_is_marked_only_if_every_reading_agrees(key, keywords, outcomes):
    expected = {typed: name for name, answers in outcomes.items() for typed in answers}
    question = st.Question("How much?", key, **keywords)
    for copy in (question, stored(question)):
        assert {typed: outcome(copy.check(typed)) for typed in expected} == expected


QUESTIONS = [st.Question("How much?", key, **keywords) for key, keywords, _ in CASES]
PIECES = [*"0123456789 .,/*^%()-e=√·:£", "10", "000", " in ", "cards"]


@settings(max_examples=40)
@given(hs.lists(hs.sampled_from(PIECES), max_size=8).map("".join), hs.sampled_from(["en", "ru"]))
def test_whatever_is_typed_gets_a_sentence_and_no_prompt_is_a_mark(typed, language):
    for question in QUESTIONS:
        verdict = question.variants[0].check(typed, language)
        assert verdict.message.worded(language)
        assert verdict.is_a_try or verdict.right is None


def test_in_russian_brackets_recur_and_the_english_reading_is_asked_about():
    def told(key, typed):
        return outcome(st.Question("Сколько?", key).variants[0].check(typed, "ru"))

    assert [told("1/6", "0,1(6)"), told("3/5", "0,1(6)")] == ["right", "asked"]
    assert [told(1326, "1,326"), told("1/4", "25 процентов")] == ["asked", "right"]


def test_the_wording_neither_refuses_a_question_nor_changes_a_mark():
    texts = ["What is the chance of it?", "Какова вероятность?", "What is it, in per cent?"]
    for key in (25, "1/4", None):
        questions = [st.Question(text, key) for text in texts]
        for typed in ("25", "25%", "7", "1:4"):
            assert len({question.check(typed) for question in questions}) == 1


def test_a_copy_with_no_answers_still_says_how_to_write_one():
    sheet = st.Worksheet("Test", [st.Question("How much?", "100/13", unit="%", decimals=1)])
    for copy in (without_answers(sheet), from_data(to_data(without_answers(sheet)))):
        (question,) = copy.questions
        assert question.check("7.69%").text == "Round to 1 decimal place."
        assert question.check("7.7%").kind == "noted"
        assert "13" not in json.dumps(to_data(copy))


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"answer": "25%", "tolerance": "5"}, "write 5%"),
        ({"answer": "25%", "tolerance": "0.5"}, "write 0.5%"),
        ({"answer": "250", "tolerance": "10%"}, "0.1 or 25"),
        ({"answer": "1/4", "tolerance": "5"}, "every chance"),
        ({"answer": "50%", "tolerance": "50%"}, "every chance"),
        ({"answer": "0.25(20)"}, "product or recurring"),
    ],
)
def test_a_key_with_two_readings_is_refused_and_a_stored_one_marks_nothing(fields, says):
    with pytest.raises(st.SirTommyError, match=says):
        st.Question("How much?", **fields)
    for question in (from_a_link(**fields), stored(from_a_link(**fields))):
        assert {question.check(typed).kind for typed in ("99%", "243", "5")} == {"doubtful"}
        with pytest.raises(st.SirTommyError, match=says):
            refuse_flaws(question)


def test_a_key_that_an_older_room_stored_as_a_fraction_may_have_been_rounded():
    assert from_a_link(answer="77/1000", chance=True).check("1/13").kind == "doubtful"
    assert from_a_link(answer="77/1000").check("1/13").kind == "wrong"


@pytest.mark.parametrize(
    ("keywords", "says"),
    [
        ({"unit": 5}, "must be text"),
        ({"unit": "1000s"}, "a word or a sign"),
        ({"decimals": -1}, "decimals"),
        ({"decimals": 1.5}, "decimals"),
        ({"form": "lowest"}, "simplest"),
        ({"form": "simplest", "decimals": 2}, "one or the other"),
        ({"answer": "hearts", "unit": "cards"}, "typed as a number"),
        ({"choices": ["1", "2"], "decimals": 0}, "typed as a number"),
        ({"answer": "7.69%", "decimals": 1}, "Set the unit"),
        ({"answer": 120, "unit": "%", "chance": True}, "between 0 and 100"),
    ],
)
def test_settings_that_make_no_sense_are_refused(keywords, says):
    with pytest.raises(st.SirTommyError, match=says):
        st.Question("How much?", **keywords)


@pytest.mark.parametrize(
    ("key", "keywords", "shown"),
    [
        ("1/4", {}, "1/4 = 0,25"),
        ("0.077", {}, "0,077"),
        ("25%", {}, "25%"),
        ("100/13", {"unit": "%", "decimals": 1}, "7,7%"),
        ("1/2", TWO_PLACES, "0,50"),
        ("4/52", SIMPLEST, "1/13"),
    ],
)
def test_the_right_answer_is_shown_as_it_was_asked_for(key, keywords, shown):
    (variant,) = st.Question("Сколько?", key, **keywords).variants
    assert shown_answer(variant, "ru") == shown
    assert variant.check(shown, "ru")


def exact_spellings(value, chooser):
    top, bottom = value.as_integer_ratio()
    times = chooser.randint(2, 9)
    yield from (str(value), f"{top * times} / {bottom * times}", f"= {top}÷{bottom}")
    if 0 < value < 1:
        yield from (f"{top} out of {bottom}", f"1 − {bottom - top}/{bottom}")
    if value > 1 and 1 < bottom < 100:
        yield f"{top // bottom} {top % bottom}/{bottom}"


def rounded_spellings(value, digits):
    near = Context(digits, ROUND_HALF_UP).divide(*value.as_integer_ratio())
    if near == near.to_integral_value() and near != value:
        return  # a whole number claims to be exact
    mantissa, power = f"{near:e}".split("e")
    yield from (f"{near:f}", f"≈ {near:f}", f"{near:e}", f"{mantissa}×10^{int(power)}")
    if 0 < value < 1:
        yield from (f"{near.scaleb(2):f}%", f"{near.scaleb(2):f} %", f"{near:f}".removeprefix("0"))


def ordinary_spellings(variant, language, chooser):
    value = variant.right
    spellings = [*exact_spellings(value, chooser)]
    for digits in (2, 3, chooser.randint(4, 10)):
        spellings += rounded_spellings(value, digits)
    if language == "ru":
        spellings = [typed.replace(".", ",").replace("out of", "из") for typed in spellings]
    if value.denominator == 1:
        spellings.append(f"{int(value):,}".replace(",", " " if language == "ru" else ","))
    return [*spellings, f"{value} {variant.unit}", shown_answer(variant, language)]


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    "which", [*({"number": n} for n in range(1, 9)), *({"lesson": n} for n in range(1, 9))], ids=str
)
def test_every_shipped_answer_is_right_however_it_is_written_and_no_slip_is(which, language):
    chooser, mismarked = random.Random(1), []
    for question in st.worksheet(**which, language=language).questions:
        for variant in question.variants:
            if isinstance(variant.right, Fraction):
                rights = ordinary_spellings(variant, language, chooser)
                slips = [it for slip in variant.wrong for it in exact_spellings(slip, chooser)]
            elif variant.right is not None:
                rights = [str(variant.right).upper(), shown_answer(variant, language)]
                slips = [choice for choice in variant.choices if choice != variant.right]
            else:
                continue
            for answers, is_right in ((rights, True), (slips, False)):
                mismarked += [
                    (variant, typed)
                    for typed in answers
                    if variant.check(typed, language).right is not is_right
                ]
    assert not mismarked


@pytest.mark.parametrize(
    ("key", "typed", "other_key"),
    [
        ("1/2", "50/50", "1/4"),
        ("1/2", "50-50", "1/4"),
        ("1/4", "1/4!", "1/2"),
        (4, "4!", 5),
        ("heart", "♥", None),
        ("heart", "черва", "пика"),
    ],
)
def test_a_way_of_speaking_that_may_mean_the_key_goes_to_the_teacher(key, typed, other_key):
    assert st.Question("What?", key).for_student("Bo").check(typed).kind == "doubtful"
    if other_key:
        assert st.Question("What?", other_key).for_student("Bo").check(typed).kind == "wrong"
