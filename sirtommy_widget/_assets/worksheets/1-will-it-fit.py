from fractions import Fraction

import sirtommy_widget as st
from sirtommy_widget._work.course import phrase

later = st.Game.from_position(foundations="3 A A", piles=["K Q", "9 7 6"], seed=1)
ending = st.puzzle(111, hidden=2)

parts = [
    st.Note(
        phrase(
            en="Hold up a deck, and turn one card. Take every guess, and do not say which is best.",
            ru="Покажите колоду и откройте одну карту. Примите все догадки и не говорите, какая "
            "лучше.",
        ),
        minutes=3,
    ),
    phrase(
        en="""
        ## Cards in your hand

        Take a deck of 52 cards, with no jokers. In the game of Sir Tommy you build up from ace to
        king. So at the start only one kind of card **fits**: an ace.

        One **try** goes like this. Shuffle, look at the top card, and put it back.
        """,
        ru="""
        ## Карты в руки

        Возьмите колоду из 52 карт, без джокеров. В пасьянсе «Сэр Томми» карты собирают от туза до
        короля. Поэтому вначале **подходит** только туз.

        Один **опыт** выглядит так: перетасуйте колоду, посмотрите верхнюю карту и верните её на
        место.
        """,
    ),
    st.Question(
        phrase(
            en="**Predict.** You make 20 tries. How many times will you see an ace?",
            ru="**Предскажите.** Вы проведёте 20 опытов. Сколько раз выйдет туз?",
        ),
        id="1.1",
    ),
    st.Note(
        phrase(
            en="In pairs, one shuffles and one keeps the tally. Stop them at 20 tries.",
            ru="Работа в парах: один тасует, другой ставит палочки. Остановите класс после 20 "
            "опытов.",
        ),
        minutes=5,
    ),
    phrase(
        en="""
        ## Try it

        Make 20 tries, and draw a mark on paper for each ace. If you have no deck, press **1 time**
        below for each try.
        """,
        ru="""
        ## Попробуйте

        Проведите 20 опытов и за каждого туза ставьте на бумаге палочку. Если колоды нет, для каждого
        опыта нажимайте кнопку **1 раз**.
        """,  # noqa: E501
    ),
    st.Experiment(
        lambda ranks: ranks[0] == 1,
        title=phrase(en="Is the top card an ace?", ru="Верхняя карта — туз?"),
        names={
            True: phrase(en="Ace", ru="Туз"),
            False: phrase(en="No ace", ru="Не туз"),
        },
    ),
    st.Note(
        phrase(
            en="Point at the smallest answer and the largest. Did either of them do anything "
            "wrong?",
            ru="Покажите наименьший и наибольший ответы. Разве кто-то из этих двоих ошибся?",
        ),
        minutes=2,
    ),
    st.Question(
        phrase(
            en="How many aces did you see in your 20 tries?",
            ru="Сколько раз вышел туз в ваших 20 опытах?",
        ),
        id="1.2",
    ),
    st.Note(
        phrase(
            en="Go through the rules on the picture: what does each foundation need? Then vote, "
            "with no talking.",
            ru="Разберите правила по рисунку: какая карта нужна каждому основанию? Затем "
            "голосуйте, не совещаясь.",
        ),
        minutes=4,
    ),
    phrase(
        en="""
        ## At the table

        Here is the end of a game. You win if every card goes up to a **foundation**. A foundation
        takes the next card in order, of any suit: …, 9, 10, jack, queen, king.

        A card that does not fit must go on one of the four **piles**. Only a pile's top card can go
        up, and no card may move to another pile.

        Two cards are still face down: a ten and a queen. Nobody knows which comes first.
        """,
        ru="""
        ## За столом

        Перед вами конец партии. Вы выиграете, если все карты уйдут на **основания**. На основание
        кладут следующую по старшинству карту любой масти: …, 9, 10, валет, дама, король.

        Карту, которая не подходит, нужно положить в одну из четырёх **стопок**. Из стопки можно
        взять только верхнюю карту и только на основание.

        Две карты ещё закрыты: десятка и дама. Какая выйдет первой, никто не знает.
        """,
    ),
    ending,
    st.Note(
        phrase(
            en="There are two orders and four piles, so eight short games settle it. Play the "
            "first one together.",
            ru="Порядков два, стопок четыре, так что всё решат восемь коротких партий. Первую "
            "сыграйте вместе.",
        ),
        minutes=4,
    ),
    ending.board(),
    st.Note(
        phrase(
            en="Ask somebody who changed their vote to say why. Pile 2 leaves the lone king "
            "free, so the queen has a safe place if it comes first.",
            ru="Спросите того, кто передумал, почему. Ход в стопку 2 оставляет одинокого короля "
            "свободным: если дама выйдет первой, ей будет куда лечь.",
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
            en="They work as far as Homework. Listen for frequency and chance being mixed up. "
            "In the written answer, look for this: pile 0 wins one order of two, so one win "
            "may be luck, while pile 2 wins both.",
            ru="Ученики работают до домашнего задания. Следите, не путают ли они частоту и "
            "вероятность. В объяснении ищите мысль: стопка 0 выигрывает при одном порядке из "
            "двух, так что одна победа может быть везением, а стопка 2 — при обоих.",
        ),
        minutes=18,
        own_pace=True,
    ),
    phrase(
        en="""
        ## How often?

        Compare your 20 tries with a neighbour's. You did the same thing, but you may have different
        numbers of aces.

        The **relative frequency** says what share of the tries gave an ace. With 3 aces in 20
        tries, it is 3/20 = 0.15 = 15%. You may type an answer in any of these three ways.
        """,
        ru="""
        ## Как часто?

        Сравните свои 20 опытов с опытами соседа. Вы делали одно и то же, а число тузов могло
        получиться разным.

        **Частота** показывает, в какой доле опытов вышел туз. Если в 20 опытах было 3 туза, частота
        равна 3/20 = 0,15 = 15%. Ответы можно записывать любым из этих трёх способов.
        """,
    ),
    st.Question(
        phrase(
            en="Maya made 50 tries, and {aces} of them gave an ace. "
            "What is the relative frequency of an ace?",
            ru="Маша провела 50 опытов, и в {aces} из них вышел туз. Чему равна частота туза?",
        ),
        answer=lambda aces: Fraction(aces, 50),
        vary={"aces": range(2, 9)},
        wrong=lambda aces: {
            aces: phrase(
                en="That is the number of aces. What share of the tries is it?",
                ru="Это число тузов. А какую долю всех опытов оно составляет?",
            ),
            Fraction(50, aces): phrase(
                en="That is upside down. All the tries go at the bottom.",
                ru="Дробь перевёрнута. Число всех опытов пишут в знаменателе.",
            ),
        },
        nudge=phrase(
            en="Divide the number of aces by the number of tries.",
            ru="Разделите число тузов на число опытов.",
        ),
        solution=phrase(
            en="The aces go on top, and all the tries go at the bottom: {aces}/50.",
            ru="В числителе — число тузов, в знаменателе — число опытов: {aces}/50.",
        ),
        id="1.3",
    ),
    st.Question(
        phrase(
            en="Go back to the buttons. Shuffle at least 5,000 times, and watch the line. Compare "
            "with a neighbour. When are two people's relative frequencies usually closer?",
            ru="Вернитесь к кнопкам. Проведите не меньше 5000 опытов и следите за линией. Сравните "
            "результат с соседом. Когда частоты у двух человек обычно ближе друг к другу?",
        ),
        choices=[
            phrase(en="After a few tries", ru="Когда опытов мало"),
            phrase(en="After many tries", ru="Когда опытов много"),
            phrase(en="It makes no difference", ru="Разницы нет"),
        ],
        answer=phrase(en="After many tries", ru="Когда опытов много"),
        nudge=phrase(
            en="Where does your line jump about? Where is it calm?",
            ru="Где ваша линия скачет, а где идёт ровно?",
        ),
        solution=phrase(
            en="In a few tries, luck matters a lot. In many tries, it hardly shows.",
            ru="Пока опытов мало, случай решает многое. Когда их много, он почти незаметен.",
        ),
        id="1.5",
    ),
    st.Question(
        phrase(
            en="What is your relative frequency of an ace after all those shuffles?",
            ru="Какая частота туза получилась у вас после всех этих опытов?",
        ),
        answer="1/13",
        tolerance=0.015,
        nudge=phrase(
            en="Shuffle at least 5,000 times, and look under Share in the table. "
            "A percentage needs its % sign.",
            ru="Проведите не меньше 5000 опытов и посмотрите в таблицу. У процентов пишите знак %.",
        ),
        solution=phrase(
            en="Everybody gets about 0.077. Next we find out why.",
            ru="У всех получается около 0,077. Сейчас узнаем почему.",
        ),
        id="1.6",
    ),
    phrase(
        en="""
        ## Count

        The relative frequency settles near one number, called the **chance**, or probability. We
        can find it with no shuffling at all.

        Any of the 52 cards may be on top, and all are equally likely. These 52 outcomes are the
        **sample space**. The ones that you want are the **favourable outcomes**. **Count the
        favourable outcomes, and divide by all the outcomes.** There are 13 hearts, so the chance of
        a heart is 13/52 = 1/4.
        """,
        ru="""
        ## Посчитайте

        Когда опытов много, частота близка к одному числу. Это число — **вероятность**. Её можно
        найти, вовсе не тасуя колоду.

        Сверху может оказаться любая из 52 карт. Это 52 **элементарных исхода**, и все они
        равновозможны. Те, что нам нужны, называют **благоприятными исходами**. **Число
        благоприятных исходов делят на число всех.** Червей в колоде 13, значит, вероятность
        вытянуть черву равна 13/52 = 1/4.
        """,
    ),
    st.Figure.deck(lambda card: card.rank == 1),
    st.Question(
        phrase(
            en="What is the chance that the top card is an ace?",
            ru="Какова вероятность, что верхняя карта — туз?",
        ),
        answer="1/13",
        chance=True,
        wrong={
            "1/52": phrase(
                en="That is for one ace. How many aces are there?",
                ru="Это для одного туза. А сколько их в колоде?",
            ),
            "4/48": phrase(
                en="Divide by all the cards, the aces too.",
                ru="Делить нужно на число всех карт, вместе с тузами.",
            ),
            "1/2": phrase(
                en="Ace or no ace: are there as many cards of each kind?",
                ru="Туз или не туз — но поровну ли таких карт?",
            ),
        },
        nudge=phrase(
            en="Count the yellow cards, and then all the cards.",
            ru="Посчитайте жёлтые карты, а потом все карты.",
        ),
        solution=phrase(
            en="There are 4 aces among 52 cards: 4/52 = 1/13 ≈ 0.077. "
            "Your line settled near there.",
            ru="Из 52 карт 4 туза: 4/52 = 1/13 ≈ 0,077. Около этого числа и шла ваша линия.",
        ),
        id="1.7",
    ),
    st.Question(
        phrase(
            en="**Back at the table.** You play that ending {games} times, and shuffle the two "
            "hidden cards each time. You always put the nine on pile 0. About how many games "
            "do you win?",
            ru="**Снова за столом.** Вы играете то же окончание {games} раз и каждый раз "
            "перемешиваете две закрытые карты. Девятку вы всегда кладёте в стопку 0. Сколько "
            "примерно партий вы выиграете?",
        ),
        answer=lambda games: games // 2,
        vary={"games": range(40, 201, 20)},
        unit=phrase(en="games", ru="партий"),
        wrong=lambda games: {
            games // 4: phrase(
                en="There are four piles, but you always pick the same one. Count the orders.",
                ru="Стопок четыре, но вы всегда выбираете одну и ту же. Считайте порядки.",
            ),
        },
        nudge=phrase(
            en="The outcomes are the two orders. How many of them are favourable for pile 0?",
            ru="Исходы здесь — два порядка карт. Сколько из них благоприятны для стопки 0?",
        ),
        solution=lambda games: phrase(
            en=f"Pile 0 wins only if the ten comes first. Its chance is 1/2, and {games}/2 = "
            f"{games // 2}.",
            ru="Стопка 0 выигрывает, только если первой выйдет десятка. Вероятность равна 1/2, "
            f"а {games}/2 = {games // 2}.",
        ),
        id="1.11",
    ),
    st.Question(
        phrase(
            en='**Explain why.** Ben put the nine on pile 0, and won. He says, "So pile 0 is as '
            'good as any." Why is he wrong?',
            ru="**Объясните.** Боря положил девятку в стопку 0 и выиграл. Он говорит: «Значит, "
            "стопка 0 не хуже любой другой». Почему он неправ?",
        ),
        written=True,
        id="1.12",
    ),
    phrase(
        en="""
        **Remember.** We *count* to find a chance. We *try* to find a relative frequency. With many
        tries, the two come close.
        """,
        ru="""
        **Запомните.** Вероятность находят *подсчётом*, а частоту — *опытом*. Когда опытов много,
        частота близка к вероятности.
        """,
    ),
    phrase(en="## Homework", ru="## Домашнее задание"),
    phrase(
        en="""
        Ben made 40 tries and noted the suits in a **frequency table**. One number got smudged.

        | Suit | ♠ | ♥ | ♦ | ♣ |
        |---|---|---|---|---|
        | Times | 12 | 7 | ? | 10 |
        """,
        ru="""
        Боря провёл 40 опытов и записал в **таблицу**, сколько раз вышла каждая масть. Одно число
        стёрлось.

        | Масть | ♠ | ♥ | ♦ | ♣ |
        |---|---|---|---|---|
        | Сколько раз | 12 | 7 | ? | 10 |
        """,
    ),
    st.Question(
        phrase(
            en="What is the relative frequency of diamonds (♦) in Ben's tries?",
            ru="Чему равна частота бубен (♦) в опытах Бори?",
        ),
        answer="11/40",
        wrong={
            11: phrase(
                en="That is the missing number. What share of the tries is it?",
                ru="Это стёртое число. А какую долю всех опытов оно составляет?",
            ),
            "1/4": phrase(
                en="That is what we expect. What did Ben really get?",
                ru="Столько мы ожидаем. А что вышло у Бори на самом деле?",
            ),
        },
        nudge=phrase(
            en="The four numbers must add up to the number of tries.",
            ru="Сумма четырёх чисел должна быть равна числу опытов.",
        ),
        solution=phrase(
            en="Diamonds came 40 − 12 − 7 − 10 = 11 times. That is 11/40 of the tries.",
            ru="Бубны вышли 40 − 12 − 7 − 10 = 11 раз. Частота равна 11/40.",
        ),
        id="1.4",
    ),
    st.Question(
        phrase(
            en="You make {tries} tries. About how many aces do you expect?",
            ru="Вы проведёте {tries} опытов. Сколько примерно раз выйдет туз?",
        ),
        answer=lambda tries: tries // 13,
        unit=phrase(en="aces", ru="тузов"),
        vary={"tries": range(130, 1000, 130)},
        nudge=phrase(
            en="An ace comes about once in how many tries?",
            ru="Туз выходит примерно один раз из скольких?",
        ),
        solution=lambda tries: phrase(
            en=f"About one try in 13 gives an ace: {tries}/13 = {tries // 13}. "
            "You may get a few more or fewer.",
            ru=f"Туз выходит примерно в каждом тринадцатом опыте: {tries}/13 = {tries // 13}. "
            "На деле может выйти чуть больше или меньше.",
        ),
        id="1.8",
    ),
    st.Question(
        phrase(
            en="Ben has had ten tries with no ace. He shuffles again. "
            "Is an ace more likely than usual this time?",
            ru="У Бори десять опытов подряд не было туза. Он снова тасует колоду. "
            "Стал ли туз вероятнее, чем обычно?",
        ),
        answer=False,
        nudge=phrase(
            en="How many aces are in his deck? How many cards?",
            ru="Сколько тузов в его колоде? А сколько всего карт?",
        ),
        solution=phrase(
            en="No. The deck has no memory. It still holds 4 aces among 52 cards.",
            ru="Нет. У колоды нет памяти. В ней по-прежнему 4 туза из 52 карт.",
        ),
        id="1.9",
    ),
    phrase(
        en="""
        ### Later in the game

        In a real game the cards are not put back, so the chance changes as you play.
        """,
        ru="""
        ### Дальше по ходу игры

        В настоящей партии карты в колоду не возвращают, поэтому вероятность всё время меняется.
        """,
    ),
    st.Question(
        phrase(
            en="Ten cards are out: A, A, A, 2, 3, 6, 7, 9, Q, K. The foundations show a three, an "
            "ace and an ace, and one is empty. What is the chance that the next card fits?",
            ru="Вышло десять карт: Т, Т, Т, 2, 3, 6, 7, 9, Д, К. На основаниях сверху тройка, туз "
            "и туз, а одно пустое. Какова вероятность, что следующая карта подойдёт?",
        ),
        game=later,
        answer="8/42",
        chance=True,
        wrong={
            "8/52": phrase(
                en="Ten cards are out. How many are left?",
                ru="Десять карт уже вышли. Сколько осталось?",
            ),
            "12/42": phrase(
                en="Some aces and twos are out already.",
                ru="Часть тузов и двоек уже вышла.",
            ),
            "9/42": phrase(
                en="One two is out already, under the three.",
                ru="Одна двойка уже вышла: она под тройкой.",
            ),
            "7/42": phrase(
                en="The empty foundation takes a card too.",
                ru="На пустое основание тоже можно положить карту.",
            ),
        },
        nudge=phrase(
            en="Which card does each foundation need? How many of those are left?",
            ru="Какая карта нужна каждому основанию? Сколько таких карт осталось?",
        ),
        solution=phrase(
            en="One ace, three twos and four fours fit: 1 + 3 + 4 = 8. "
            "There are 52 − 10 = 42 cards left. So the chance is 8/42 ≈ 0.19.",
            ru="Подходят один туз, три двойки и четыре четвёрки: 1 + 3 + 4 = 8. "
            "Всего карт осталось 52 − 10 = 42. Вероятность равна 8/42 ≈ 0,19.",
        ),
        id="1.10",
    ),
    phrase(
        en="""
        ### Check

        These buttons shuffle only the cards that are left. Does the line settle at your answer?
        """,
        ru="""
        ### Проверьте

        Эти кнопки тасуют только оставшиеся карты. Придёт ли линия к вашему ответу?
        """,
    ),
    st.Experiment(
        lambda ranks: ranks[0] in (1, 2, 4),
        start=later,
        exact=Fraction(8, 42),
        title=phrase(en="Does the next card fit?", ru="Подойдёт ли следующая карта?"),
        names={
            True: phrase(en="Fits", ru="Подходит"),
            False: phrase(en="Does not fit", ru="Не подходит"),
        },
    ),
    phrase(
        en="""
        Now play a whole game. Try not to cover a low card with a high one.
        """,
        ru="""
        Теперь сыграйте целую партию. Старайтесь не класть старшую карту на младшую.
        """,
    ),
    st.Game(2),
]

title = phrase(en="1. Will the first card fit?", ru="1. Подойдёт ли первая карта?")
sheet = st.Worksheet(title, parts, id="school-1")
