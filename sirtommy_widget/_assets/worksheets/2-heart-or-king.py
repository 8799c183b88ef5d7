from fractions import Fraction

import sirtommy_widget as st
from sirtommy_widget._work.course import phrase


def heart_or_king(card):
    return card.suit == "H" or card.rank == 13


def red_and_picture(cards):
    return cards[0].suit in "HD", cards[0].rank > 10


ending = st.puzzle(93, hidden=3)

parts = [
    st.Note(
        phrase(
            en="Many will say 17. Leave it standing: the cards will answer.",
            ru="Многие скажут 17. Не поправляйте: ответят сами карты.",
        ),
        minutes=2,
    ),
    phrase(
        en="""
        ## Cards in your hand

        Take a deck of 52 cards. You win if the top card is **a heart or a king**. In maths, "or"
        means one, or the other, or both.
        """,
        ru="""
        ## Карты в руки

        Возьмите колоду из 52 карт. Вы выигрываете, если верхняя карта — **черва или король**. В
        математике «или» значит: одно, или другое, или и то и другое сразу.
        """,
    ),
    st.Question(
        phrase(
            en="**Predict.** There are 13 hearts and 4 kings. How many cards win for you?",
            ru="**Предскажите.** В колоде 13 червей и 4 короля. Сколько карт приносят вам выигрыш?",
        ),
        unit=phrase(en="cards", ru="карт"),
        id="2.1",
    ),
    st.Note(
        phrase(
            en="Wait until somebody needs the king of hearts in the row and in the column at "
            "once. Ask them where it should lie.",
            ru="Дождитесь, пока король червей понадобится кому-нибудь сразу и в ряду, и в "
            "столбике. Спросите, куда же его положить.",
        ),
        minutes=4,
    ),
    phrase(
        en="""
        ## Try it

        Go through the deck. Lay the hearts in a row on your desk. Then lay the kings in a column. If
        you have no deck, use this picture.
        """,  # noqa: E501
        ru="""
        ## Попробуйте

        Переберите колоду. Выложите на парту все червы в ряд, а потом всех королей в столбик. Если
        колоды нет, смотрите на рисунок.
        """,
    ),
    st.Figure.deck(heart_or_king),
    st.Question(
        phrase(
            en="Count them one by one. How many cards are a heart or a king?",
            ru="Пересчитайте их по одной. Сколько всего карт у вас получилось?",
        ),
        answer=16,
        unit=phrase(en="cards", ru="карт"),
        wrong={
            17: phrase(
                en="One card is in the row and in the column. Did you count it twice?",
                ru="Одна карта лежит и в ряду, и в столбике. Не посчитали ли вы её дважды?",
            ),
            15: phrase(en="The king of hearts wins too.", ru="Король червей тоже выигрывает."),
        },
        nudge=phrase(
            en="Touch each card once as you count.",
            ru="Считая, дотрагивайтесь до каждой карты один раз.",
        ),
        solution=phrase(
            en="The king of hearts is both a heart and a king, but it is one card: "
            "13 + 4 − 1 = 16.",
            ru="Король червей — и черва, и король, но карта это одна: 13 + 4 − 1 = 16.",
        ),
        id="2.2",
    ),
    st.Note(
        phrase(
            en="Have the class list the six orders before they vote.",
            ru="Перед голосованием выпишите с классом все шесть порядков.",
        ),
        minutes=3,
    ),
    phrase(
        en="""
        ## At the table

        Win by building every foundation up to the king. Only a pile's top card can go up. Face
        down, in any order, are a ten, a jack and a king.
        """,
        ru="""
        ## За столом

        Чтобы выиграть, соберите все основания до короля. Из стопки можно взять только верхнюю
        карту. Закрыты десятка, валет и король, их порядок неизвестен.
        """,
    ),
    ending,
    st.Note(
        phrase(
            en="When the board is full, ask what the winning orders of pile 1 have in common. "
            "The king is last.",
            ru="Когда таблица заполнится, спросите, что общего у выигрышных порядков стопки 1. "
            "В них король идёт последним.",
        ),
        minutes=5,
    ),
    ending.board(),
    st.Note(
        phrase(
            en="Pile 3 wins if the king is last **or** the ten is first. Each is two orders, so "
            "why are there only three ticks? Leave that open.",
            ru="Стопка 3 выигрывает, если король последний **или** десятка первая. Там и там по "
            "два порядка — почему же галочек три? Оставьте вопрос открытым.",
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
            en="They work as far as Homework. The usual slip is to count the overlap twice. In "
            "the written answer, look for this: the order 10, jack, king is in both events, "
            "so they are not mutually exclusive.",
            ru="Ученики работают до домашнего задания. Обычная ошибка — посчитать общую часть "
            "дважды. В объяснении ищите мысль: порядок «10, валет, король» входит в оба "
            "события, поэтому они не являются несовместными.",
        ),
        minutes=22,
        own_pace=True,
    ),
    phrase(
        en="""
        ## Count

        A **Venn diagram** sorts the deck into four parts. One circle holds the hearts, and the other
        holds the kings. A card that is both goes where they overlap. Every card has exactly one
        place.
        """,  # noqa: E501
        ru="""
        ## Посчитайте

        **Диаграмма Эйлера** делит колоду на четыре части. В одном круге лежат червы, в другом —
        короли. Карта, которая годится в оба круга, лежит в их общей части. У каждой карты ровно одно
        место.
        """,  # noqa: E501
    ),
    st.Figure.venn(
        phrase(en="Hearts", ru="Червы"),
        phrase(en="Kings", ru="Короли"),
        left=12,
        both=1,
        right=3,
        neither="?",
    ),
    st.Question(
        phrase(
            en="What is the chance that the top card is a heart **and** a king?",
            ru="Какова вероятность, что верхняя карта — черва **и** король сразу?",
        ),
        answer="1/52",
        chance=True,
        wrong={
            "16/52": phrase(
                en="That is for one or the other. We need both at once.",
                ru="Это для «или». А нужно и то и другое сразу.",
            ),
        },
        nudge=phrase(
            en="Look where the circles overlap. Divide by all the cards.",
            ru="Посмотрите на общую часть кругов. Разделите на число всех карт.",
        ),
        solution=phrase(
            en="Only the king of hearts is in both circles, so the chance is 1/52.",
            ru="В обоих кругах лежит только король червей. Вероятность равна 1/52.",
        ),
        id="2.3",
    ),
    st.Question(
        phrase(
            en="What is the chance that the top card is a heart **or** a king?",
            ru="Какова вероятность, что верхняя карта — черва **или** король?",
        ),
        answer="4/13",
        chance=True,
        wrong={
            "17/52": phrase(
                en="You counted the king of hearts twice.",
                ru="Король червей посчитан дважды.",
            ),
            "15/52": phrase(
                en="The card in the overlap wins too.",
                ru="Карта из общей части тоже выигрывает.",
            ),
        },
        nudge=phrase(
            en="Count the cards inside the circles. Divide by all the cards.",
            ru="Посчитайте карты внутри кругов. Разделите на число всех карт.",
        ),
        solution=phrase(
            en="Inside the circles are 12 + 1 + 3 = 16 cards. The chance is 16/52 = 4/13.",
            ru="Внутри кругов 12 + 1 + 3 = 16 карт. Вероятность равна 16/52 = 4/13.",
        ),
        id="2.4",
    ),
    st.Question(
        phrase(
            en="What is the chance that you do **not** win?",
            ru="Какова вероятность, что вы **не** выиграете?",
        ),
        answer="9/13",
        chance=True,
        wrong={
            "35/52": phrase(
                en="You took the king of hearts away twice.",
                ru="Короля червей вы вычли дважды.",
            ),
            "4/13": phrase(
                en="That is the chance that you do win.",
                ru="Это вероятность выигрыша.",
            ),
        },
        nudge=phrase(
            en="How many cards are outside both circles?",
            ru="Сколько карт лежит вне кругов?",
        ),
        solution=phrase(
            en="Outside are 52 − 16 = 36 cards, and 36/52 = 9/13. "
            "Or take the chance of winning away from one: 1 − 4/13 = 9/13.",
            ru="Вне кругов 52 − 16 = 36 карт, и 36/52 = 9/13. "
            "Можно и вычесть вероятность выигрыша из единицы: 1 − 4/13 = 9/13.",
        ),
        id="2.5",
    ),
    phrase(
        en="""
        For **or**, add the two groups, and take away what you counted twice. For **not**, take the
        chance away from 1.

        Two events that cannot happen together are **mutually exclusive**. Their circles share
        nothing, so you simply add their chances.
        """,
        ru="""
        Для **«или»** сложите две группы и вычтите то, что посчитано дважды. Для **«не»** вычтите
        вероятность из единицы: это **противоположное событие**.

        События, которые не могут произойти вместе, называют **несовместными**. У их кругов нет
        общей части, поэтому вероятности просто складывают.
        """,
    ),
    st.Question(
        phrase(
            en="What is the chance that the top card is a king or a queen?",
            ru="Какова вероятность, что верхняя карта — король или дама?",
        ),
        answer="2/13",
        chance=True,
        wrong={
            "7/52": phrase(
                en="Is any card both a king and a queen?",
                ru="Бывает ли карта сразу и королём, и дамой?",
            ),
        },
        nudge=phrase(
            en="Draw the two circles. Is anything in the overlap?",
            ru="Нарисуйте два круга. Есть ли что-нибудь в общей части?",
        ),
        solution=phrase(
            en="No card is both, so there is nothing to take away: 4/52 + 4/52 = 2/13.",
            ru="Общих карт нет, поэтому вычитать нечего: 4/52 + 4/52 = 2/13.",
        ),
        id="2.6",
    ),
    st.Question(
        phrase(
            en="**Back at the table.** Suppose that the hidden cards were four: a ten, a jack, "
            "a queen and a king. Of their 24 orders, 6 have the ten first, 6 have the king "
            "last, and 2 have both. What is the chance that the ten is first **or** the king "
            "is last?",
            ru="**Снова за столом.** Пусть закрытых карт четыре: десятка, валет, дама и король. "
            "Из 24 порядков в 6 десятка первая, в 6 король последний, а в 2 верно и то и "
            "другое. Какова вероятность, что десятка первая **или** король последний?",
        ),
        answer="10/24",
        chance=True,
        wrong={
            "12/24": phrase(
                en="You counted two orders twice.",
                ru="Два порядка посчитаны дважды.",
            ),
            "14/24": phrase(
                en="The orders with both are in each group already.",
                ru="Порядки, где верно и то и другое, уже вошли в обе группы.",
            ),
            "2/24": phrase(
                en="That is for both at once.",
                ru="Это для «и». А нужно «или».",
            ),
        },
        nudge=phrase(
            en="Draw a Venn diagram of the orders. Fill in the overlap first.",
            ru="Нарисуйте диаграмму Эйлера для порядков. Начните с общей части.",
        ),
        solution=phrase(
            en="The favourable orders number 6 + 6 − 2 = 10, so the chance is 10/24.",
            ru="Благоприятных порядков 6 + 6 − 2 = 10. Вероятность равна 10/24.",
        ),
        id="2.11",
    ),
    st.Question(
        phrase(
            en="**Explain why.** In our ending, pile 3 wins if the ten is first or the king is "
            "last. Each has the chance 1/3. Why is the chance of winning not 2/3?",
            ru="**Объясните.** В нашем окончании стопка 3 выигрывает, если десятка первая или "
            "король последний. Вероятность каждого из этих событий — 1/3. Почему вероятность "
            "победы не равна 2/3?",
        ),
        written=True,
        id="2.12",
    ),
    phrase(
        en="""
        ## The same idea in a table

        Jacks, queens and kings are **pictures**. Sort your deck into four heaps: red or black, and
        picture or not. A **two-way table** shows the four heaps.

        | | Picture | No picture | Total |
        |---|---|---|---|
        | **Red** | 6 | 20 | 26 |
        | **Black** | 6 | 20 | 26 |
        | **Total** | 12 | 40 | 52 |
        """,
        ru="""
        ## То же самое в таблице

        Валеты, дамы и короли — это **картинки**. Разложите колоду на четыре кучки: красные и чёрные,
        картинки и остальные. Эти кучки удобно записать в **таблицу**.

        | | В, Д, К | Т–10 | Всего |
        |---|---|---|---|
        | **♥ ♦** | 6 | 20 | 26 |
        | **♠ ♣** | 6 | 20 | 26 |
        | **Всего** | 12 | 40 | 52 |
        """,  # noqa: E501
    ),
    st.Question(
        phrase(
            en='A friend peeks at the top card and says, "It is red." What is the chance that it '
            "is a picture?",
            ru="Друг подсмотрел верхнюю карту и сказал: «Она красная». "
            "Какова вероятность, что это картинка?",
        ),
        answer="3/13",
        chance=True,
        wrong={
            "6/52": phrase(
                en="It cannot be black. How many cards can it still be?",
                ru="Чёрной она быть не может. Сколько карт осталось на выбор?",
            ),
            "12/26": phrase(
                en="Count only the red pictures.",
                ru="Считайте только красные картинки.",
            ),
            "6/12": phrase(
                en="You know that it is red. Use the row, not the column.",
                ru="Известно, что она красная. Смотрите на строку, а не на столбец.",
            ),
        },
        nudge=phrase(
            en="Push the black heaps away. Count in what is left.",
            ru="Отодвиньте чёрные кучки. Считайте среди оставшихся карт.",
        ),
        solution=phrase(
            en="Only the 26 red cards are left, and 6 of them are pictures: 6/26 = 3/13.",
            ru="Остались только 26 красных карт, из них 6 картинок: 6/26 = 3/13.",
        ),
        id="2.8",
    ),
    st.Question(
        phrase(
            en="You shuffle again. "
            'This time your friend says, "It is a picture." What is the chance that it is red?',
            ru="Колоду перетасовали. Теперь друг говорит: «Это картинка». "
            "Какова вероятность, что она красная?",
        ),
        answer="1/2",
        chance=True,
        wrong={
            "6/26": phrase(
                en="This time you know that it is a picture. Use that column.",
                ru="Теперь известно, что это картинка. Смотрите на этот столбец.",
            ),
            "6/52": phrase(
                en="It must be a picture. How many cards can it still be?",
                ru="Это точно картинка. Сколько карт осталось на выбор?",
            ),
        },
        nudge=phrase(
            en="Keep only the pictures. How many of them are red?",
            ru="Оставьте только картинки. Сколько среди них красных?",
        ),
        solution=phrase(
            en="Of the 12 pictures, 6 are red: 6/12 = 1/2. "
            "What you know tells you what to divide by.",
            ru="Из 12 картинок 6 красных: 6/12 = 1/2. "
            "На что делить, зависит от того, что нам известно.",
        ),
        id="2.9",
    ),
    phrase(
        en="""
        **Remember.** Count each card once. If you know something about the card, count only the cards
        that it can still be.
        """,  # noqa: E501
        ru="""
        **Запомните.** Каждую карту считают один раз. Если о карте что-то известно, считают только те
        карты, которыми она ещё может быть.
        """,  # noqa: E501
    ),
    phrase(en="## Homework", ru="## Домашнее задание"),
    st.Question(
        phrase(
            en="Call a card *low* if it is from ace to {top}. An ace counts as 1. "
            "What is the chance that the top card is red or low?",
            ru="Назовём *младшими* карты от туза до {top} включительно; туз — это 1. "
            "Какова вероятность, что верхняя карта красная или младшая?",
        ),
        answer=lambda top: Fraction(26 + 2 * top, 52),
        chance=True,
        vary={"top": range(2, 7)},
        wrong=lambda top: {
            Fraction(26 + 4 * top, 52): phrase(
                en="You counted the low red cards twice.",
                ru="Красные младшие карты посчитаны дважды.",
            ),
            Fraction(2 * top, 52): phrase(
                en="That is for red and low. We need red or low.",
                ru="Это для «красная и младшая». А нужно «или».",
            ),
        },
        nudge=phrase(
            en="Draw a Venn diagram. Fill in the overlap first.",
            ru="Нарисуйте диаграмму Эйлера. Начните с общей части.",
        ),
        solution=lambda top: phrase(
            en="Add the red cards and the low cards, and take away the low red ones: "
            f"26 + {4 * top} − {2 * top} = {26 + 2 * top}. The chance is {26 + 2 * top}/52.",
            ru="Сложим красные и младшие карты и вычтем красные младшие: "
            f"26 + {4 * top} − {2 * top} = {26 + 2 * top}. Вероятность равна {26 + 2 * top}/52.",
        ),
        id="2.7",
    ),
    phrase(
        en="""
        ### Check

        Shuffle a few thousand times. Do the results come close to your answers?
        """,
        ru="""
        ### Проверьте

        Перетасуйте колоду несколько тысяч раз. Близки ли результаты к вашим ответам?
        """,
    ),
    st.Experiment(
        lambda cards: heart_or_king(cards[0]),
        cards=True,
        exact=Fraction(4, 13),
        title=phrase(en="A heart or a king?", ru="Черва или король?"),
    ),
    st.Experiment(
        red_and_picture,
        cards=True,
        title=phrase(
            en="What colour is the card? Is it a picture?",
            ru="Какого цвета карта? Картинка ли это?",
        ),
        label=[
            phrase(en="Colour", ru="Цвет"),
            phrase(en="Picture", ru="Картинка"),
        ],
        names=[
            {
                True: phrase(en="Red", ru="Красная"),
                False: phrase(en="Black", ru="Чёрная"),
            },
            {
                True: phrase(en="Yes", ru="Да"),
                False: phrase(en="No", ru="Нет"),
            },
        ],
    ),
    st.Question(
        phrase(
            en="Shuffle at least 3,000 times just above, and look at the table. What share of the "
            "red cards were pictures? You may type the division, with a / sign.",
            ru="Проведите последний опыт не меньше 3000 раз и посмотрите в его таблицу. "
            "Какую долю красных карт составили картинки? Можно записать деление со знаком /.",
        ),
        answer="3/13",
        tolerance=0.04,
        wrong={
            "6/52": phrase(
                en="Divide by the red total, not by all the shuffles.",
                ru="Делите на число красных карт, а не на число всех опытов.",
            ),
        },
        nudge=phrase(
            en="Divide the number of red pictures by the red total.",
            ru="Разделите число красных картинок на число всех красных карт.",
        ),
        solution=phrase(
            en="It comes close to the chance that you counted, 3/13 ≈ 0.23.",
            ru="Получается близко к вероятности, которую вы нашли: 3/13 ≈ 0,23.",
        ),
        id="2.10",
    ),
]

title = phrase(en="2. A heart or a king?", ru="2. Черва или король?")
sheet = st.Worksheet(title, parts, id="school-2")
