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
from sirtommy_widget._core.words import chosen_language
from sirtommy_widget._hosts.room.lesson import led_parts
from sirtommy_widget._work.course import NUMBERS
from sirtommy_widget._work.worksheet import Figure, Text, ids_of, notes_of
from tests.widget.test_sheet import Student

every_sheet = pytest.mark.parametrize("number", NUMBERS)
and_the_test = pytest.mark.parametrize("number", [*NUMBERS, "test"])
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
def fewest_left(foundations, piles, order):
    """How many cards the best play leaves on the piles, if the hidden ones come in this order."""

    def built(rank):
        at = foundations.index(rank - 1)
        return (*foundations[:at], rank, *foundations[at + 1 :])

    ways = [] if order else [sum(map(len, piles))]
    for at, pile in enumerate(piles):
        if pile and pile[-1] - 1 in foundations:
            ways.append(fewest_left(built(pile[-1]), changed(piles, at, pile[:-1]), order))
        if order:
            ways.append(fewest_left(foundations, changed(piles, at, (*pile, order[0])), order[1:]))
    if order and order[0] - 1 in foundations:
        ways.append(fewest_left(built(order[0]), piles, order[1:]))
    return min(ways)


def changed(piles, at, pile):
    return (*piles[:at], pile, *piles[at + 1 :])


def penalties(game):
    """For each pile, the cards that are left in each order."""
    it = game.position
    orders = list(permutations(rank for rank, count in enumerate(it.unseen) if count))
    placed = (changed(it.piles, at, (*pile, it.card)) for at, pile in enumerate(it.piles))
    return [{each: fewest_left(it.foundations, piles, each) for each in orders} for piles in placed]


def ending_of(number):
    return next(it.variants[0] for it in sheet_of(number).questions if it.variants[0].game)


def won(number):
    """For each pile of a worksheet's ending, the orders that it wins."""
    piles = penalties(ending_of(number).game)
    return [{order for order, left in pile.items() if not left} for pile in piles]


def best_move(number, worth):
    best, second, *_ = sorted(range(4), key=worth, reverse=True)
    assert worth(best) > worth(second)
    return ending_of(number).choices[best]


def winners(chance, games):
    """The law of the number of wins, found by playing one game at a time."""
    law = Counter({0: Fraction(1)})
    for _ in range(games):
        law = Counter({n: law[n] * (1 - chance) + law[n - 1] * chance for n in range(games + 1)})
    return law


@cache
def counted():
    """By the question's id: a number, a button's words, or a function of a variant."""
    ace = share(DECK, lambda rank, _: rank == 1)
    picture_if_red = share(DECK, lambda rank, _: rank > 10, lambda _, suit: suit in "DH")
    small = share(permutations([1, 1, 2, 2], 2), lambda a, b: a == b == 1)
    prize = mean(map(Fraction, PRIZES))
    twice = share(product(permutations([6, 9, 10]), repeat=2), lambda *two: won(7)[1] & {*two})
    once = Fraction(len(won(7)[2]), 6)
    return {
        "1.3": lambda aces: mean([Fraction(1)] * aces + [0] * (50 - aces)),
        "1.4": Fraction(40 - sum([12, 7, 10]), 40),
        "1.5": "after many tries",
        "1.6": ace,
        "1.7": ace,
        "1.8": lambda tries: tries * ace,
        "1.9": False,
        "1.10": share(zip(LATER), lambda rank: rank - 1 in (3, 1, 1, 0)),
        "1.11": lambda games: games * Fraction(len(won(1)[0]), 2),
        "2.2": sum(either(*card) for card in DECK),
        "2.3": share(DECK, lambda rank, suit: suit == "H" and rank == 13),
        "2.4": share(DECK, either),
        "2.5": share(DECK, lambda *card: not either(*card)),
        "2.6": share(DECK, lambda rank, _: rank in (12, 13)),
        "2.7": lambda top: share(DECK, lambda rank, suit: suit in "DH" or rank <= top),
        "2.8": picture_if_red,
        "2.9": share(DECK, lambda _, suit: suit in "DH", lambda rank, _: rank > 10),
        "2.10": picture_if_red,
        "2.11": share(permutations(range(10, 14)), lambda *it: it[0] == 10 or it[-1] == 13),
        "3.3": lambda games: games * small,
        "3.4": share(TWOS, lambda _, b: b == 1, lambda a, _: a == 1),
        "3.5": aces_in_two([2]),
        "3.6": aces_in_two([1]),
        "3.7": aces_in_two([1, 2]),
        "3.8": share(TWOS, lambda _, b: b == 13, lambda a, _: a != 13),
        "3.9": lambda size: share(permutations(range(size), 2), lambda a, b: max(a, b) < 4),
        "3.10": share(permutations([9, 11, 13]), lambda *it: it[:2] == (11, 9)),
        "4.3": len(list(permutations("A23"))),
        "4.4": lambda n: len(list(permutations(range(n)))),
        "4.5": len(TWOS),
        "4.6": len(list(combinations(DECK, 2))),
        "4.7": share(TWOS, lambda a, b: a == b),
        "4.8": share(TWOS, lambda a, b: b > a),
        "4.9": share(THREES, lambda *three: 1 not in three),
        "4.10": all_different(4),
        "4.11": share(THREES, lambda a, b, c: a > b > c),
        "4.12": min(range(2, 7), key=lambda n: abs(all_different(n) - 0.5)),
        "4.14": len(won(4)[0]),
        "4.15": len(won(4)[2]),
        "5.3": lambda last: mean([12, 3, last, 1, 8]),
        "5.4": lambda last: median([12, 3, last, 1, 8]),
        "5.5": "only the mean",
        "5.6": quantiles(MAYA)[2],
        "5.7": five_numbers(4)[3] - five_numbers(4)[1],
        "5.8": "a quarter",
        "5.9": mean_wait(4),
        "5.10": mean_wait,
        "5.11": best_move(5, lambda pile: -sum(penalties(ending_of(5).game)[pile].values())),
        "6.3": sum(PRIZES),
        "6.4": prize,
        "6.5": lambda games: games * (6 - prize),
        "6.6": lambda win: mean(win * (suit == "H") for _, suit in DECK),
        "6.7": lambda price: price / ace,
        "6.8": mean(RANKS),
        "6.9": 13 * ace,
        "6.10": sum(chance for place, chance in waits(4).items() if place > 13),
        "6.12": Fraction(12 * len(won(6)[3]), 6),
        "6.13": best_move(6, lambda pile: len(won(6)[pile]) * (24 if pile == 2 else 12)),
        "7.4": twice,
        "7.5": "two games on pile 1" if twice > once else "one game on pile 2",
        "7.7": winners(once, 4)[0],
        "7.8": winners(once, 4)[3],
        "7.9": 1 - winners(Fraction(8, 100), 30)[0],
        "7.10": False,
        "7.11": lambda games: winners(1 - once, games)[2],
        "7.12": lambda pupils: pupils * Fraction(8, 100),
        "t.1": lambda won: mean([Fraction(1)] * won + [0] * (80 - won)),
        "t.2": lambda out: share(zip(RANKS[:3] + RANKS[out + 3 :]), lambda rank: rank == 1),
        "t.3": lambda rank: share(DECK, lambda its, suit: suit == "S" or its <= rank),
        "t.4": lambda cards: share(permutations(range(cards), 2), lambda *two: min(two) < 3),
        "t.5": lambda different: len(list(combinations(range(different), 3))),
        "t.6": lambda wait: median([9, 2, 30, wait, 4, 21]),
        "t.7": lambda prize: mean({"H": prize, "S": 4}.get(suit, 0) for _, suit in DECK),
        "t.8": lambda trials: winners(Fraction(1, 4), trials)[2],
        "8.4": "they get shorter",
        "8.5": "1,000 deals",
        "8.6": "so that neither gets easier deals",
        "8.8": winners(Fraction(1, 10), 10)[0],
        "8.9": lambda wins: len({*range(wins)} ^ {*range(wins - 45, wins - 45 + 120)}),
    }


def marked(sheet):
    """All but the endings and their boards, whose texts are the puzzle's own."""
    keyed = (question for question in sheet.questions if question.variants[0].right is not None)
    return [question for question in keyed if "puzzle" not in question.id]


@and_the_test
def test_every_variants_answer_is_the_counted_one(number):
    questions = marked(sheet_of(number))
    assert {it.id for it in questions} == {id for id in counted() if id[0] == str(number)[0]}
    for question in questions:
        count = counted()[question.id]
        for variant in question.variants:
            expected = count(**variant.values) if callable(count) else count
            assert variant.check(expected), variant.text
            assert isinstance(expected, str) or variant.right == expected, variant.text


WINS_WHEN = {
    1: {0: lambda it: it[0] == 10, 2: lambda _: True},
    2: {1: lambda it: it[-1] == 13, 3: lambda it: it[0] == 10 or it[-1] == 13},
    3: {0: lambda it: it[0] == 9 or it[:2] == (11, 9), 2: lambda it: it[0] == 9},
    4: {0: lambda it: it[-1] == 13, 2: lambda it: it.index(9) < it.index(13)},
    7: {1: lambda it: it.index(10) < it.index(9), 2: lambda it: it[0] != 9},
    8: {0: lambda _: True, 3: lambda it: it[0] == 9},
}


@pytest.mark.parametrize("number", WINS_WHEN)
def test_an_endings_piles_win_in_the_orders_that_the_text_and_the_notes_say(number):
    orders = penalties(ending_of(number).game)[0]
    said = (WINS_WHEN[number].get(pile, lambda _: False) for pile in range(4))
    assert won(number) == [set(filter(wins, orders)) for wins in said]


@every_sheet
def test_the_hidden_cards_are_the_ones_that_the_text_names(number):
    names = {6: "six", 8: "eight", 9: "nine", 10: "ten", 11: "jack", 12: "queen", 13: "king"}
    named = re.search(r"[Ff]ace down(?::|, in any order,)[^.]*", prose_of(number, "en"))[0]
    hidden = next(iter(penalties(ending_of(number).game)[0]))
    assert re.findall(r"\ban? (\w+)", named) == [names[rank] for rank in hidden]


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_table_of_penalties_is_the_counted_one(language):
    for pile, left in enumerate(penalties(ending_of(5).game)):
        assert f"| {pile} | {', '.join(map(str, left.values()))} |" in prose_of(5, language)


def test_the_four_players_of_one_shuffle_follow_the_binomial_law():
    (team,) = (it for it in sheet_of(7).parts if isinstance(it, st.Experiment))
    law = winners(Fraction(len(won(7)[2]), 6), 4)
    assert team.laws[0].chances == law
    ((_, shuffles, counts),) = team.run(2000, first_deal=1)
    assert all(abs(count / shuffles - law[wins]) < 0.03 for wins, count in counts)


@every_sheet
def test_a_worksheet_fits_a_lesson_and_leaves_its_homework_to_the_student(number):
    sheet = sheet_of(number)
    assert 35 <= sum(note.minutes for _, note in notes_of(sheet)) <= 40
    assert any(question.variants[0].is_written for question in sheet.questions)
    homework = sheet.parts.index(Text("## Homework"))
    assert 4 <= len(led_parts(sheet)) <= 6
    assert set(led_parts(sheet)) <= set(ids_of(sheet)[:homework])


def test_the_end_test_tells_a_student_nothing_and_is_marked_for_the_teacher():
    test = sheet_of("test")
    right = test.questions[0].for_student("Anna Lee").answer
    told = [Student(test) for _ in range(2)]
    blocks = [it.answer(1, typed) for it, typed in zip(told, [str(right), "1/2"], strict=True)]
    assert blocks[0] | {"typed": ""} == blocks[1] | {"typed": ""}
    marks = (st.collect(it.state["line"], worksheet=test).answers[0].right for it in told)
    assert list(marks) == [True, False]


def test_the_course_uses_the_words_of_the_syllabuses():
    words = {
        "en": "sample space|favourable outcomes|mutually exclusive|conditional probability|"
        "factorial|combination|expected value|independent|Bernoulli trials",
        "ru": "элементарных исход|благоприятными исход|несовместн|условная вероятность|"
        "факториал|сочетани|математическим ожиданием|независимы|испытания Бернулли",
    }
    for language, listed in words.items():
        prose = " ".join(prose_of(number, language) for number in NUMBERS)
        assert [word for word in listed.split("|") if word not in prose] == []
    assert "ожидани" not in " ".join(texts_of(sheet_of(5, "ru"))).lower()


def prose_of(number, language):
    parts = sheet_of(number, language).parts
    return " ".join(word for it in parts if isinstance(it, Text) for word in it.markdown.split())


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


@and_the_test
def test_the_two_languages_give_the_same_fractions_and_treat_answers_alike(number):
    def facts(language):
        sheet = sheet_of(number, language)
        text = "\n".join(texts_of(sheet))
        numbers = re.findall(r"\d+[/.]\d+|\d+%", text.replace(",000", "000").replace(",", "."))
        variants = [it for question in marked(sheet) for it in question.variants]
        return numbers, [(it.tolerance, list(it.wrong), it.chance) for it in variants]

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
        "for n in range(1, 9): st.worksheet(n), st.worksheet(lesson=n)"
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
    [{}, {"number": 0}, {"number": 9}, {"number": "one"}, {"lesson": 9}, {"number": 1, "lesson": 1},
     {"number": 1, "language": "de"}],
)  # fmt: skip
def test_a_worksheet_that_does_not_exist_is_refused(given):
    with pytest.raises(st.SirTommyError):
        st.worksheet(**given)
