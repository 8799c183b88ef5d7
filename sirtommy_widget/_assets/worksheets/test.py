from fractions import Fraction
from math import comb

import sirtommy_widget as st
from sirtommy_widget._work.course import phrase

parts = [
    st.Note(
        phrase(
            en="Allow a calculator and rough paper. Give the first written answer a point for "
            "saying that the first card changes the deck, and a point for saying that a "
            "shuffle starts afresh. Give the second a point for saying that luck can explain "
            "ten games, and a point for many more deals, the same for both rules.",
            ru="Разрешите калькулятор и черновик. В первом объяснении дайте балл за мысль, что "
            "первая карта меняет колоду, и балл за то, что после тасования всё начинается "
            "заново. Во втором — балл за то, что итог десяти партий может быть случайным, и "
            "балл за предложение сыграть намного больше раскладов, одних и тех же для обоих "
            "правил.",
        ),
        minutes=40,
        own_pace=True,
    ),
    phrase(
        en="""
        Work on your own. Your answers are saved, and your teacher will mark them. You may type a
        fraction or a calculation, such as `1/2 * 1/3`.

        A full deck has 52 cards. An ace counts as 1, and cards are not put back.
        """,
        ru="""
        Работайте самостоятельно. Ответы сохраняются, а проверит их учитель. Можно записать дробь
        или выражение, например `1/2 * 1/3`.

        В полной колоде 52 карты. Туз считается за 1. Карты в колоду не возвращают.
        """,
    ),
    st.Question(
        phrase(
            en="A rule played 80 games, and won {won} of them. What is its relative frequency "
            "of a win?",
            ru="Правило сыграло 80 партий и выиграло {won} из них. Чему равна частота побед?",
        ),
        answer=lambda won: Fraction(won, 80),
        vary={"won": range(6, 20)},
        solution=lambda won: phrase(
            en=f"Divide the wins by the games: {won}/80.",
            ru=f"Делим число побед на число партий: {won}/80.",
        ),
        id="t.1",
    ),
    st.Question(
        phrase(
            en="From a full deck, {out} cards are out. Exactly one of them is an ace. What is "
            "the chance that the next card is an ace?",
            ru="Из полной колоды вышло {out} карт, и ровно одна из них — туз. Какова "
            "вероятность, что следующая карта — туз?",
        ),
        answer=lambda out: Fraction(3, 52 - out),
        vary={"out": range(5, 21)},
        chance=True,
        solution=lambda out: phrase(
            en=f"Three aces are left, so the chance is 3/{52 - out}.",
            ru=f"Осталось три туза, поэтому вероятность равна 3/{52 - out}.",
        ),
        id="t.2",
    ),
    st.Question(
        phrase(
            en="You turn over one card from a full deck. What is the chance that it is a spade, "
            "or has a rank from 1 to {rank}?",
            ru="Вы открываете одну карту из полной колоды. Какова вероятность, что это пика или "
            "карта достоинством от 1 до {rank} включительно?",
        ),
        answer=lambda rank: Fraction(13 + 3 * rank, 52),
        vary={"rank": range(2, 10)},
        chance=True,
        solution=lambda rank: phrase(
            en=f"Count the low spades once: (13 + {4 * rank} − {rank})/52 = {13 + 3 * rank}/52.",
            ru=f"Младшие пики считаем один раз: (13 + {4 * rank} − {rank})/52 = "
            f"{13 + 3 * rank}/52.",
        ),
        id="t.3",
    ),
    st.Question(
        phrase(
            en="A small deck has {cards} cards, and 3 of them are kings. You turn over two. "
            "What is the chance of at least one king?",
            ru="В маленькой колоде {cards} карт, из них 3 короля. Вы открываете две карты. "
            "Какова вероятность, что среди них есть хотя бы один король?",
        ),
        answer=lambda cards: 1 - Fraction(cards - 3, cards) * Fraction(cards - 4, cards - 1),
        vary={"cards": range(7, 17)},
        chance=True,
        solution=lambda cards: phrase(
            en=f"Take away the path with no king: 1 − {cards - 3}/{cards} × "
            f"{cards - 4}/{cards - 1}.",
            ru=f"Вычитаем путь без королей: 1 − {cards - 3}/{cards} · {cards - 4}/{cards - 1}.",
        ),
        id="t.4",
    ),
    st.Question(
        phrase(
            en="You have {different} different cards. How many combinations of three cards can "
            "you choose from them?",
            ru="У вас {different} разных карт. Сколько сочетаний по три карты можно из них "
            "составить?",
        ),
        answer=lambda different: comb(different, 3),
        vary={"different": range(6, 14)},
        solution=lambda different: phrase(
            en=f"Each hand has six orders: {different} × {different - 1} × {different - 2}/6 = "
            f"{comb(different, 3)}.",
            ru=f"У каждого набора шесть порядков: {different} · {different - 1} · "
            f"{different - 2}/6 = {comb(different, 3)}.",
        ),
        id="t.5",
    ),
    st.Question(
        phrase(
            en="Six waits for an ace were 9, 2, 30, {wait}, 4 and 21 cards long. What is their "
            "median?",
            ru="В шести опытах число карт до туза было таким: 9, 2, 30, {wait}, 4 и 21. Чему "
            "равна медиана?",
        ),
        answer=lambda wait: Fraction(9 + wait, 2),
        vary={"wait": range(10, 21)},
        solution=lambda wait: phrase(
            en=f"Put them in order, and go halfway between the middle two: (9 + {wait})/2.",
            ru=f"Записываем числа по возрастанию и берём полусумму двух средних: (9 + {wait})/2.",
        ),
        id="t.6",
    ),
    st.Question(
        phrase(
            en="You turn over one card from a full deck. A heart wins {prize} counters, a spade "
            "wins 4, and any other card wins nothing. What is the expected value of the "
            "prize?",
            ru="Вы открываете одну карту из полной колоды. Приз в фишках за черву — {prize}, за "
            "пику — 4, а за другие карты приза нет. Чему равно математическое ожидание "
            "приза?",
        ),
        answer=lambda prize: prize // 4 + 1,
        vary={"prize": range(8, 41, 4)},
        unit=phrase(en="counters", ru="фишек"),
        solution=lambda prize: phrase(
            en=f"Multiply each prize by its chance, and add: {prize} × 1/4 + 4 × 1/4 = "
            f"{prize // 4 + 1}.",
            ru=f"Умножаем призы на их вероятности и складываем: {prize} · 1/4 + 4 · 1/4 = "
            f"{prize // 4 + 1}.",
        ),
        id="t.7",
    ),
    st.Question(
        phrase(
            en="You win an ending with the chance 1/4. You play {trials} independent games. "
            "What is the chance of exactly two wins?",
            ru="Вы выигрываете окончание с вероятностью 1/4. Партии независимы, их число — "
            "{trials}. Какова вероятность ровно двух побед?",
        ),
        answer=lambda trials: Fraction(comb(trials, 2) * 3 ** (trials - 2), 4**trials),
        vary={"trials": range(3, 8)},
        chance=True,
        solution=lambda trials: phrase(
            en="Multiply the ways to choose two wins by the chance of each way: "
            f"{comb(trials, 2)} × {3 ** (trials - 2)}/{4**trials}.",
            ru="Умножаем число способов выбрать две победы на вероятность каждого: "
            f"{comb(trials, 2)} · {3 ** (trials - 2)}/{4**trials}.",
        ),
        id="t.8",
    ),
    phrase(
        en="""
        Two cards are face down in this ending. Work out which they are, and play both orders out on
        paper.
        """,
        ru="""
        В этом окончании закрыты две карты. Определите, какие, и разберите на черновике оба порядка.
        """,
    ),
    st.puzzle(0, hidden=2, vary=True),
    st.Question(
        phrase(
            en="**Explain why.** Two games with a shuffle between them are independent. Why are "
            "two cards from one deck not?",
            ru="**Объясните.** Две партии, между которыми колоду тасуют, независимы. Почему две "
            "карты из одной колоды зависимы?",
        ),
        written=True,
        points=2,
        id="t.10",
    ),
    st.Question(
        phrase(
            en="**Explain why.** Maya's rule won 3 games of 10, and Ben's won 1 of 10. Why does "
            "that not settle which is better? How would you settle it?",
            ru="**Объясните.** Правило Маши выиграло 3 партии из 10, а правило Бори — 1 из 10. "
            "Почему отсюда ещё не ясно, какое лучше? Как бы вы это выяснили?",
        ),
        written=True,
        points=2,
        id="t.11",
    ),
]

title = phrase(en="End test", ru="Итоговая контрольная")
sheet = st.Worksheet(title, parts, id="school-test")
