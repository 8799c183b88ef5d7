from fractions import Fraction
from math import comb

import sirtommy_widget as st
from sirtommy_widget._work.course import phrase


def chance_of_first_ace_at(place):
    ways_for_three_aces_after_it = comb(52 - place, 3)
    return Fraction(ways_for_three_aces_after_it, comb(52, 4))


chances = {place: chance_of_first_ace_at(place) for place in range(1, 50)}
longest = {"last": [21, 26, 31, 36, 41]}
groups = ["1–10", "11–20", "21–30", "31–40", "41–50"]
ending = st.puzzle(71, hidden=3)

parts = [
    st.Note(
        phrase(
            en="Nothing goes up in Sir Tommy until an ace comes. Many will guess 13: write it "
            "on the board.",
            ru="Пока не выйдет туз, в пасьянсе ничего не собрать. Многие назовут 13 — запишите "
            "это на доске.",
        ),
        minutes=2,
    ),
    phrase(
        en="""
        ## Cards in your hand

        Shuffle 52 cards. Turn them over one by one until you see an ace. Count the cards, the ace
        too. That number is your **wait**.
        """,
        ru="""
        ## Карты в руки

        Перетасуйте 52 карты. Открывайте их по одной, пока не выйдет туз. Посчитайте открытые карты
        вместе с тузом. Получится **число карт до туза**.
        """,
    ),
    st.Question(
        phrase(
            en="**Predict.** How many cards long is a wait, on average?",
            ru="**Предскажите.** Сколько карт в среднем придётся открыть?",
        ),
        unit=phrase(en="cards", ru="карт"),
        id="5.1",
    ),
    st.Note(
        phrase(
            en="Have five pupils read their numbers out. How would we tell another class what "
            "we found, in one number?",
            ru="Пусть пятеро прочитают свои числа. Как одним числом рассказать другому классу, "
            "что у нас вышло?",
        ),
        minutes=5,
    ),
    phrase(
        en="""
        ## Try it

        Do it five times, with all the cards shuffled each time. Write down your five waits. If you
        have no deck, press **1 time** below for each try, and count the cards yourself.
        """,
        ru="""
        ## Попробуйте

        Проведите опыт пять раз, каждый раз тасуя всю колоду. Запишите пять своих чисел. Если колоды
        нет, для каждого опыта нажимайте кнопку **1 раз** и считайте карты сами.
        """,
    ),
    st.Experiment(
        lambda ranks: groups[ranks.index(1) // 10],
        title=phrase(en="Count the cards up to the ace", ru="Посчитайте карты до туза"),
        label=phrase(en="Your number is in the group", ru="Ваше число в группе"),
        names={group: group for group in groups},
    ),
    st.Question(
        phrase(
            en="What was your longest wait?",
            ru="Каким было ваше наибольшее число карт до туза?",
        ),
        unit=phrase(en="cards", ru="карт"),
        id="5.2",
    ),
    st.Note(
        phrase(
            en="Take the vote. Later the aim will change, and the best pile with it.",
            ru="Проголосуйте. Позже цель изменится, а с ней и лучшая стопка.",
        ),
        minutes=2,
    ),
    phrase(
        en="""
        ## At the table

        Win by building every foundation up to the king. Only a pile's top card can go up. Face
        down, in any order, are an eight, a nine and a king.
        """,
        ru="""
        ## За столом

        Чтобы выиграть, соберите все основания до короля. Из стопки можно взять только верхнюю
        карту. Закрыты восьмёрка, девятка и король, их порядок неизвестен.
        """,
    ),
    ending,
    st.Note(
        phrase(
            en="Ask those who lose to notice how many cards are left. Are all losses equally bad?",
            ru="Попросите проигравших заметить, сколько карт осталось. Все ли поражения "
            "одинаково плохи?",
        ),
        minutes=5,
    ),
    ending.board(),
    st.Note(
        phrase(
            en="Pile 3 wins three orders, and pile 0 wins two. Ticks and crosses do not say how "
            "close a loss was.",
            ru="Стопка 3 выигрывает при трёх порядках, стопка 0 — при двух. Но по крестику не "
            "видно, близка ли была победа.",
        ),
        minutes=2,
    ),
    phrase(
        en="**Choose again.** Use what you counted.",
        ru="**Выберите снова.** Используйте свои подсчёты.",
    ),
    ending,
    st.Note(
        phrase(
            en="They work as far as Homework. The usual slip is a median of unsorted numbers. "
            "In the written answer, look for this: pile 3 wins more often, but its losses "
            "are twice as big, and the mean counts their size.",
            ru="Ученики работают до домашнего задания. Обычная ошибка — искать медиану, не "
            "упорядочив числа. В объяснении ищите мысль: стопка 3 выигрывает чаще, но её "
            "поражения вдвое крупнее, а среднее учитывает их размер.",
        ),
        minutes=24,
        own_pace=True,
    ),
    phrase(
        en="""
        ## Count

        The waits are very different. How can one number stand for them all? Here are two ways.

        For the **mean**, add the numbers and divide by how many there are.

        For the **median**, put the numbers in order and take the middle one. If two share the middle,
        go halfway between them.
        """,  # noqa: E501
        ru="""
        ## Посчитайте

        Числа получаются очень разные. Как описать их все одним числом? Есть два способа.

        Чтобы найти **среднее**, сложите числа и разделите на их количество.

        Чтобы найти **медиану**, запишите числа по возрастанию и возьмите то, что стоит посередине.
        Если посередине два числа, возьмите их полусумму.
        """,
    ),
    st.Question(
        phrase(
            en="Ben's waits were 12, 3, {last}, 1 and 8. What is their mean?",
            ru="У Бори получились числа 12, 3, {last}, 1 и 8. Чему равно их среднее?",
        ),
        answer=lambda last: Fraction(24 + last, 5),
        unit=phrase(en="cards", ru="карт"),
        vary=longest,
        wrong=lambda last: {
            24 + last: phrase(
                en="That is the sum. Share it among the five waits.",
                ru="Это сумма. Разделите её на количество чисел.",
            ),
        },
        nudge=phrase(
            en="Add the five numbers, and divide by 5.",
            ru="Сложите пять чисел и разделите на 5.",
        ),
        solution=lambda last: phrase(
            en=f"The mean is (12 + 3 + {last} + 1 + 8)/5 = {(24 + last) // 5}.",
            ru=f"Среднее равно (12 + 3 + {last} + 1 + 8)/5 = {(24 + last) // 5}.",
        ),
        id="5.3",
    ),
    st.Question(
        phrase(
            en="What is the median of 12, 3, {last}, 1 and 8?",
            ru="Чему равна медиана чисел 12, 3, {last}, 1 и 8?",
        ),
        answer=8,
        unit=phrase(en="cards", ru="карт"),
        vary=longest,
        wrong=lambda last: {
            last: phrase(
                en="Put the numbers in order first.",
                ru="Сначала запишите числа по возрастанию.",
            ),
        },
        nudge=phrase(
            en="Put them in order. Which has two numbers on each side?",
            ru="Запишите их по возрастанию. У какого числа по два соседа с каждой стороны?",
        ),
        solution=phrase(
            en="In order they are 1, 3, **8**, 12, {last}.",
            ru="По возрастанию: 1, 3, **8**, 12, {last}.",
        ),
        id="5.4",
    ),
    st.Question(
        phrase(
            en="Suppose that Ben's longest wait had been 49. What would change?",
            ru="Представьте, что самое большое число у Бори — 49. Что изменится?",
        ),
        choices=[
            phrase(en="Only the median", ru="Только медиана"),
            phrase(en="Only the mean", ru="Только среднее"),
            phrase(en="Both", ru="И то и другое"),
        ],
        answer=phrase(en="Only the mean", ru="Только среднее"),
        nudge=phrase(
            en="Would the sum change? Would the middle number?",
            ru="Изменится ли сумма? А число посередине?",
        ),
        solution=phrase(
            en="One huge number pulls the mean up. The median stays where it was.",
            ru="Одно огромное число тянет среднее вверх. А медиана остаётся на месте.",
        ),
        id="5.5",
    ),
    phrase(
        en="""
        ## Back at the table

        Change the aim: each card that is left on the piles costs you a penalty point. Here are the
        penalties in the six orders, with the best play.

        | Pile | Penalties |
        |---|---|
        | 0 | 0, 2, 0, 2, 2, 2 |
        | 1 | 5, 5, 5, 5, 5, 5 |
        | 2 | 6, 6, 6, 6, 6, 6 |
        | 3 | 0, 4, 0, 0, 4, 4 |
        """,
        ru="""
        ## Снова за столом

        Изменим цель: за каждую карту, оставшуюся в стопках, вы получаете штрафное очко. Вот штрафы
        для шести порядков при лучшей игре.

        | Стопка | Штрафы |
        |---|---|
        | 0 | 0, 2, 0, 2, 2, 2 |
        | 1 | 5, 5, 5, 5, 5, 5 |
        | 2 | 6, 6, 6, 6, 6, 6 |
        | 3 | 0, 4, 0, 0, 4, 4 |
        """,
    ),
    st.Question(
        phrase(
            en="You will play this ending many times, and want as few penalty points as you "
            "can. Where does the king go now?",
            ru="Вы сыграете это окончание много раз и хотите набрать как можно меньше штрафных "
            "очков. Куда теперь положить короля?",
        ),
        choices=ending.variants[0].choices,
        answer=ending.variants[0].choices[0],
        game=ending.game,
        nudge=phrase(
            en="Find each pile's mean and median. Which of them tells you about the total?",
            ru="Найдите для каждой стопки среднее и медиану. Что из этого говорит о сумме очков?",
        ),
        solution=phrase(
            en="Piles 0 and 3 both have the median 2. But pile 0 has the mean 8/6 ≈ 1.33, and "
            "pile 3 has 12/6 = 2. So pile 0 costs less.",
            ru="У стопок 0 и 3 медиана одна и та же: 2. Но среднее у стопки 0 равно 8/6 ≈ 1,33, "
            "а у стопки 3 — 12/6 = 2. Стопка 0 обходится дешевле.",
        ),
        id="5.11",
    ),
    st.Question(
        phrase(
            en="**Explain why.** How can one pile win most often, while another has the lowest "
            "mean penalty?",
            ru="**Объясните.** Как получается, что чаще всего выигрывает одна стопка, а средний "
            "штраф меньше у другой?",
        ),
        written=True,
        id="5.12",
    ),
    phrase(
        en="""
        ## How spread out are they?

        Maya tried eleven times, and put her waits in order:

        1, 2, 4, 5, 7, **9**, 10, 13, 15, 20, 35

        The median is 9. Five waits lie below it, and the middle one of those is 4. That is the
        **lower quartile**. The **upper quartile** is the middle one of the five above. The quartiles
        and the median cut the list into quarters.
        """,  # noqa: E501
        ru="""
        ## Велик ли разброс?

        Маша провела одиннадцать опытов и записала числа по возрастанию:

        1, 2, 4, 5, 7, **9**, 10, 13, 15, 20, 35

        Медиана равна 9. Слева от неё пять чисел, и посередине среди них стоит 4. Это **нижний
        квартиль**. **Верхний квартиль** стоит посередине среди пяти чисел справа. Квартили и медиана
        делят список на четверти.
        """,  # noqa: E501
    ),
    st.Question(
        phrase(en="What is Maya's upper quartile?", ru="Чему равен верхний квартиль у Маши?"),
        answer=15,
        unit=phrase(en="cards", ru="карт"),
        wrong={
            35: phrase(en="That is her longest wait.", ru="Это её наибольшее число."),
        },
        nudge=phrase(
            en="Take the five numbers to the right of the median. Which is in the middle?",
            ru="Возьмите пять чисел справа от медианы. Какое из них посередине?",
        ),
        solution=phrase(
            en="The five longest are 10, 13, **15**, 20, 35.",
            ru="Пять наибольших чисел: 10, 13, **15**, 20, 35.",
        ),
        id="5.6",
    ),
    phrase(
        en="""
        A **box plot** draws five numbers. The box goes from one quartile to the other, with a line at
        the median. The whiskers reach out to the smallest number and the largest.

        These two show all possible shuffles. A picture is a jack, a queen or a king.
        """,  # noqa: E501
        ru="""
        Диаграмма **«ящик с усами»** показывает пять чисел. Ящик тянется от одного квартиля до
        другого, черта в нём — медиана. Усы доходят до наименьшего и наибольшего значений.

        Эти два ящика построены по всем возможным порядкам карт. Картинка — это валет, дама или
        король.
        """,
    ),
    st.Figure.box_plot(
        {
            phrase(en="The wait for an ace", ru="Число карт до туза"): [1, 4, 9, 15, 49],
            phrase(en="The wait for a picture", ru="Число карт до картинки"): [1, 2, 3, 6, 41],
        }
    ),
    st.Question(
        phrase(
            en="The box's length is the **interquartile range**. "
            "What is it for the wait for an ace?",
            ru="Длину ящика называют **межквартильным размахом**. Чему он равен для числа карт "
            "до туза?",
        ),
        answer=11,
        unit=phrase(en="cards", ru="карт"),
        wrong={
            48: phrase(
                en="That is the range, from whisker to whisker. Measure only the box.",
                ru="Это весь размах, от уса до уса. Измерьте только ящик.",
            ),
        },
        nudge=phrase(
            en="Take the lower quartile away from the upper one.",
            ru="Вычтите из верхнего квартиля нижний.",
        ),
        solution=phrase(
            en="It is 15 − 4 = 11. "
            "For a picture it is only 6 − 2 = 4, so those waits are less spread out.",
            ru="Он равен 15 − 4 = 11. Для картинки выходит всего 6 − 2 = 4: там разброс меньше.",
        ),
        id="5.7",
    ),
    phrase(
        en="""
        **Remember.** The mean shares the total out equally. The median is in the middle. The box
        holds the middle half.
        """,
        ru="""
        **Запомните.** Среднее делит сумму поровну. Медиана стоит посередине. В ящике лежит
        центральная половина всех значений.
        """,
    ),
    phrase(en="## Homework", ru="## Домашнее задание"),
    st.Question(
        phrase(
            en="The top box has a very long right whisker. "
            "About how many of the waits lie along it?",
            ru="У верхнего ящика правый ус очень длинный. "
            "Какая примерно часть значений на него приходится?",
        ),
        choices=[
            phrase(en="A quarter", ru="Четверть"),
            phrase(en="A half", ru="Половина"),
            phrase(en="Three quarters", ru="Три четверти"),
        ],
        answer=phrase(en="A quarter", ru="Четверть"),
        nudge=phrase(
            en="The whisker begins at the upper quartile. What do quartiles do to a list?",
            ru="Ус начинается от верхнего квартиля. На какие части квартили делят список?",
        ),
        solution=phrase(
            en="About a quarter. A long whisker does not hold more waits. "
            "They are just more spread out.",
            ru="Примерно четверть. "
            "На длинном усе значений не больше — просто они сильнее разбросаны.",
        ),
        id="5.8",
    ),
    phrase(
        en="""
        ### Check

        Shuffle at least 3,000 times. Is your box like the one above?
        """,
        ru="""
        ### Проверьте

        Проведите не меньше 3000 опытов. Похож ли ваш ящик на тот, что нарисован выше?
        """,
    ),
    st.Experiment(
        lambda ranks: ranks.index(1) + 1,
        exact=chances,
        title=phrase(en="How long until an ace?", ru="Долго ли ждать туза?"),
        label=phrase(en="Cards, counting the ace", ru="Карт, считая туза"),
    ),
    st.Question(
        phrase(
            en="What is your mean wait after all those shuffles?",
            ru="Какое среднее получилось у вас после всех этих опытов?",
        ),
        answer="53/5",
        unit=phrase(en="cards", ru="карт"),
        tolerance=0.6,
        wrong={
            13: phrase(
                en="Many people guess that. What do your shuffles say?",
                ru="Так думают многие. А что показали ваши опыты?",
            ),
            9: phrase(
                en="That looks like the median. Find the mean.",
                ru="Похоже, это медиана. Найдите среднее.",
            ),
        },
        nudge=phrase(
            en="Shuffle at least 3,000 times, and find the mean in the table.",
            ru="Проведите не меньше 3000 опытов и найдите среднее в таблице.",
        ),
        solution=phrase(
            en="It is close to 10.6. A few very long waits pull the mean above the median.",
            ru="Получается около 10,6. "
            "Редкие большие значения тянут среднее вверх, и оно больше медианы.",
        ),
        id="5.9",
    ),
    phrase(
        en="""
        We can count the mean too. Spread a shuffled deck in a row, and push the four aces up. They
        cut the other 48 cards into five groups. A group may be empty, and no group is special. So on
        average a group has 48/5 cards. You wait for the first group, and then for one more card: the
        ace.
        """,  # noqa: E501
        ru="""
        Среднее можно и вычислить. Разложите перетасованную колоду в ряд и выдвиньте четыре туза. Они
        делят остальные 48 карт на пять групп. Группа может быть и пустой, но в среднем все пять
        одинаковы. Значит, в среднем в группе 48/5 карты. Вы открываете первую группу и ещё одну
        карту — самого туза.
        """,  # noqa: E501
    ),
    st.Question(
        phrase(
            en="**A challenge.** Choose {lucky} lucky cards in the deck. "
            "What is the mean wait for the first of them?",
            ru="**Задача со звёздочкой.** Выберите любые {lucky} карт и назовите их счастливыми. "
            "Сколько карт в среднем придётся открыть до первой из них, считая её саму?",
        ),
        answer=lambda lucky: Fraction(52 - lucky, lucky + 1) + 1,
        unit=phrase(en="cards", ru="карт"),
        vary={"lucky": range(5, 13)},
        wrong=lambda lucky: {
            Fraction(52 - lucky, lucky + 1): phrase(
                en="That is the first group. Count the lucky card too.",
                ru="Это первая группа. Посчитайте и саму счастливую карту.",
            ),
            Fraction(52, lucky): phrase(
                en="There is one more group than there are lucky cards.",
                ru="Групп на одну больше, чем счастливых карт.",
            ),
        },
        nudge=phrase(
            en="How many other cards are there? Into how many groups are they cut?",
            ru="Сколько остальных карт? На сколько групп они разделены?",
        ),
        solution=lambda lucky: phrase(
            en="Share the other cards among the groups, and add the lucky card: "
            f"{52 - lucky}/{lucky + 1} + 1 = 53/{lucky + 1}.",
            ru="Делим остальные карты на число групп и добавляем счастливую: "
            f"{52 - lucky}/{lucky + 1} + 1 = 53/{lucky + 1}.",
        ),
        id="5.10",
    ),
]

title = phrase(en="5. How long until an ace?", ru="5. Долго ли ждать туза?")
sheet = st.Worksheet(title, parts, id="school-5")
