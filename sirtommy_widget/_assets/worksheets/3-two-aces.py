from fractions import Fraction

import sirtommy_widget as st
from sirtommy_widget._work.course import phrase

ace = phrase(en="Ace", ru="Туз")
other = phrase(en="No ace", ru="Не туз")
ending = st.puzzle(5, hidden=3)

parts = [
    st.Note(
        phrase(
            en="Ask for a reason for 1 in 2, and for 1 in 4. Both sound good, and both are wrong.",
            ru="Попросите обосновать ответы «1 из 2» и «1 из 4». Оба звучат убедительно, и оба "
            "неверны.",
        ),
        minutes=2,
    ),
    phrase(
        en="""
        ## Cards in your hand

        Take just four cards: two aces and two twos. Shuffle them face down, and turn over two. You
        win if both are aces.
        """,
        ru="""
        ## Карты в руки

        Возьмите всего четыре карты: два туза и две двойки. Перемешайте их рубашкой вверх и откройте
        две. Вы выигрываете, если обе — тузы.
        """,
    ),
    st.Question(
        phrase(
            en="**Predict.** How often will you win?",
            ru="**Предскажите.** Как часто вы будете выигрывать?",
        ),
        choices=[
            phrase(en="1 time in 2", ru="1 раз из 2"),
            phrase(en="1 time in 3", ru="1 раз из 3"),
            phrase(en="1 time in 4", ru="1 раз из 4"),
            phrase(en="1 time in 6", ru="1 раз из 6"),
        ],
        id="3.1",
    ),
    st.Note(
        phrase(
            en="Give each pair four cards. Twelve games take two minutes.",
            ru="Дайте каждой паре четыре карты. На двенадцать игр хватит двух минут.",
        ),
        minutes=3,
    ),
    phrase(
        en="""
        ## Try it

        Play 12 times with your cards. Then let the computer play a thousand times.
        """,
        ru="""
        ## Попробуйте

        Сыграйте своими картами 12 раз. Потом пусть компьютер сыграет тысячу раз.
        """,
    ),
    st.Question(
        phrase(en="How many of your 12 games did you win?", ru="Сколько раз из 12 вы выиграли?"),
        id="3.2",
    ),
    st.Note(
        phrase(
            en="Which prediction does the class's line support? The tree will say why.",
            ru="Какое предсказание подтверждает линия класса? Почему так, объяснит дерево.",
        ),
        minutes=2,
    ),
    st.Experiment(
        lambda ranks: ranks[:2].count(1) == 2,
        rules=st.Rules(ranks=2, suits=2),
        title=phrase(en="Two aces from four cards?", ru="Два туза из четырёх карт?"),
    ),
    st.Note(
        phrase(
            en="A queen on a queen looks safe, so expect votes for pile 2.",
            ru="Дама на даму выглядит надёжно, так что ждите голосов за стопку 2.",
        ),
        minutes=2,
    ),
    phrase(
        en="""
        ## At the table

        Win by building every foundation up to the king. Only a pile's top card can go up. Face
        down, in any order, are a nine, a jack and a king.
        """,
        ru="""
        ## За столом

        Чтобы выиграть, соберите все основания до короля. Из стопки можно взять только верхнюю
        карту. Закрыты девятка, валет и король, их порядок неизвестен.
        """,
    ),
    ending,
    st.Note(
        phrase(
            en="Ask for the one order that pile 0 wins and pile 2 loses. Who played it, and "
            "where did the jack go?",
            ru="Найдите с классом порядок, при котором стопка 0 выигрывает, а стопка 2 — нет. "
            "Кто его играл и куда положил валета?",
        ),
        minutes=5,
    ),
    ending.board(),
    st.Note(
        phrase(
            en="Show both votes. Pile 0 wins three orders and pile 2 wins two, so even the best "
            "move loses half the time.",
            ru="Покажите оба голосования. Стопка 0 выигрывает при трёх порядках, стопка 2 — при "
            "двух. Даже лучший ход в половине случаев проигрывает.",
        ),
        minutes=3,
    ),
    phrase(
        en="**Choose again.** Use what you counted.",
        ru="**Выберите снова.** Используйте свои подсчёты.",
    ),
    ending,
    st.Note(
        phrase(
            en="They work as far as Homework. Ask anyone who is stuck what is left in the deck. "
            "In the written answer, look for this: both piles win if the nine is first, but "
            "only pile 0 also wins jack, nine, king. That makes 1/2 against 1/3.",
            ru="Ученики работают до домашнего задания. Тех, кто застрял, спрашивайте, что "
            "осталось в колоде. В объяснении ищите мысль: если девятка первая, выигрывают "
            "обе стопки, но при порядке «валет, девятка, король» — только стопка 0. Отсюда "
            "1/2 против 1/3.",
        ),
        minutes=22,
        own_pace=True,
    ),
    phrase(
        en="""
        ## Count

        A **tree** shows what can happen, one card at a time. Each branch has its chance written on
        it.

        Go back to your two aces and two twos. The first card is an ace 2 times in 4. Take that ace
        away, and look at what is left: three cards, with only one ace.
        """,
        ru="""
        ## Посчитайте

        **Дерево** показывает, что может случиться, карта за картой. На каждой ветке написана её
        вероятность.

        Вернитесь к двум тузам и двум двойкам. Первая карта — туз в 2 случаях из 4. Отложите этого
        туза и посмотрите, что осталось: три карты, и туз среди них только один.
        """,
    ),
    st.Figure.tree(
        [
            (ace, "2/4", [(ace, "1/3"), (other, "2/3")]),
            (other, "2/4", [(ace, "2/3"), (other, "1/3")]),
        ]
    ),
    st.Question(
        phrase(
            en="Imagine {games} games that go just as the tree says. "
            "Half of them begin with an ace. "
            "In a third of those, the second card is an ace too. How many games do you win?",
            ru="Представьте {games} игр, которые идут точно по дереву. Половина из них начинается "
            "с туза. В трети этих игр вторая карта — тоже туз. Сколько игр вы выиграете?",
        ),
        answer=lambda games: games // 6,
        unit=phrase(en="games", ru="игр"),
        vary={"games": [60, 90, 120, 180, 240, 300]},
        wrong=lambda games: {
            games // 2: phrase(
                en="Those begin with an ace. Take a third of them.",
                ru="Столько игр начинается с туза. Найдите треть от них.",
            ),
            games // 3: phrase(
                en="Take a third of the half, not of all the games.",
                ru="Нужна треть от половины, а не от всех игр.",
            ),
            Fraction(1, 6): phrase(
                en="That is the share of the games. How many games is it?",
                ru="Это доля игр. А сколько это игр?",
            ),
        },
        nudge=phrase(
            en="First take half. Then take a third of that.",
            ru="Сначала найдите половину, а потом треть от неё.",
        ),
        solution=lambda games: phrase(
            en=f"Half is {games}/2 = {games // 2}. A third of that is "
            f"{games // 2}/3 = {games // 6}. You win one game in six: 1/2 × 1/3 = 1/6.",
            ru=f"Половина — это {games}/2 = {games // 2}. Треть от неё — "
            f"{games // 2}/3 = {games // 6}. Выигрывает одна игра из шести: 1/2 · 1/3 = 1/6.",
        ),
        id="3.3",
    ),
    phrase(
        en="""
        To take a part of a part, we multiply. So **multiply along a path** of the tree.

        ## The whole deck

        Turn over two cards from all 52. The second card's chance depends on what the first was. It
        is a **conditional probability**.
        """,
        ru="""
        Чтобы найти часть от части, дроби умножают. Поэтому **вдоль пути по дереву вероятности
        умножают**.

        ## Вся колода

        Откроем две карты из 52. Вероятность для второй карты зависит от того, какой была первая.
        Это **условная вероятность**.
        """,
    ),
    st.Figure.tree(
        [
            (ace, "4/52", [(ace, "?"), (other, "48/51")]),
            (other, "48/52", [(ace, "4/51"), (other, "47/51")]),
        ]
    ),
    st.Question(
        phrase(
            en="The first card was an ace. What is the chance that the second is an ace too?",
            ru="Первая карта оказалась тузом. Какова вероятность, что и вторая — туз?",
        ),
        answer="3/51",
        chance=True,
        wrong={
            "4/52": phrase(
                en="One ace has gone. What is left in the deck?",
                ru="Один туз уже вышел. Что осталось в колоде?",
            ),
            "3/52": phrase(
                en="There is one card fewer in the deck too.",
                ru="Карт в колоде тоже стало на одну меньше.",
            ),
            "4/51": phrase(en="There is one ace fewer too.", ru="Тузов тоже стало на один меньше."),
        },
        nudge=phrase(
            en="How many aces are left? How many cards?",
            ru="Сколько осталось тузов? А сколько всего карт?",
        ),
        solution=phrase(
            en="There are 3 aces left among 51 cards: 3/51. "
            "The branches of one fork add up to one: 3/51 + 48/51 = 1.",
            ru="Осталось 3 туза на 51 карту: 3/51. У веток одной развилки сумма равна единице: "
            "3/51 + 48/51 = 1.",
        ),
        id="3.4",
    ),
    st.Question(
        phrase(
            en="You have not turned a card yet. What is the chance of two aces in a row? "
            "You may type a product, such as `2/5 * 1/4`.",
            ru="Карты ещё не открыты. Какова вероятность двух тузов подряд? "
            "Можно записать произведение, например `2/5 * 1/4`.",
        ),
        answer="1/221",
        chance=True,
        wrong={
            "4/52 * 4/52": phrase(
                en="The first ace is not put back.",
                ru="Первого туза в колоду не возвращают.",
            ),
            "4/52 + 3/51": phrase(
                en="Along a path we multiply.",
                ru="Вдоль пути вероятности умножают.",
            ),
            "3/51": phrase(
                en="That is the second step alone. The first card must be an ace too.",
                ru="Это только второй шаг. Первая карта тоже должна быть тузом.",
            ),
        },
        nudge=phrase(
            en="Follow the top path, and multiply.",
            ru="Пройдите по верхнему пути и перемножьте вероятности.",
        ),
        solution=phrase(
            en="Along the top path, 4/52 × 3/51 = 1/221. That is rare!",
            ru="По верхнему пути: 4/52 · 3/51 = 1/221. Это большая редкость!",
        ),
        id="3.5",
    ),
    phrase(
        en="""
        Two paths cannot both happen: they are **mutually exclusive**. So if several give what you
        want, **add the paths**.
        """,
        ru="""
        Два пути не могут произойти одновременно: они **несовместны**. Поэтому **вероятности
        подходящих путей складывают**.
        """,
    ),
    st.Question(
        phrase(
            en="**Back at the table.** The best pile wins along two paths. One is the nine "
            "first. The other is the jack first, and then the nine. What is the chance of "
            "that second path?",
            ru="**Снова за столом.** К победе с лучшей стопкой ведут два пути. Первый: сразу "
            "девятка. Второй: валет, а за ним девятка. Какова вероятность второго пути?",
        ),
        answer="1/6",
        chance=True,
        wrong={
            "1/9": phrase(
                en="After the jack, only two cards are hidden.",
                ru="После валета закрытых карт остаётся две.",
            ),
            "1/2": phrase(
                en="Take both steps of this one path.",
                ru="Нужны оба шага одного этого пути.",
            ),
            "5/6": phrase(
                en="Along a path we multiply.",
                ru="Вдоль пути вероятности умножают.",
            ),
        },
        nudge=phrase(
            en="Draw the tree for the three hidden cards.",
            ru="Нарисуйте дерево для трёх закрытых карт.",
        ),
        solution=phrase(
            en="It is 1/3 × 1/2 = 1/6. The two paths give 1/3 + 1/6 = 1/2, just as the board did.",
            ru="Она равна 1/3 · 1/2 = 1/6. Два пути вместе дают 1/3 + 1/6 = 1/2, как и в таблице.",
        ),
        id="3.10",
    ),
    st.Question(
        phrase(
            en="**Explain why.** Why is the best pile better than the next best? Find the "
            "order in which they differ, and say what gets blocked.",
            ru="**Объясните.** Почему лучшая стопка выигрывает чаще, чем вторая по шансам? "
            "Найдите порядок, при котором исходы разные, и скажите, какая карта мешает.",
        ),
        written=True,
        id="3.11",
    ),
    phrase(
        en="""
        **Remember.** Multiply along a path. Add the paths that you want. Before each step, ask what
        is left in the deck.
        """,
        ru="""
        **Запомните.** Вдоль пути умножаем. Подходящие пути складываем. Перед каждым шагом спрашиваем
        себя, что осталось в колоде.
        """,  # noqa: E501
    ),
    phrase(en="## Homework", ru="## Домашнее задание"),
    phrase(en="Turn over two cards from all 52.", ru="Откройте две карты из полной колоды."),
    st.Question(
        phrase(
            en="What is the chance that exactly one of the two cards is an ace?",
            ru="Какова вероятность, что из двух карт ровно одна — туз?",
        ),
        answer="32/221",
        chance=True,
        wrong={
            "16/221": phrase(
                en="That is one path. The ace may come first or second.",
                ru="Это один путь. А туз может выйти и первым, и вторым.",
            ),
            "33/221": phrase(
                en="Leave out the path with two aces.",
                ru="Путь с двумя тузами не подходит.",
            ),
        },
        nudge=phrase(
            en="Find the two paths with one ace. Multiply along each, and add.",
            ru="Найдите два пути с одним тузом. Вдоль каждого умножьте, потом сложите.",
        ),
        solution=phrase(
            en="The ace comes first or second: 4/52 × 48/51 + 48/52 × 4/51 = 32/221.",
            ru="Туз выходит первым или вторым: 4/52 · 48/51 + 48/52 · 4/51 = 32/221.",
        ),
        id="3.6",
    ),
    st.Question(
        phrase(
            en="What is the chance of at least one ace in the two cards?",
            ru="Какова вероятность, что среди двух карт есть хотя бы один туз?",
        ),
        answer="33/221",
        chance=True,
        wrong={
            "8/52": phrase(
                en="That counts the games with two aces twice.",
                ru="Так игры с двумя тузами посчитаны дважды.",
            ),
            "32/221": phrase(
                en="Two aces count as at least one.",
                ru="Два туза — это тоже «хотя бы один».",
            ),
            "188/221": phrase(
                en="That is the chance of no ace. One step is left.",
                ru="Это вероятность, что тузов нет. Остался один шаг.",
            ),
        },
        nudge=phrase(
            en="Only one path has no ace. Take its chance away from 1.",
            ru="Без тузов только один путь. Вычтите его вероятность из единицы.",
        ),
        solution=phrase(
            en="Only the bottom path has no ace: 1 − 48/52 × 47/51 = 33/221 ≈ 0.15.",
            ru="Туза нет только на нижнем пути: 1 − 48/52 · 47/51 = 33/221 ≈ 0,15.",
        ),
        id="3.7",
    ),
    st.Question(
        phrase(
            en="The first card was not a king. What is the chance that the second is a king?",
            ru="Первая карта оказалась не королём. Какова вероятность, что вторая — король?",
        ),
        answer="4/51",
        chance=True,
        wrong={
            "4/52": phrase(
                en="One card has gone. How many are left?",
                ru="Одна карта уже вышла. Сколько осталось?",
            ),
            "3/51": phrase(en="No king has gone.", ru="Ни один король ещё не вышел."),
            "48/52 * 4/51": phrase(
                en="The first step has happened already. You need just one branch.",
                ru="Первый шаг уже сделан. Нужна только одна ветка.",
            ),
        },
        nudge=phrase(
            en="How many kings are left? How many cards?",
            ru="Сколько осталось королей? А сколько всего карт?",
        ),
        solution=phrase(
            en="All 4 kings are among the 51 cards that are left: 4/51.",
            ru="Осталась 51 карта, и все 4 короля среди них: 4/51.",
        ),
        id="3.8",
    ),
    st.Question(
        phrase(
            en="Draw your own tree. A small deck has {size} cards, and 4 of them are aces. "
            "You turn over two. What is the chance that both are aces?",
            ru="Нарисуйте своё дерево. В маленькой колоде {size} карт, из них 4 туза. "
            "Вы открываете две карты. Какова вероятность, что обе — тузы?",
        ),
        answer=lambda size: Fraction(4, size) * Fraction(3, size - 1),
        chance=True,
        vary={"size": range(6, 17)},
        wrong=lambda size: {
            Fraction(4, size) ** 2: phrase(
                en="The first ace is not put back.",
                ru="Первого туза в колоду не возвращают.",
            ),
            Fraction(12, size**2): phrase(
                en="The second card comes from a smaller deck.",
                ru="Вторую карту берут уже из неполной колоды.",
            ),
        },
        nudge=phrase(
            en="After one ace, how many aces and how many cards are left?",
            ru="Сколько тузов и сколько карт останется после первого туза?",
        ),
        solution=lambda size: phrase(
            en=f"Multiply along the path: 4/{size} × 3/{size - 1} = 12/{size * (size - 1)}.",
            ru=f"Умножаем вдоль пути: 4/{size} · 3/{size - 1} = 12/{size * (size - 1)}.",
        ),
        id="3.9",
    ),
    phrase(
        en="""
        ### Check

        Back to the whole deck. Shuffle ten times, and then five thousand. Watch the two aces: a rare
        thing takes many shuffles to show up.
        """,  # noqa: E501
        ru="""
        ### Проверьте

        Вернёмся к полной колоде. Перетасуйте её десять раз, а потом пять тысяч. Следите за двумя
        тузами: чтобы увидеть редкое событие, нужно много опытов.
        """,
    ),
    st.Experiment(
        lambda ranks: ["none", "one", "two"][ranks[:2].count(1)],
        exact={"none": Fraction(188, 221), "one": Fraction(32, 221), "two": Fraction(1, 221)},
        title=phrase(
            en="How many aces are in the first two cards?",
            ru="Сколько тузов среди первых двух карт?",
        ),
        names={
            "none": phrase(en="No ace", ru="Ни одного"),
            "one": phrase(en="One ace", ru="Один"),
            "two": phrase(en="Two aces", ru="Два"),
        },
    ),
]

title = phrase(en="3. Two aces in a row?", ru="3. Два туза подряд?")
sheet = st.Worksheet(title, parts, id="school-3")
