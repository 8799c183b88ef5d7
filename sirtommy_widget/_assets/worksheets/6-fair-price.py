from fractions import Fraction

import sirtommy_widget as st
from sirtommy_widget._work.course import phrase


def prize(ranks):
    if ranks[0] == 1:
        return 26
    return 13 if ranks[0] > 10 else 0


ending = st.puzzle(11, hidden=3)
moves = ending.variants[0].choices

parts = [
    st.Note(
        phrase(
            en="Be the stallholder, and talk the big prize up. Then take the vote.",
            ru="Сыграйте хозяина игры: расхвалите главный приз. Затем голосуйте.",
        ),
        minutes=3,
    ),
    phrase(
        en="""
        ## Cards in your hand

        A stall at the school fair has a game. You pay **6 counters**, shuffle 52 cards, and turn over
        the top one. Then the card goes back.

        | Your card | Your prize |
        |---|---|
        | An ace | 26 counters |
        | A picture: a jack, a queen or a king | 13 counters |
        | Any other card | Nothing |
        """,  # noqa: E501
        ru="""
        ## Карты в руки

        На школьной ярмарке есть игра. Вы платите **6 фишек**, тасуете 52 карты и открываете верхнюю.
        Потом карту возвращают в колоду.

        | Ваша карта | Ваш приз |
        |---|---|
        | Туз | 26 фишек |
        | Картинка: валет, дама или король | 13 фишек |
        | Любая другая | Ничего |
        """,  # noqa: E501
    ),
    st.Question(
        phrase(
            en="**Predict.** You play all day. Who comes out ahead?",
            ru="**Предскажите.** Вы играете целый день. Кто останется в выигрыше?",
        ),
        choices=[
            phrase(en="I do", ru="Я"),
            phrase(en="The stall does", ru="Хозяин игры"),
            phrase(en="Neither: it is about even", ru="Никто: выйдет примерно поровну"),
        ],
        id="6.1",
    ),
    st.Note(
        phrase(
            en="Each pupil plays ten games, and adds up the prizes.",
            ru="Каждый играет десять раз и складывает свои призы.",
        ),
        minutes=4,
    ),
    phrase(
        en="""
        ## Try it

        Play ten times, and write down your prizes. Ten games cost 60 counters. If you have no deck,
        press **1 time** below for each try.
        """,
        ru="""
        ## Попробуйте

        Сыграйте десять раз и запишите свои призы. Десять игр стоят 60 фишек. Если колоды нет, для
        каждого опыта нажимайте кнопку **1 раз**.
        """,
    ),
    st.Experiment(
        lambda ranks: str(prize(ranks)),
        title=phrase(en="What do you win?", ru="Что вы выиграете?"),
        label=phrase(en="Prize", ru="Приз"),
        names={
            "26": phrase(en="26 counters", ru="26 фишек"),
            "13": phrase(en="13 counters", ru="13 фишек"),
            "0": phrase(en="Nothing", ru="Ничего"),
        },
    ),
    st.Note(
        phrase(
            en="Who got more than the 60 that they paid? Does that make it a good game?",
            ru="Кто получил больше 60 фишек, которые заплатил? Значит ли это, что игра выгодна?",
        ),
        minutes=2,
    ),
    st.Question(
        phrase(
            en="How many counters did your ten prizes add up to?",
            ru="Сколько всего фишек вы получили за десять игр?",
        ),
        unit=phrase(en="counters", ru="фишек"),
        id="6.2",
    ),
    st.Note(
        phrase(
            en="Ask what we would have to know to choose well. We have the prizes, but not the "
            "chances.",
            ru="Спросите, что нужно знать для хорошего выбора. Призы известны, а вероятности — "
            "нет.",
        ),
        minutes=3,
    ),
    phrase(
        en="""
        ## At the table

        Win by building every foundation up to the king. Only a pile's top card can go up. Face
        down, in any order, are a nine, a ten and a queen.

        The next stall pays for winning this ending. It pays **24 counters** if you put the eight on
        pile 2, and **12 counters** if you put it anywhere else. A loss pays nothing.
        """,
        ru="""
        ## За столом

        Чтобы выиграть, соберите все основания до короля. Из стопки можно взять только верхнюю
        карту. Закрыты девятка, десятка и дама, их порядок неизвестен.

        За соседним столом платят за победу в этом окончании: **24 фишки**, если положить восьмёрку
        в стопку 2, и **12 фишек**, если в любую другую. За поражение не дают ничего.
        """,
    ),
    st.Question(
        phrase(
            en="**Choose.** Where would you put the eight, to earn the most in a whole day of "
            "play?",
            ru="**Выберите.** Куда бы вы положили восьмёрку, чтобы за целый день игры "
            "заработать как можно больше?",
        ),
        choices=moves,
        game=ending.game,
        id="6.11",
    ),
    st.Note(
        phrase(
            en="Have them write down the chances of piles 2 and 3. They choose again once they "
            "know about expected value.",
            ru="Пусть ученики запишут вероятности для стопок 2 и 3. Выбирать снова они будут, "
            "когда узнают о математическом ожидании.",
        ),
        minutes=5,
    ),
    ending.board(),
    st.Note(
        phrase(
            en="They work as far as Homework. The usual slip is to leave out the games that pay "
            "nothing. In the written answer, look for prize times chance: 12 counters a game "
            "against 10.",
            ru="Ученики работают до домашнего задания. Обычная ошибка — забыть игры без приза. "
            "В объяснении ищите произведение приза на вероятность: 12 фишек за партию против "
            "10.",
        ),
        minutes=22,
        own_pace=True,
    ),
    phrase(
        en="""
        ## Count

        Go back to the first stall. Some people in your class are ahead, and some are behind. Ten
        games cannot tell us if the price is fair.

        So imagine 52 games in which every card comes up exactly once.
        """,
        ru="""
        ## Посчитайте

        Вернёмся к первой игре. Кто-то в классе оказался в плюсе, а кто-то в минусе. По десяти играм
        не понять, справедлива ли цена.

        Поэтому представьте 52 игры, в которых каждая карта вышла ровно один раз.
        """,
    ),
    st.Figure.deck(lambda card: card.rank == 1 or card.rank > 10),
    st.Question(
        phrase(
            en="How many counters do the prizes of those 52 games add up to?",
            ru="Сколько всего фишек вы получите за эти 52 игры?",
        ),
        answer=260,
        unit=phrase(en="counters", ru="фишек"),
        wrong={
            39: phrase(
                en="There is more than one ace, and more than one picture.",
                ru="И туз в колоде не один, и картинка не одна.",
            ),
            65: phrase(en="That is for one suit.", ru="Это для одной масти."),
            -52: phrase(
                en="Add up just the prizes. Leave out what you paid.",
                ru="Сложите только призы. Плату за игру пока не считайте.",
            ),
        },
        nudge=phrase(
            en="Count the aces and the pictures. What does each one pay?",
            ru="Посчитайте тузы и картинки. Сколько приносит каждая из этих карт?",
        ),
        solution=phrase(
            en="There are 4 aces and 12 pictures: 4 × 26 + 12 × 13 = 260.",
            ru="В колоде 4 туза и 12 картинок: 4 · 26 + 12 · 13 = 260.",
        ),
        id="6.3",
    ),
    st.Question(
        phrase(
            en="What is the mean prize for one game?",
            ru="Чему равен средний приз за одну игру?",
        ),
        answer=5,
        unit=phrase(en="counters", ru="фишек"),
        wrong={
            13: phrase(
                en="The three prizes are not equally likely.",
                ru="Три приза выпадают не одинаково часто.",
            ),
            "260/16": phrase(
                en="The games with no prize count too.",
                ru="Игры без приза тоже считаются.",
            ),
        },
        nudge=phrase(
            en="Share your last answer among all the games.",
            ru="Разделите прошлый ответ на число всех игр.",
        ),
        solution=phrase(
            en="It is 260/52 = 5. No game pays exactly 5, but that is what a game pays on average.",
            ru="Он равен 260/52 = 5. "
            "Ровно 5 фишек не даёт ни одна игра, но в среднем выходит столько.",
        ),
        id="6.4",
    ),
    phrase(
        en="""
        The mean prize is called the **expected value**. There is a quick way to find it: multiply
        each prize by its chance, and add. Here that is 26 × 4/52 + 13 × 12/52.

        A game is **fair** if its price equals its expected value.
        """,
        ru="""
        Средний приз называют **математическим ожиданием**. Его можно найти быстрее: умножьте каждый
        приз на его вероятность и сложите. У нас это 26 · 4/52 + 13 · 12/52.

        Игра **справедлива**, если её цена равна математическому ожиданию приза.
        """,
    ),
    st.Question(
        phrase(
            en="You play {games} games at 6 counters each. "
            "About how many counters do you expect to lose in all, after counting your prizes?",
            ru="Вы сыграете {games} игр по 6 фишек. "
            "Сколько примерно фишек вы потеряете в итоге, с учётом призов?",
        ),
        answer=lambda games: games,
        unit=phrase(en="counters", ru="фишек"),
        vary={"games": range(200, 1000, 100)},
        wrong=lambda games: {
            6 * games: phrase(
                en="That is what you pay. You get prizes back too.",
                ru="Столько вы заплатите. Но ведь будут и призы.",
            ),
            5 * games: phrase(
                en="Those are your prizes. Compare them with what you pay.",
                ru="Это ваши призы. Сравните их с платой за игру.",
            ),
            -games: phrase(
                en="Yes, it is a loss. Give its size, with no minus sign.",
                ru="Да, это потеря. Запишите её размер без минуса.",
            ),
        },
        nudge=phrase(
            en="How much do you lose in one game, on average?",
            ru="Сколько вы в среднем теряете за одну игру?",
        ),
        solution=phrase(
            en="On average you lose 6 − 5 = 1 counter a game, so about {games} in all. "
            "That is how a stall, a lottery or a casino makes money.",
            ru="За игру вы в среднем теряете 6 − 5 = 1 фишку, а всего около {games}. "
            "Так и зарабатывают лотереи и казино.",
        ),
        id="6.5",
    ),
    st.Question(
        phrase(
            en="**Back at the table.** Pile 3 wins 5 of the 6 orders, and a win there pays 12 "
            "counters. What is the expected value of its prize?",
            ru="**Снова за столом.** Стопка 3 выигрывает при 5 порядках из 6, и за победу дают "
            "12 фишек. Чему равно математическое ожидание приза?",
        ),
        answer=10,
        unit=phrase(en="counters", ru="фишек"),
        wrong={
            60: phrase(
                en="That is for six games. Find it for one.",
                ru="Это за шесть партий. А нужно за одну.",
            ),
            12: phrase(
                en="One order pays nothing.",
                ru="При одном из порядков приза не будет.",
            ),
        },
        nudge=phrase(
            en="Multiply the prize by its chance.",
            ru="Умножьте приз на его вероятность.",
        ),
        solution=phrase(en="It is 12 × 5/6 = 10.", ru="Оно равно 12 · 5/6 = 10."),
        id="6.12",
    ),
    st.Question(
        phrase(
            en="**Choose again.** A win pays 24 counters on pile 2, and 12 on any other. Which "
            "move earns the most in a whole day?",
            ru="**Выберите снова.** За победу со стопкой 2 дают 24 фишки, с любой другой — 12. "
            "Какой ход принесёт больше всего за целый день?",
        ),
        choices=moves,
        answer=moves[2],
        game=ending.game,
        nudge=phrase(
            en="Take each pile's chance from the board, and multiply it by the prize.",
            ru="Возьмите из таблицы вероятность для каждой стопки и умножьте на приз.",
        ),
        solution=phrase(
            en="Pile 2 earns 24 × 3/6 = 12 a game, and pile 3 earns 12 × 5/6 = 10. The others "
            "never win.",
            ru="Стопка 2 приносит за партию 24 · 3/6 = 12, а стопка 3 — 12 · 5/6 = 10. "
            "Остальные не выигрывают никогда.",
        ),
        id="6.13",
    ),
    st.Question(
        phrase(
            en='**Explain why.** Maya says, "The pile that wins most often must earn the most." '
            "Why is she wrong?",
            ru="**Объясните.** Маша говорит: «Какая стопка чаще выигрывает, та и приносит "
            "больше». Почему она неправа?",
        ),
        written=True,
        id="6.14",
    ),
    phrase(
        en="""
        ## Run your own stall
        """,
        ru="""
        ## Откройте свою игру
        """,
    ),
    st.Question(
        phrase(
            en="In your game a heart wins {win} counters, and any other card wins nothing. "
            "What is the fair price?",
            ru="В вашей игре за черву дают {win} фишек, а за другие карты — ничего. "
            "Какая цена будет справедливой?",
        ),
        answer=lambda win: win // 4,
        unit=phrase(en="counters", ru="фишек"),
        vary={"win": [8, 12, 16, 20, 28, 36, 40]},
        wrong=lambda win: {
            win // 2: phrase(
                en="Does a heart come half of the time?",
                ru="Разве черва выходит в половине случаев?",
            ),
        },
        nudge=phrase(
            en="Multiply the prize by its chance.",
            ru="Умножьте приз на его вероятность.",
        ),
        solution=lambda win: phrase(
            en=f"One card in four is a heart: {win} × 1/4 = {win // 4}.",
            ru=f"Черва — каждая четвёртая карта: {win} · 1/4 = {win // 4}.",
        ),
        id="6.6",
    ),
    st.Question(
        phrase(
            en="Another game costs {price} counters, and only an ace wins. "
            "What prize makes it fair?",
            ru="Другая игра стоит {price} фишек, а выигрывает только туз. "
            "При каком призе она справедлива?",
        ),
        answer=lambda price: 13 * price,
        unit=phrase(en="counters", ru="фишек"),
        vary={"price": range(5, 11)},
        wrong=lambda price: {
            52 * price: phrase(en="There are four aces, not one.", ru="Тузов четыре, а не один."),
            12 * price: phrase(
                en="You pay for the winning game too.",
                ru="За выигрышную игру тоже платят.",
            ),
        },
        nudge=phrase(
            en="One game in 13 wins. What do 13 games cost?",
            ru="Выигрывает одна игра из 13. Сколько стоят 13 игр?",
        ),
        solution=lambda price: phrase(
            en=f"One prize must pay for 13 games: 13 × {price} = {13 * price}.",
            ru=f"Один приз должен окупить 13 игр: 13 · {price} = {13 * price}.",
        ),
        id="6.7",
    ),
    phrase(
        en="""
        **Remember.** Multiply each prize by its chance, and add. If the price is higher than that,
        you lose in the long run.
        """,
        ru="""
        **Запомните.** Умножьте каждый приз на его вероятность и сложите. Если цена выше этой суммы,
        при долгой игре вы проиграете.
        """,
    ),
    phrase(en="## Homework", ru="## Домашнее задание"),
    st.Question(
        phrase(
            en="In a third game, every card wins its own number. "
            "An ace is 1, a jack 11, a queen 12 and a king 13. What is the fair price?",
            ru="В третьей игре приз равен достоинству карты: "
            "туз — 1, валет — 11, дама — 12, король — 13. Какая цена будет справедливой?",
        ),
        answer=7,
        unit=phrase(en="counters", ru="фишек"),
        wrong={
            6.5: phrase(
                en="The prizes start at 1, not at 0.",
                ru="Призы начинаются с 1, а не с 0.",
            ),
            91: phrase(en="That is the total for a whole suit.", ru="Это сумма за целую масть."),
        },
        nudge=phrase(
            en="The prizes from 1 to 13 are equally likely. Find their mean.",
            ru="Призы от 1 до 13 равновероятны. Найдите их среднее.",
        ),
        solution=phrase(
            en="The numbers from 1 to 13 add up to 91, and 91/13 = 7.",
            ru="Сумма чисел от 1 до 13 равна 91, а 91/13 = 7.",
        ),
        id="6.8",
    ),
    st.Question(
        phrase(
            en="In the last game you are dealt 13 cards, and win one counter for each ace. "
            "What is the fair price?",
            ru="В последней игре вам сдают 13 карт и дают по фишке за каждого туза. "
            "Какая цена будет справедливой?",
        ),
        answer=1,
        unit=phrase(en="counters", ru="фишек"),
        wrong={
            "1/13": phrase(
                en="That is for one card. You get 13.",
                ru="Это за одну карту. А их у вас 13.",
            ),
        },
        nudge=phrase(
            en="Deal the whole deck to four players. How many counters do they win together?",
            ru="Раздайте всю колоду четырём игрокам. Сколько фишек они получат вместе?",
        ),
        solution=phrase(
            en="Each card brings 1/13 of a counter on average, and expected values add up: "
            "13 × 1/13 = 1.",
            ru="Каждая карта приносит в среднем 1/13 фишки, а математические ожидания "
            "складываются: 13 · 1/13 = 1.",
        ),
        id="6.9",
    ),
    phrase(
        en="""
        ### Check

        Play the game from the school fair a few thousand times. Does the mean prize settle at your
        answer?
        """,
        ru="""
        ### Проверьте

        Сыграйте в игру с ярмарки несколько тысяч раз. Придёт ли средний приз к вашему ответу?
        """,
    ),
    st.Experiment(
        prize,
        exact={0: Fraction(36, 52), 13: Fraction(12, 52), 26: Fraction(4, 52)},
        title=phrase(en="The prize in one game", ru="Приз за одну игру"),
        label=phrase(en="Prize, in counters", ru="Приз, фишек"),
    ),
    phrase(en="Now check the game with 13 cards.", ru="Теперь проверьте игру с 13 картами."),
    st.Experiment(
        lambda ranks: ranks[:13].count(1),
        exact=1,
        title=phrase(en="How many aces are in 13 cards?", ru="Сколько тузов среди 13 карт?"),
        label=phrase(en="Aces", ru="Тузов"),
    ),
    st.Question(
        phrase(
            en="Shuffle at least 3,000 times. In what share of the games was there no ace at all?",
            ru="Проведите не меньше 3000 опытов. В какой доле игр не было ни одного туза?",
        ),
        answer="6327/20825",
        tolerance=0.035,
        nudge=phrase(
            en="Find the row for 0 aces in the table. A percentage needs its % sign.",
            ru="Найдите в таблице строку, где тузов 0. У процентов пишите знак %.",
        ),
        solution=phrase(
            en="It is about 30%. An expected value is an average. "
            "It promises nothing about one game.",
            ru="Примерно в 30% игр. Математическое ожидание — это среднее. "
            "Про одну игру оно ничего не обещает.",
        ),
        id="6.10",
    ),
]

title = phrase(en="6. What is a fair price?", ru="6. Какая цена справедлива?")
sheet = st.Worksheet(title, parts, id="school-6")
