"""The school course's answers and numbers, against counts that share no formula with it."""

import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import perm, prod, sqrt
from statistics import mean, median, quantiles

import pytest

import sirtommy_widget as st
from sirtommy_widget._base.words import chosen_language
from sirtommy_widget._worksheets.parts import Figure, Text
from sirtommy_widget._worksheets.school.course import NUMBERS

every_sheet = pytest.mark.parametrize("number", NUMBERS)
sheet_of = cache(lambda number, language="en": st.worksheet(number, language=language))

DECK = list(product(range(1, 14), "CDHS"))
RANKS = [rank for rank, _ in DECK]
TWOS, THREES = list(permutations(RANKS, 2)), list(permutations(RANKS, 3))
MAYA = [1, 2, 4, 5, 7, 9, 10, 13, 15, 20, 35]
PRIZES = [{1: 26, 11: 13, 12: 13, 13: 13}.get(rank, 0) for rank in RANKS]
LATER = list((Counter(RANKS) - Counter([1, 1, 1, 2, 3, 6, 7, 9, 12, 13])).elements())


def share(cases, holds, given=lambda *_: True):
    kept = [case for case in cases if given(*case)]
    return Fraction(sum(bool(holds(*case)) for case in kept), len(kept))


def all_different(cards):
    return Fraction(sum(4**cards for _ in permutations(range(13), cards)), perm(52, cards))


def waits(lucky):
    """The law of the wait, found by turning one card at a time."""
    law, not_yet = {}, Fraction(1)
    for place in range(1, 54 - lucky):
        law[place] = not_yet * Fraction(lucky, 53 - place)
        not_yet -= law[place]
    return law


def mean_wait(lucky):
    return sum(place * chance for place, chance in waits(lucky).items())


def five_numbers(lucky):
    law = waits(lucky)
    by = {place: sum(law[n] for n in range(1, place + 1)) for place in law}
    return [min(law), *(min(n for n in law if 4 * by[n] >= k) for k in (1, 2, 3)), max(law)]


def either(rank, suit):
    return suit == "H" or rank == 13


def aces_in_two(wanted):
    return share(TWOS, lambda *two: two.count(1) in wanted)


@cache
def counted():
    """For each marked question in order: a number, a button's words, or a function of a variant."""
    ace = share(DECK, lambda rank, _: rank == 1)
    picture_if_red = share(DECK, lambda rank, _: rank > 10, lambda _, suit: suit in "DH")
    small = share(permutations([1, 1, 2, 2], 2), lambda a, b: a == b == 1)
    prize = mean(map(Fraction, PRIZES))
    return {
        1: [
            lambda aces: mean([Fraction(1)] * aces + [0] * (50 - aces)),
            Fraction(40 - sum([12, 7, 10]), 40),
            "after many tries",
            ace,
            ace,
            lambda tries: tries * ace,
            False,
            share(zip(LATER), lambda rank: rank - 1 in (3, 1, 1, 0)),
        ],
        2: [
            sum(either(*card) for card in DECK),
            share(DECK, lambda rank, suit: suit == "H" and rank == 13),
            share(DECK, either),
            share(DECK, lambda *card: not either(*card)),
            share(DECK, lambda rank, _: rank in (12, 13)),
            lambda top: share(DECK, lambda rank, suit: suit in "DH" or rank <= top),
            picture_if_red,
            share(DECK, lambda _, suit: suit in "DH", lambda rank, _: rank > 10),
            picture_if_red,
        ],
        3: [
            lambda games: games * small,
            share(TWOS, lambda _, b: b == 1, lambda a, _: a == 1),
            aces_in_two([2]),
            aces_in_two([1]),
            aces_in_two([1, 2]),
            share(TWOS, lambda _, b: b == 13, lambda a, _: a != 13),
            lambda size: share(permutations(range(size), 2), lambda a, b: max(a, b) < 4),
        ],
        4: [
            len(list(permutations("A23"))),
            lambda n: len(list(permutations(range(n)))),
            len(TWOS),
            len(list(combinations(DECK, 2))),
            share(TWOS, lambda a, b: a == b),
            share(TWOS, lambda a, b: b > a),
            share(THREES, lambda *three: 1 not in three),
            all_different(4),
            share(THREES, lambda a, b, c: a > b > c),
            min(range(2, 7), key=lambda n: abs(all_different(n) - 0.5)),
        ],
        5: [
            lambda last: mean([12, 3, last, 1, 8]),
            lambda last: median([12, 3, last, 1, 8]),
            "only the mean",
            quantiles(MAYA)[2],
            five_numbers(4)[3] - five_numbers(4)[1],
            "a quarter",
            mean_wait(4),
            mean_wait,
        ],
        6: [
            sum(PRIZES),
            prize,
            lambda games: games * (6 - prize),
            lambda win: mean(win * (suit == "H") for _, suit in DECK),
            lambda price: price / ace,
            mean(RANKS),
            13 * ace,
            sum(chance for place, chance in waits(4).items() if place > 13),
        ],
    }


def marked(sheet):
    return [question for question in sheet.questions if question.variants[0].right is not None]


@every_sheet
def test_every_variants_answer_is_the_counted_one(number):
    for question, count in zip(marked(sheet_of(number)), counted()[number], strict=True):
        for variant in question.variants:
            expected = count(**variant.values) if callable(count) else count
            assert variant.check(expected), variant.text
            assert isinstance(expected, str) or variant.right == expected, variant.text


def texts_of(sheet):
    texts = [part.markdown for part in sheet.parts if isinstance(part, Text)]
    for question in sheet.questions:
        for variant in question.variants:
            texts += [variant.text, variant.nudge, variant.solution, *variant.wrong.values()]
    return texts


def value_of(arithmetic):
    python = arithmetic.translate(str.maketrans("×·−,", "**-.")).replace("%", "/100")
    return eval(re.sub(r"[\d.]+", r'Fraction("\g<0>")', python))


TERM = r"\(*\d+(?:[.,]\d+)?%?\)*"
SUM = rf"{TERM}(?:(?:/| [-+−×·] ){TERM})*"


@every_sheet
@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_equation_in_the_text_holds(number, language):
    equations = re.findall(
        rf"{SUM}(?: [=≈] {SUM})+", "\n".join(texts_of(sheet_of(number, language)))
    )
    assert len(equations) > 5
    for equation in equations:
        first, *rest = re.split(" ([=≈]) ", equation)
        for sign, side in zip(rest[::2], rest[1::2], strict=True):
            exact = value_of(first)
            assert value_of(side) == (exact if sign == "=" else round(exact, len(side) - 2)), (
                equation
            )


@every_sheet
def test_a_solution_reaches_its_answer_and_a_slip_gets_its_nudge(number):
    for variant in (it for question in marked(sheet_of(number)) for it in question.variants):
        assert variant.nudge
        assert variant.solution
        if isinstance(variant.right, Fraction):
            sums = re.findall(SUM, variant.solution)
            if variant.tolerance:
                assert any(abs(value_of(it) - variant.right) < variant.tolerance / 8 for it in sums)
            elif "/" in variant.solution or "=" in variant.solution:
                assert variant.right in map(value_of, sums), variant.solution
        for slip, nudge in variant.wrong.items():
            assert nudge in variant.check(slip).text


@every_sheet
def test_the_two_languages_give_the_same_fractions_and_treat_answers_alike(number):
    def facts(language):
        sheet = sheet_of(number, language)
        text = "\n".join(texts_of(sheet))
        numbers = re.findall(r"\d+[/.]\d+|\d+%", text.replace(",000", "000").replace(",", "."))
        variants = [it for question in sheet.questions for it in question.variants]
        return numbers, [(it.tolerance, list(it.wrong), it.is_chance) for it in variants]

    assert facts("en") == facts("ru")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_figures_and_tables_show_the_counted_numbers(language):
    def drawn(number):
        parts = sheet_of(number, language).parts
        titles = (re.search("<title>(.*?)<", it.svg)[1] for it in parts if isinstance(it, Figure))
        return [list(map(Fraction, re.findall(r"\d+(?:/\d+)?", title))) for title in titles]

    def tree(ranks):
        twos = list(permutations(ranks, 2))
        for first, second in product([True, False], repeat=2):
            begun = [two for two in twos if (two[0] == 1) == first]
            yield Fraction(len(begun), len(twos))
            yield Fraction(sum((b == 1) == second for _, b in begun), len(begun))

    whole = list(tree(RANKS))
    assert drawn(3) == [list(tree([1, 1, 2, 2])), [whole[0], *whole[2:]]]  # one branch is a "?"
    parts = Counter((suit == "H", rank == 13) for rank, suit in DECK)
    assert drawn(2)[1] == [parts[True, False], parts[True, True], parts[False, True]]
    assert drawn(5) == [[five_numbers(lucky)[at] for lucky in (4, 12) for at in (0, 4, 1, 3, 2)]]
    heaps = Counter((suit in "DH", rank > 10) for rank, suit in DECK)
    row = f"| {heaps[True, True]} | {heaps[True, False]} | 26 |"
    assert "".join(texts_of(sheet_of(2, language))).count(row) == 2
    assert all_different(5) == Fraction("2112/4165")
    assert "2112/4165" in sheet_of(4, language).questions[-1].variants[0].solution


def test_an_honest_experiment_lies_within_its_tolerance():
    """At the number of shuffles asked for, a tolerance is more than three standard errors."""
    spread = sqrt(sum(chance * (place - mean_wait(4)) ** 2 for place, chance in waits(4).items()))
    for number, trials in {1: 5000, 2: 3000 / 2, 5: 3000, 6: 3000}.items():
        (it,) = (q.variants[0] for q in sheet_of(number).questions if q.variants[0].tolerance)
        one = spread if number == 5 else sqrt(prod([it.right, 1 - it.right]))
        assert 3 < it.tolerance / (one / sqrt(trials)) < 5


def test_the_course_loads_with_no_widget_or_numpy():
    script = (
        "import sys; sys.modules.update(anywidget=None, numpy=None, IPython=None)\n"
        "import sirtommy_widget as st\n"
        "for n in range(1, 7): st.worksheet(n), st.worksheet(lesson=n)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_worksheet_is_in_the_language_asked_for_and_leaves_the_choice_alone():
    assert (st.worksheet(2, language="RU").title, chosen_language()) == (
        "2. Черва или король?",
        None,
    )
    st.set_language("ru")
    assert (st.worksheet(3).title, chosen_language()) == ("3. Два туза подряд?", "ru")


@pytest.mark.parametrize(
    "given",
    [{}, {"number": 0}, {"number": 7}, {"number": "one"}, {"lesson": 9}, {"number": 1, "lesson": 1},
     {"number": 1, "language": "de"}],
)  # fmt: skip
def test_a_worksheet_that_does_not_exist_is_refused(given):
    with pytest.raises(st.SirTommyError):
        st.worksheet(**given)
