from fractions import Fraction
from math import comb, factorial

import sirtommy_widget as st
from sirtommy_widget._work.course import phrase


def second_card(ranks):
    if ranks[1] == ranks[0]:
        return "same"
    return "higher" if ranks[1] > ranks[0] else "lower"


ending = st.puzzle(4, hidden=4)

parts = [
    st.Note(
        phrase(
            en="Show a five with a nine on it. Which do we need first? Then take the vote.",
            ru="Покажите пятёрку, накрытую девяткой. Какая из них понадобится раньше? Затем "
            "голосуйте.",
        ),
        minutes=3,
    ),
    phrase(
        en="""
        ## Cards in your hand

        Shuffle 52 cards. Turn one over, and put the next on top of it. A card's **rank** is its
        number: an ace is 1, a jack 11, a queen 12 and a king 13.

        If the second card has a higher rank, it **buries** the first. In Sir Tommy that is bad news,
        because you need the low card first.
        """,  # noqa: E501
        ru="""
        ## Карты в руки

        Перетасуйте 52 карты. Откройте одну и положите на неё следующую. У каждой карты есть
        **достоинство**: туз — это 1, валет — 11, дама — 12, король — 13.

        Если вторая карта старше, она **запирает** первую. В пасьянсе «Сэр Томми» это плохо: ведь
        младшая карта понадобится раньше.
        """,
    ),
    st.Question(
        phrase(
            en="**Predict.** How often does the second card bury the first?",
            ru="**Предскажите.** Как часто вторая карта запирает первую?",
        ),
        choices=[
            phrase(en="Less than half the time", ru="Реже, чем в половине случаев"),
            phrase(en="Exactly half the time", ru="Ровно в половине случаев"),
            phrase(en="More than half the time", ru="Чаще, чем в половине случаев"),
        ],
        id="4.1",
    ),
    st.Note(
        phrase(
            en="Check that each pair makes three heaps, and not two.",
            ru="Проверьте, что у каждой пары три кучки, а не две.",
        ),
        minutes=4,
    ),
    phrase(
        en="""
        ## Try it

        Go through the deck two cards at a time. Make three heaps: the second card is higher, the
        same, or lower. Then let the computer try a few thousand times.
        """,
        ru="""
        ## Попробуйте

        Откройте всю колоду по две карты. Раскладывайте их на три кучки: вторая карта старше, такая же
        или младше. Потом пусть компьютер повторит опыт несколько тысяч раз.
        """,  # noqa: E501
    ),
    st.Question(
        phrase(
            en="In how many of your 26 tries was the second card higher?",
            ru="В скольких случаях из 26 вторая карта оказалась старше?",
        ),
        id="4.2",
    ),
    st.Note(
        phrase(
            en="Higher and lower come out level, and both a little under half. Ask where the "
            "rest went.",
            ru="«Старше» и «младше» идут вровень, и оба чуть реже половины. Спросите, куда "
            "делось остальное.",
        ),
        minutes=3,
    ),
    st.Experiment(
        second_card,
        title=phrase(
            en="Is the second card higher or lower?",
            ru="Вторая карта старше или младше?",
        ),
        names={
            "higher": phrase(en="Higher", ru="Старше"),
            "same": phrase(en="The same", ru="Такая же"),
            "lower": phrase(en="Lower", ru="Младше"),
        },
    ),
    st.Note(
        phrase(
            en="The king buries something wherever it goes. Take the vote, and leave it open. "
            "There are too many orders to play today, so we need a way to count them.",
            ru="Король что-нибудь запрёт в любой стопке. Проголосуйте и не называйте ответ. "
            "Сегодня порядков слишком много, чтобы сыграть все, — нужно научиться их "
            "считать.",
        ),
        minutes=4,
    ),
    phrase(
        en="""
        ## At the table

        Win by building every foundation up to the king. Only a pile's top card can go up. Face
        down, in any order, are an eight, a nine, a ten and a king.
        """,
        ru="""
        ## За столом

        Чтобы выиграть, соберите все основания до короля. Из стопки можно взять только верхнюю
        карту. Закрыты восьмёрка, девятка, десятка и король, их порядок неизвестен.
        """,
    ),
    st.Question(
        phrase(
            en="**Choose.** Where would you put the king? You will choose again after counting.",
            ru="**Выберите.** Куда бы вы положили короля? После подсчёта вы выберете ещё раз.",
        ),
        choices=ending.variants[0].choices,
        game=ending.game,
        id="4.13",
    ),
    st.Note(
        phrase(
            en="They work as far as Homework. Give real cards to anyone who cannot list the six "
            "orders. In the written answer, look for this: swapping the nine and the king "
            "pairs each winning order with a losing one.",
            ru="Ученики работают до домашнего задания. Тем, кто не может выписать шесть "
            "порядков, дайте настоящие карты. В объяснении ищите мысль: если поменять "
            "местами девятку и короля, каждому выигрышному порядку найдётся в пару "
            "проигрышный.",
        ),
        minutes=25,
        own_pace=True,
    ),
    phrase(
        en="""
        ## Count the orders

        Take an ace, a two and a three. Lay them in a row in every order that you can find, and write
        each one down.
        """,  # noqa: E501
        ru="""
        ## Посчитайте порядки

        Возьмите туза, двойку и тройку. Выложите их в ряд всеми возможными способами и запишите каждый
        порядок.
        """,  # noqa: E501
    ),
    st.Question(
        phrase(
            en="How many orders do three cards have?",
            ru="Сколькими способами можно выложить в ряд три карты?",
        ),
        answer=6,
        wrong={
            9: phrase(en="A card cannot be used twice.", ru="Одну карту нельзя положить дважды."),
            27: phrase(en="A card cannot be used twice.", ru="Одну карту нельзя положить дважды."),
        },
        nudge=phrase(
            en="List the orders that begin with the ace. Then do the same for the other cards.",
            ru="Выпишите порядки, которые начинаются с туза. Потом — с двойки и с тройки.",
        ),
        solution=phrase(
            en="There are 3 choices for the first place, then 2, then 1. That makes 3 × 2 × 1 = 6.",
            ru="На первое место есть 3 варианта, на второе — 2, на третье — 1. "
            "Всего 3 · 2 · 1 = 6.",
        ),
        id="4.3",
    ),
    phrase(
        en="""
        You do not need a list. Count the choices at each step, and **multiply the choices**.

        The product 3 × 2 × 1 is written $3!$ and called "three **factorial**". Any $n$ different
        cards have $n!$ orders.
        """,
        ru="""
        Выписывать всё не обязательно. Посчитайте варианты на каждом шаге и перемножьте. Это
        **правило умножения**.

        Произведение 3 · 2 · 1 записывают как $3!$ и читают «три **факториал**». У $n$ разных карт
        $n!$ порядков, или **перестановок**.
        """,
    ),
    st.Question(
        phrase(
            en="How many orders do {n} different cards have?",
            ru="Сколькими способами можно составить ряд из {n} разных карт?",
        ),
        answer=lambda n: factorial(n),
        vary={"n": range(4, 8)},
        wrong=lambda n: {
            n * (n + 1) // 2: phrase(
                en="Multiply the choices. Do not add them.",
                ru="Варианты нужно перемножить, а не сложить.",
            ),
            n**n: phrase(
                en="Each step has one card fewer to choose from.",
                ru="На каждом шаге карт на одну меньше.",
            ),
        },
        nudge=phrase(
            en="How many choices are there for the first place? For the second? Go on to the end.",
            ru="Сколько вариантов для первого места? Для второго? Дойдите до конца.",
        ),
        solution=lambda n: phrase(
            en=f"Start at {n}, and multiply all the way down to 1. That makes {factorial(n)}.",
            ru=f"Перемножим все числа от {n} до 1. Получится {factorial(n)}.",
        ),
        id="4.4",
    ),
    st.Question(
        phrase(
            en="Take the whole deck. In how many ways can you deal a first card and then a second?",
            ru="Возьмите всю колоду. "
            "Сколькими способами можно открыть первую карту, а за ней вторую?",
        ),
        answer=52 * 51,
        wrong={
            52 * 52: phrase(
                en="The first card cannot come again.",
                ru="Первая карта не может выйти ещё раз.",
            ),
            52 + 51: phrase(
                en="Multiply the choices. Do not add them.",
                ru="Варианты нужно перемножить, а не сложить.",
            ),
            1326: phrase(
                en="Here it matters which card comes first.",
                ru="Здесь важно, какая карта вышла первой.",
            ),
        },
        nudge=phrase(
            en="Count the choices for each card. You may type a product, with a * sign.",
            ru="Посчитайте варианты для каждой карты. Можно записать произведение со знаком *.",
        ),
        solution=phrase(
            en="Any of the 52 cards can be followed by any of the others: 52 × 51 = 2652.",
            ru="За любой из 52 карт может выйти любая из остальных: 52 · 51 = 2652.",
        ),
        id="4.5",
    ),
    st.Question(
        phrase(
            en="In a **hand** the order does not matter. "
            "How many different hands of two cards are there?",
            ru="Когда карты **на руках**, их порядок не важен. "
            "Сколько есть разных наборов из двух карт?",
        ),
        answer=comb(52, 2),
        wrong={
            52 * 51: phrase(
                en="Swap the two cards. Is that a new hand?",
                ru="Поменяйте две карты местами. Разве это новый набор?",
            ),
        },
        nudge=phrase(
            en="How many times did your last answer count each hand?",
            ru="Сколько раз каждый набор вошёл в ваш прошлый ответ?",
        ),
        solution=phrase(
            en="Each hand can be dealt in 2 orders: 52 × 51/2 = 1326.",
            ru="Каждый набор можно открыть в двух порядках: 52 · 51/2 = 1326.",
        ),
        id="4.6",
    ),
    phrase(
        en=r"""
        A choice in which the order does not matter is a **combination**. The number of ways to
        choose $k$ cards from $n$ is $C_n^k=\frac{n!}{k!(n-k)!}$. You have just found $C_{52}^2$.
        """,
        ru=r"""
        Наборы, в которых порядок не важен, называют **сочетаниями**. Число способов выбрать $k$
        карт из $n$ равно $C_n^k=\frac{n!}{k!(n-k)!}$. Вы только что нашли $C_{52}^2$.
        """,
    ),
    phrase(
        en="""
        ## From counts to chances

        All the ways to deal two cards are equally likely. So count the ways you want, and divide by
        all the ways.
        """,
        ru="""
        ## От подсчёта к вероятности

        Все способы открыть две карты равновозможны. Поэтому число нужных способов делят на число всех
        способов.
        """,  # noqa: E501
    ),
    st.Question(
        phrase(
            en="What is the chance that the two cards have the same rank?",
            ru="Какова вероятность, что две карты окажутся одного достоинства?",
        ),
        answer="1/17",
        chance=True,
        wrong={
            "1/13": phrase(
                en="One card of that rank is out already.",
                ru="Одна карта этого достоинства уже вышла.",
            ),
            "3/52": phrase(
                en="The second card comes from a smaller deck.",
                ru="Вторую карту берут уже из неполной колоды.",
            ),
            "1/221": phrase(
                en="That is for two aces. Any rank will do.",
                ru="Это для двух тузов. А подойдёт любое достоинство.",
            ),
        },
        nudge=phrase(
            en="The first card can be anything. How many cards then match it?",
            ru="Первая карта может быть любой. Сколько карт подойдёт ей в пару?",
        ),
        solution=phrase(
            en="Any first card has 3 partners: 52 × 3 = 156 ways. The chance is 156/2652 = 1/17.",
            ru="К любой первой карте есть 3 парные: 52 · 3 = 156 способов. "
            "Вероятность равна 156/2652 = 1/17.",
        ),
        id="4.7",
    ),
    st.Question(
        phrase(
            en='Swap the two cards, and "higher" turns into "lower". So those two are equally '
            "likely. What is the chance that the second card buries the first?",
            ru="Поменяйте карты местами, и «старше» превратится в «младше». Значит, эти два случая "
            "равновероятны. Какова вероятность, что вторая карта запрёт первую?",
        ),
        answer="8/17",
        chance=True,
        wrong={
            "1/2": phrase(
                en="You made three heaps, not two.",
                ru="У вас было три кучки, а не две.",
            ),
            "16/17": phrase(
                en="That is higher and lower together.",
                ru="Это «старше» и «младше» вместе.",
            ),
            "1/3": phrase(
                en="Were your three heaps the same size?",
                ru="Разве три кучки получились одинаковыми?",
            ),
        },
        nudge=phrase(
            en="Take the chance of the same rank away from 1. Share the rest equally.",
            ru="Вычтите из единицы вероятность пары. Остаток разделите поровну.",
        ),
        solution=phrase(
            en="The ranks differ with the chance 1 − 1/17 = 16/17. "
            "Half of that is 8/17 ≈ 0.47, a little less than half.",
            ru="Достоинства разные с вероятностью 1 − 1/17 = 16/17. "
            "Половина от этого — 8/17 ≈ 0,47, чуть меньше половины.",
        ),
        id="4.8",
    ),
    phrase(
        en="""
        ## Back at the table

        The hidden cards are an eight, a nine, a ten and a king. Piles 1 and 3 lose in every order.
        Count the other two.
        """,
        ru="""
        ## Снова за столом

        Закрыты восьмёрка, девятка, десятка и король. Стопки 1 и 3 проигрывают при любом порядке.
        Посчитайте две другие.
        """,
    ),
    st.Question(
        phrase(
            en="Pile 0 wins just when the hidden king comes last. How many orders is that?",
            ru="Стопка 0 выигрывает, только когда закрытый король выходит последним. Сколько "
            "таких порядков?",
        ),
        answer=6,
        wrong={
            24: phrase(
                en="That is all the orders. The king's place is fixed.",
                ru="Это все порядки. А место короля уже выбрано.",
            ),
            1: phrase(
                en="The other three cards may come in any order.",
                ru="Остальные три карты могут идти в любом порядке.",
            ),
        },
        nudge=phrase(
            en="Put the king last. In how many orders can the others come?",
            ru="Положите короля последним. Сколькими способами можно разложить остальные карты?",
        ),
        solution=phrase(
            en="The other three cards have 3 × 2 × 1 = 6 orders.",
            ru="У остальных трёх карт 3 · 2 · 1 = 6 порядков.",
        ),
        id="4.14",
    ),
    st.Question(
        phrase(
            en="Pile 2 wins just when the nine comes at any time before the hidden king. How "
            "many orders is that?",
            ru="Стопка 2 выигрывает, только когда девятка выходит раньше закрытого короля, не "
            "обязательно прямо перед ним. Сколько таких порядков?",
        ),
        answer=12,
        wrong={
            6: phrase(
                en="The nine need not be first, or next to the king.",
                ru="Девятка не обязана быть первой или стоять рядом с королём.",
            ),
            24: phrase(
                en="That is all the orders. In some, the king is before the nine.",
                ru="Это все порядки. В некоторых король идёт раньше девятки.",
            ),
        },
        nudge=phrase(
            en="Count all the orders. What happens if you swap the nine and the king?",
            ru="Посчитайте все порядки. Что будет, если поменять местами девятку и короля?",
        ),
        solution=phrase(
            en="There are 4 × 3 × 2 × 1 = 24 orders. The nine is before the king in half of "
            "them: 24/2 = 12.",
            ru="Всего порядков 4 · 3 · 2 · 1 = 24. Девятка раньше короля в половине из них: "
            "24/2 = 12.",
        ),
        id="4.15",
    ),
    phrase(
        en="**Choose again.** Use what you counted.",
        ru="**Выберите снова.** Используйте свои подсчёты.",
    ),
    ending,
    st.Question(
        phrase(
            en="**Explain why.** How can you tell in what share of the orders the nine comes "
            "before the king, without listing them?",
            ru="**Объясните.** Как узнать, в какой доле порядков девятка идёт раньше короля, не "
            "выписывая их?",
        ),
        written=True,
        id="4.16",
    ),
    phrase(
        en="""
        **Remember.** Multiply the choices at each step. If the order does not matter, divide by the
        number of orders.
        """,
        ru="""
        **Запомните.** Варианты на каждом шаге перемножают. Если порядок не важен, результат делят на
        число порядков.
        """,  # noqa: E501
    ),
    phrase(en="## Homework", ru="## Домашнее задание"),
    st.Question(
        phrase(
            en="You deal three cards. What is the chance that none is an ace?",
            ru="Вы открываете три карты. Какова вероятность, что среди них нет туза?",
        ),
        answer="4324/5525",
        chance=True,
        wrong={
            Fraction(48, 52) ** 3: phrase(
                en="The cards are not put back.",
                ru="Карты в колоду не возвращают.",
            ),
            "1201/5525": phrase(
                en="That is the chance of at least one ace.",
                ru="Это вероятность, что хотя бы один туз есть.",
            ),
        },
        nudge=phrase(
            en="Count the ways to deal three cards from the 48 that are not aces, and then from "
            "all 52.",
            ru="Посчитайте способы открыть три карты из 48 «не тузов», а потом из всех 52.",
        ),
        solution=phrase(
            en="Divide the ways with no ace by all the ways: (48 × 47 × 46)/(52 × 51 × 50) ≈ 0.78.",
            ru="Делим число способов без туза на число всех способов: "
            "(48 · 47 · 46)/(52 · 51 · 50) ≈ 0,78.",
        ),
        id="4.9",
    ),
    st.Question(
        phrase(
            en="You deal four cards. What is the chance that all four ranks are different?",
            ru="Вы открываете четыре карты. Какова вероятность, что все они разного достоинства?",
        ),
        answer="2816/4165",
        chance=True,
        nudge=phrase(
            en="Each card rules out its whole rank. So the choices go 52, then 48, and so on.",
            ru="Каждая карта исключает всё своё достоинство. "
            "Вариантов будет 52, потом 48 и так далее.",
        ),
        solution=phrase(
            en="Each card rules out four cards: (52 × 48 × 44 × 40)/(52 × 51 × 50 × 49) ≈ 0.68.",
            ru="Каждая карта исключает четыре: (52 · 48 · 44 · 40)/(52 · 51 · 50 · 49) ≈ 0,68.",
        ),
        id="4.10",
    ),
    st.Question(
        phrase(
            en="**A challenge.** You deal three cards. "
            "What is the chance that each is lower than the one before?",
            ru="**Задача со звёздочкой.** Вы открываете три карты. "
            "Какова вероятность, что каждая следующая младше предыдущей?",
        ),
        answer="176/1275",
        chance=True,
        wrong={
            "1/6": phrase(
                en="That would be right if ranks never repeated.",
                ru="Так было бы, если бы достоинства не повторялись.",
            ),
            "352/425": phrase(
                en="Those ranks are all different. How many of their orders go down?",
                ru="Это три разных достоинства. А сколько их порядков идут по убыванию?",
            ),
            "8/17 * 8/17": phrase(
                en="After one step down, a second is harder. Count the orders instead.",
                ru="Второй шаг вниз труднее первого. Лучше посчитайте порядки.",
            ),
        },
        nudge=phrase(
            en="First the ranks must all differ. Then just one of their orders will do.",
            ru="Во-первых, достоинства должны быть разными. "
            "Во-вторых, годится только один их порядок.",
        ),
        solution=phrase(
            en="The ranks differ with the chance (52 × 48 × 44)/(52 × 51 × 50) = 352/425. "
            "One of their 6 orders goes down: 352/425 × 1/6 = 176/1275.",
            ru="Достоинства разные с вероятностью (52 · 48 · 44)/(52 · 51 · 50) = 352/425. "
            "По убыванию идёт один порядок из шести: 352/425 · 1/6 = 176/1275.",
        ),
        id="4.11",
    ),
    phrase(
        en="""
        ### Check

        Set the slider to 4, and check your answer about four different ranks. Then try more cards.
        """,
        ru="""
        ### Проверьте

        Поставьте ползунок на 4 и проверьте свой ответ про четыре разных достоинства. Потом возьмите
        больше карт.
        """,
    ),
    st.Experiment(
        lambda ranks, n: len(set(ranks[:n])) == n,
        vary={"n": range(3, 9)},
        exact=lambda n: Fraction(comb(13, n) * 4**n, comb(52, n)),
        title=phrase(
            en="Do {n} cards all have different ranks?",
            ru="Все ли достоинства разные у {n} карт?",
        ),
    ),
    st.Question(
        phrase(
            en='With how many cards are "all different" and "some the same" about equally likely?',
            ru="При каком числе карт «все разные» и «есть одинаковые» почти равновероятны?",
        ),
        answer=5,
        unit=phrase(en="cards", ru="карт"),
        nudge=phrase(
            en="Shuffle a thousand times at each place of the slider. Look for two equal bars.",
            ru="Проведите по тысяче опытов при каждом положении ползунка. "
            "Ищите два равных столбика.",
        ),
        solution=phrase(
            en="With 5 cards the chance is 2112/4165 ≈ 0.51. "
            "Repeats come sooner than most people think.",
            ru="Для 5 карт вероятность равна 2112/4165 ≈ 0,51. "
            "Совпадения начинаются раньше, чем обычно думают.",
        ),
        id="4.12",
    ),
]

title = phrase(en="4. Does the second card bury the first?", ru="4. Запрёт ли вторая карта первую?")
sheet = st.Worksheet(title, parts, id="school-4")
