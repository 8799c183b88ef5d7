from fractions import Fraction
from math import comb

import sirtommy_widget as st
from sirtommy_widget._work.course import phrase


def winners(cards):
    first_ranks = {}
    for card in cards:
        if card.rank in (6, 9, 10):
            first_ranks.setdefault(card.suit, card.rank)
        if len(first_ranks) == 4:
            break
    return sum(rank != 9 for rank in first_ranks.values())


def chance_of(wins, games):
    return comb(games, wins) * Fraction(2, 3) ** wins * Fraction(1, 3) ** (games - wins)


ending = st.puzzle(7, hidden=3)
offers = [
    phrase(en="One game on pile 2", ru="Одна партия со стопкой 2"),
    phrase(en="Two games on pile 1", ru="Две партии со стопкой 1"),
]

parts = [
    st.Note(
        phrase(
            en="Put the class in teams of four. Take the vote, and keep it for the end of the "
            "lesson.",
            ru="Разбейте класс на команды по четыре человека. Проголосуйте и вернитесь к "
            "ответам в конце урока.",
        ),
        minutes=3,
    ),
    phrase(
        en="""
        ## A hard game

        A simple rule for Sir Tommy wins about 8% of its games. Thirty pupils each shuffle a deck of
        their own, and play one game by that rule.
        """,
        ru="""
        ## Трудная игра

        По простому правилу в «Сэре Томми» удаётся выиграть около 8% партий. Тридцать учеников
        тасуют каждый свою колоду и играют по этому правилу одну партию.
        """,
    ),
    st.Question(
        phrase(
            en="**Predict.** Will anyone win?",
            ru="**Предскажите.** Выиграет ли хоть кто-нибудь?",
        ),
        choices=[
            phrase(en="Probably not", ru="Скорее всего, нет"),
            phrase(en="It is about even", ru="Шансы примерно равны"),
            phrase(en="Very likely", ru="Скорее всего, да"),
            phrase(en="For certain", ru="Обязательно"),
        ],
        id="7.1",
    ),
    st.Note(
        phrase(
            en="Ask what we would have to know to choose well.",
            ru="Спросите, что нужно знать для хорошего выбора.",
        ),
        minutes=3,
    ),
    phrase(
        en="""
        ## At the table

        Win by building every foundation up to the king. Only a pile's top card can go up. Face
        down, in any order, are a six, a nine and a ten.

        One win gets you a prize. You may play **once** with the king on pile 2, or **twice** with
        the king on pile 1. The hidden cards are shuffled before each game.
        """,
        ru="""
        ## За столом

        Чтобы выиграть, соберите все основания до короля. Из стопки можно взять только верхнюю
        карту. Закрыты шестёрка, девятка и десятка, их порядок неизвестен.

        Для приза достаточно одной победы. Можно сыграть **один раз**, положив короля в стопку 2,
        или **два раза**, кладя его в стопку 1. Перед каждой партией закрытые карты перемешивают.
        """,
    ),
    st.Question(
        phrase(
            en="**Choose.** Which offer would you take?",
            ru="**Выберите.** Какое предложение вы примете?",
        ),
        choices=offers,
        game=ending.game,
        id="7.2",
    ),
    st.Note(
        phrase(
            en="Pile 1 wins three orders, and pile 2 wins four. Ask which orders pile 2 loses: "
            "those with the nine first.",
            ru="Стопка 1 выигрывает при трёх порядках, стопка 2 — при четырёх. Спросите, когда "
            "стопка 2 проигрывает: если первой идёт девятка.",
        ),
        minutes=5,
    ),
    ending.board(),
    st.Note(
        phrase(
            en="Each pupil needs three cards, or three slips of paper. Every member of a team "
            "enters the team's number.",
            ru="Каждому нужны три карты или три бумажки. Результат команды вводит каждый её "
            "участник.",
        ),
        minutes=4,
    ),
    phrase(
        en="""
        ## Try it

        Pile 2 wins unless the nine comes first. Make a team of four. Each of you shuffles a six, a
        nine and a ten, and turns one over. If it is not the nine, you have won.
        """,
        ru="""
        ## Попробуйте

        Стопка 2 выигрывает, если только первой не выйдет девятка. Соберите команду из четырёх
        человек. Пусть каждый перемешает шестёрку, девятку и десятку и откроет одну карту. Если это
        не девятка, он выиграл.
        """,
    ),
    st.Question(
        phrase(
            en="How many of your four won?",
            ru="Сколько человек из четырёх выиграло?",
        ),
        choices=range(5),
        id="7.3",
    ),
    st.Note(
        phrase(
            en="First let everyone press **1 time**, and compare with the teams' own wins. Then "
            "go to 100. Come back here at the end, to lay the binomial law over the class's "
            "bars.",
            ru="Сначала пусть каждый нажмёт **1 раз**: сравните с победами команд. Затем по 100 "
            "раз. В конце урока вернитесь сюда и наложите на столбики класса биномиальное "
            "распределение.",
        ),
        minutes=3,
    ),
    phrase(
        en="""
        One shuffle below plays for a whole team. Each player has a suit, and wins unless its nine
        comes before its six and its ten.
        """,
        ru="""
        В модели ниже каждый опыт — игра всей команды. У каждого игрока своя масть. Он проигрывает,
        только если её девятка выйдет раньше и шестёрки, и десятки.
        """,
    ),
    st.Experiment(
        winners,
        cards=True,
        exact={wins: chance_of(wins, 4) for wins in range(5)},
        title=phrase(
            en="How many of four players win?",
            ru="Сколько игроков из четырёх выиграет?",
        ),
        label=phrase(en="Winners", ru="Победителей"),
    ),
    st.Note(
        phrase(
            en="They work as far as Homework. The usual slip is to add the chances of two "
            "games. In the written answer, look for this: with no new shuffle, the second "
            "game repeats the first, so the games are not independent and the chance stays "
            "1/2.",
            ru="Ученики работают до домашнего задания. Обычная ошибка — сложить вероятности "
            "двух партий. В объяснении ищите мысль: без перемешивания вторая партия "
            "повторяет первую, партии зависимы, и вероятность остаётся равной 1/2.",
        ),
        minutes=21,
        own_pace=True,
    ),
    phrase(
        en="""
        ## Count

        Two events are **independent** if one tells you nothing about the other. Two games with a
        shuffle between them are independent. Two cards from one deck are not, because the first is
        gone when the second comes.

        For independent events, **multiply the chances** to find the chance of both.
        """,
        ru="""
        ## Посчитайте

        Два события **независимы**, если одно ничего не говорит о другом. Две партии, между которыми
        карты перемешали, независимы. А две карты из одной колоды зависимы: когда выходит вторая,
        первой в колоде уже нет.

        Чтобы найти вероятность того, что случатся оба независимых события, **их вероятности
        перемножают**.
        """,
    ),
    st.Question(
        phrase(
            en="Pile 1 wins with the chance 1/2. You play it twice, with a new shuffle. What is "
            "the chance of at least one win?",
            ru="Стопка 1 выигрывает с вероятностью 1/2. Вы играете дважды, каждый раз "
            "перемешивая карты. Какова вероятность хотя бы одной победы?",
        ),
        answer="3/4",
        chance=True,
        wrong={
            1: phrase(
                en="You could lose both. Add chances only for mutually exclusive events.",
                ru="Можно и проиграть обе партии. Складывают вероятности только несовместных "
                "событий.",
            ),
            "1/4": phrase(
                en="That is the chance of two losses, or of two wins.",
                ru="Это вероятность двух поражений или двух побед.",
            ),
            "1/2": phrase(en="Two wins count too.", ru="Две победы тоже годятся."),
        },
        nudge=phrase(
            en="Find the chance of losing both, and take it away from 1.",
            ru="Найдите вероятность проиграть обе партии и вычтите её из единицы.",
        ),
        solution=phrase(
            en="Only two losses will not do: 1 − 1/2 × 1/2 = 3/4.",
            ru="Не годятся только два поражения: 1 − 1/2 · 1/2 = 3/4.",
        ),
        id="7.4",
    ),
    st.Question(
        phrase(
            en="**Choose again.** Which offer is more likely to get you the prize?",
            ru="**Выберите снова.** С каким предложением приз вероятнее?",
        ),
        choices=offers,
        answer=offers[1],
        nudge=phrase(
            en="Compare your last answer with the chance of pile 2 on the board.",
            ru="Сравните прошлый ответ с вероятностью для стопки 2 в таблице.",
        ),
        solution=phrase(
            en="Two games give 3/4 = 9/12, and one game gives 2/3 = 8/12. Two tries on the "
            "worse pile are better.",
            ru="Две партии дают 3/4 = 9/12, а одна — 2/3 = 8/12. Две попытки с худшей стопкой "
            "выгоднее.",
        ),
        id="7.5",
    ),
    st.Question(
        phrase(
            en="**Explain why.** Suppose that the hidden cards were not shuffled again, and "
            "came in the same order in both games. Which offer would you take then, and why?",
            ru="**Объясните.** Пусть закрытые карты не перемешивают заново, и в обеих партиях "
            "они идут в одном порядке. Какое предложение вы примете тогда и почему?",
        ),
        written=True,
        id="7.6",
    ),
    phrase(
        en="""
        ## How many will win?

        Independent games with the same chance of a win are called **Bernoulli trials**. Write $p$
        for the chance of a win, and $q=1-p$ for a loss. Your team made four trials, with $p=2/3$.

        Say that only Anna and Ben win. That has the chance $p^2q^2$. But the two winners can be
        chosen in $C_4^2=6$ ways, so exactly two wins have the chance $6p^2q^2$.

        In the same way, the chance of exactly $k$ wins in $n$ trials is $C_n^k p^k q^{n-k}$. This
        is the **binomial law**.
        """,
        ru="""
        ## Сколько человек выиграет?

        Независимые партии с одной и той же вероятностью победы — это **испытания Бернулли**.
        Вероятность победы обозначают $p$, а поражения — $q=1-p$. Ваша команда провела четыре
        испытания с $p=2/3$.

        Пусть выиграли только Аня и Боря. Вероятность этого равна $p^2q^2$. Но двух победителей
        можно выбрать $C_4^2=6$ способами, поэтому вероятность ровно двух побед равна $6p^2q^2$.

        Точно так же вероятность ровно $k$ побед в $n$ испытаниях равна $C_n^k p^k q^{n-k}$. Это
        **формула Бернулли**, она задаёт **биномиальное распределение**.
        """,
    ),
    st.Question(
        phrase(
            en="What is the chance that nobody in a team of four wins?",
            ru="Какова вероятность, что в команде из четырёх человек не выиграет никто?",
        ),
        answer="1/81",
        chance=True,
        wrong={
            "16/81": phrase(
                en="That is the chance that all four win.",
                ru="Это вероятность, что выиграют все четверо.",
            ),
            "1/3": phrase(en="That is for one player.", ru="Это для одного игрока."),
            "65/81": phrase(
                en="That is the chance that somebody loses.",
                ru="Это вероятность, что хоть кто-то проиграет.",
            ),
        },
        nudge=phrase(
            en="All four must lose. Multiply their chances.",
            ru="Проиграть должны все четверо. Перемножьте вероятности.",
        ),
        solution=phrase(
            en="It is 1/3 × 1/3 × 1/3 × 1/3 = 1/81.",
            ru="Она равна 1/3 · 1/3 · 1/3 · 1/3 = 1/81.",
        ),
        id="7.7",
    ),
    st.Question(
        phrase(
            en="What is the chance that exactly three of the four win? Compare it with the bars "
            "above.",
            ru="Какова вероятность, что выиграют ровно трое из четырёх? Сравните её со "
            "столбиками выше.",
        ),
        answer="32/81",
        chance=True,
        wrong={
            "8/81": phrase(
                en="Any of the four could be the one who loses.",
                ru="Проигравшим может оказаться любой из четверых.",
            ),
            "8/27": phrase(
                en="The fourth player must lose, and could be any of them.",
                ru="Четвёртый должен проиграть, и им может оказаться любой.",
            ),
        },
        nudge=phrase(
            en="Multiply for three wins and a loss. In how many ways can the loser be chosen?",
            ru="Перемножьте вероятности трёх побед и поражения. Сколькими способами можно "
            "выбрать проигравшего?",
        ),
        solution=phrase(
            en="There are four ways to choose the loser: 4 × 2/3 × 2/3 × 2/3 × 1/3 = 32/81 ≈ 0.40.",
            ru="Проигравшего можно выбрать четырьмя способами: 4 · 2/3 · 2/3 · 2/3 · 1/3 = "
            "32/81 ≈ 0,40.",
        ),
        id="7.8",
    ),
    st.Question(
        phrase(
            en="Back to the hard game. Each of 30 pupils wins with the chance 0.08. What is the "
            "chance that anyone wins? You may type a power, such as `0.5^3`.",
            ru="Вернёмся к трудной игре. Каждый из 30 учеников выигрывает с вероятностью 0,08. "
            "Какова вероятность, что выиграет хоть кто-нибудь? Можно записать степень, "
            "например `0,5^3`.",
        ),
        answer=1 - Fraction(92, 100) ** 30,
        chance=True,
        wrong={
            Fraction(92, 100) ** 30: phrase(
                en="That is the chance that nobody wins. One step is left.",
                ru="Это вероятность, что не выиграет никто. Остался один шаг.",
            ),
        },
        nudge=phrase(
            en="First find the chance that all of them lose.",
            ru="Сначала найдите вероятность, что проиграют все.",
        ),
        solution=phrase(
            en="All of them lose with the chance 0.92^30, which is about 0.082. So somebody "
            "wins with a chance of about 0.918. That is very likely, but not certain.",
            ru="Все проиграют с вероятностью 0,92^30, это около 0,082. Значит, кто-нибудь "
            "выиграет с вероятностью около 0,918. Это очень вероятно, но не обязательно.",
        ),
        id="7.9",
    ),
    phrase(
        en="""
        **Remember.** Multiply the chances of independent events. For "at least one", find the
        chance of none, and take it away from 1.
        """,
        ru="""
        **Запомните.** Вероятности независимых событий перемножают. Для «хотя бы одного» найдите
        вероятность, что не будет ни одного, и вычтите её из единицы.
        """,
    ),
    phrase(en="## Homework", ru="## Домашнее задание"),
    st.Question(
        phrase(
            en="You turn over five cards from one deck, and count the aces. Are these five "
            "Bernoulli trials?",
            ru="Вы открываете пять карт из одной колоды и считаете тузы. Можно ли считать это "
            "пятью испытаниями Бернулли?",
        ),
        answer=False,
        nudge=phrase(
            en="Does the first card change the chance for the second?",
            ru="Меняет ли первая карта вероятность для второй?",
        ),
        solution=phrase(
            en="No. After an ace, the chance of another falls from 4/52 to 3/51, so the cards "
            "are not independent.",
            ru="Нет. После туза вероятность следующего падает с 4/52 до 3/51, так что карты "
            "зависимы.",
        ),
        id="7.10",
    ),
    st.Question(
        phrase(
            en="You play the ending {games} times on pile 2, with a new shuffle each time. What "
            "is the chance of exactly two losses?",
            ru="Вы разыгрываете это окончание, кладя короля в стопку 2, и каждый раз перемешиваете "
            "карты. Всего партий: {games}. Какова вероятность ровно двух поражений?",
        ),
        answer=lambda games: chance_of(games - 2, games),
        vary={"games": range(5, 9)},
        chance=True,
        wrong=lambda games: {
            chance_of(games - 2, games) / comb(games, 2): phrase(
                en="In how many ways can the two lost games be chosen?",
                ru="Сколькими способами можно выбрать две проигранные партии?",
            ),
            chance_of(2, games): phrase(en="That is for two wins.", ru="Это для двух побед."),
        },
        nudge=phrase(
            en="Use the binomial law. How many wins are there?",
            ru="Примените формулу Бернулли. Сколько будет побед?",
        ),
        solution=lambda games: phrase(
            en=f"Choose the two losses in {comb(games, 2)} ways. Each way has the chance "
            f"{2 ** (games - 2)}/{3**games}, which makes {chance_of(games - 2, games)}.",
            ru=f"Число способов выбрать два поражения — {comb(games, 2)}. Вероятность каждого "
            f"равна {2 ** (games - 2)}/{3**games}, всего {chance_of(games - 2, games)}.",
        ),
        id="7.11",
    ),
    st.Question(
        phrase(
            en="A school has {pupils} pupils. Each plays the hard game once, with the chance "
            "0.08. What is the expected number of winners?",
            ru="В школе {pupils} учеников. Каждый играет в трудную игру один раз и выигрывает с "
            "вероятностью 0,08. Чему равно математическое ожидание числа победителей?",
        ),
        answer=lambda pupils: pupils * 8 // 100,
        vary={"pupils": range(200, 901, 50)},
        nudge=phrase(
            en="Each pupil brings 0.08 of a win, on average.",
            ru="Каждый ученик приносит в среднем 0,08 победы.",
        ),
        solution=lambda pupils: phrase(
            en=f"Expected values add up: {pupils} × 0.08 = {pupils * 8 // 100}.",
            ru=f"Математические ожидания складываются: {pupils} · 0,08 = {pupils * 8 // 100}.",
        ),
        id="7.12",
    ),
]

title = phrase(en="7. Will anyone win?", ru="7. Выиграет ли хоть кто-нибудь?")
sheet = st.Worksheet(title, parts, id="school-7")
