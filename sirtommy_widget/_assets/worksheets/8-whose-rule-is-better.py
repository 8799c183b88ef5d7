from fractions import Fraction

import sirtommy_widget as st
from sirtommy_widget._work.course import phrase

ending = st.puzzle(5, hidden=2)

parts = [
    st.Note(
        phrase(
            en="Ask for the class's own advice on where to put a card. Each piece of advice is "
            "a rule. Then take the vote.",
            ru="Спросите, что класс советует: куда класть карту? Каждый такой совет — правило. "
            "Затем голосуйте.",
        ),
        minutes=3,
    ),
    phrase(
        en="""
        ## Two rules

        A **rule** says where to put every card, so that even a computer can follow it. Maya and Ben
        each made one up, and played ten games. Maya's rule won two, and Ben's won none.
        """,
        ru="""
        ## Два правила

        **Правило** говорит, куда класть каждую карту, так что играть по нему может даже компьютер.
        Маша и Боря придумали по правилу и сыграли по десять партий. Правило Маши выиграло две, а
        правило Бори — ни одной.
        """,
    ),
    st.Question(
        phrase(
            en="**Predict.** How many deals does it take to tell which of two good rules is "
            "better?",
            ru="**Предскажите.** Сколько нужно раскладов, чтобы понять, какое из двух хороших "
            "правил лучше?",
        ),
        choices=[
            phrase(en="10 deals", ru="10 раскладов"),
            phrase(en="100 deals", ru="100 раскладов"),
            phrase(en="1,000 deals", ru="1000 раскладов"),
        ],
        id="8.1",
    ),
    st.Note(
        phrase(
            en="The old advice puts the queen on the queen, on pile 3. Would the class follow it?",
            ru="Старинный совет кладёт даму на даму, в стопку 3. Послушается ли его класс?",
        ),
        minutes=2,
    ),
    phrase(
        en="""
        ## At the table

        Win by building every foundation up to the king. Only a pile's top card can go up. Face
        down, in any order, are a nine and a jack.

        An old rule says: put the card on the closest card that is not lower. Is it right here?
        """,
        ru="""
        ## За столом

        Чтобы выиграть, соберите все основания до короля. Из стопки можно взять только верхнюю
        карту. Закрыты девятка и валет, их порядок неизвестен.

        Старинное правило гласит: кладите карту на ближайшую, которая не младше её. Верно ли оно
        здесь?
        """,
    ),
    ending,
    st.Note(
        phrase(
            en="There are only two orders. Ask where the jack can go if it comes first.",
            ru="Порядков всего два. Спросите, куда положить валета, если он выйдет первым.",
        ),
        minutes=3,
    ),
    ending.board(),
    st.Note(
        phrase(
            en="Pile 0 wins both orders, and the old rule's pile wins one. So a rule can be "
            "beaten. But a whole deck has too many orders to count.",
            ru="Стопка 0 выигрывает при обоих порядках, а стопка старинного правила — при "
            "одном. Значит, правило можно превзойти. Но у целой колоды порядков слишком "
            "много для подсчёта.",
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
            en="They investigate in pairs, as far as Homework. Ask each pair what they expect "
            "before they press. In the report, look for both rules, the number of deals, "
            "both counts of wins, and a conclusion that claims no more than these show. For "
            "the ending, look for this: pile 0 wins both orders, since the jack still has a "
            "safe place.",
            ru="Ученики исследуют в парах, до домашнего задания. Спрашивайте, чего они ждут, "
            "прежде чем нажать кнопку. В отчёте ищите оба правила, число раскладов, оба "
            "числа побед и вывод, который не утверждает лишнего. В объяснении про окончание "
            "ищите мысль: стопка 0 выигрывает при обоих порядках, потому что валету остаётся "
            "куда лечь.",
        ),
        minutes=26,
        own_pace=True,
    ),
    st.Question(
        phrase(
            en="**Explain why.** Why is the best pile better than the one that the old rule picks?",
            ru="**Объясните.** Чем лучшая стопка лучше той, которую выбирает старинное правило?",
        ),
        written=True,
        id="8.2",
    ),
    phrase(
        en="""
        ## Build a rule

        A whole deck has far too many orders to count. So we play a **sample** of deals, and use a
        rule's relative frequency of wins to estimate its chance.

        For rule A, turn on only switch 3: that is the old rule. For rule B, turn on switches 2 and
        3. Watch each play a few cards, and guess every move before you see it.

        Then play 10 deals, five times over. Do the same with 100 deals, and then play 1,000. Each
        time, note which rule is ahead.
        """,
        ru="""
        ## Соберите правило

        У целой колоды порядков слишком много, все не пересчитать. Поэтому мы сыграем **выборку**
        раскладов и оценим вероятность победы по частоте.

        В правиле A включите только пункт 3: это и есть старинное правило. В правиле B включите
        пункты 2 и 3. Посмотрите несколько ходов каждого и старайтесь угадать ход заранее.

        Потом пять раз сыграйте по 10 раскладов, пять раз по 100 и, наконец, 1000. Каждый раз
        отмечайте, какое правило впереди.
        """,
    ),
    st.RuleBench(),
    st.Question(
        phrase(
            en="In how many of your five runs of 10 deals was rule B ahead? Leave out ties.",
            ru="В скольких из пяти серий по 10 раскладов впереди было правило B? Ничьи не в счёт.",
        ),
        choices=range(6),
        id="8.3",
    ),
    st.Question(
        phrase(
            en="Look at the bars that show where a rule's chance probably lies. What happens to "
            "them with more deals?",
            ru="Посмотрите на полоски, которые показывают, где скорее всего лежит вероятность "
            "победы. Что с ними происходит, когда раскладов больше?",
        ),
        choices=[
            phrase(en="They get longer", ru="Становятся длиннее"),
            phrase(en="They stay the same", ru="Не меняются"),
            phrase(en="They get shorter", ru="Становятся короче"),
        ],
        answer=phrase(en="They get shorter", ru="Становятся короче"),
        nudge=phrase(
            en="Compare a bar after 10 deals with one after 1,000.",
            ru="Сравните полоску после 10 раскладов и после 1000.",
        ),
        solution=phrase(
            en="They get shorter. A hundred times as many deals make a bar about ten times "
            "shorter.",
            ru="Они становятся короче. Если раскладов в сто раз больше, полоска короче примерно "
            "в десять раз.",
        ),
        id="8.4",
    ),
    st.Question(
        phrase(
            en="**Choose again.** How many deals would you play to compare these two rules?",
            ru="**Выберите снова.** Сколько раскладов вы сыграете, чтобы сравнить эти два правила?",
        ),
        choices=[
            phrase(en="10 deals", ru="10 раскладов"),
            phrase(en="100 deals", ru="100 раскладов"),
            phrase(en="1,000 deals", ru="1000 раскладов"),
        ],
        answer=phrase(en="1,000 deals", ru="1000 раскладов"),
        nudge=phrase(
            en="With how many deals does the same rule come out ahead nearly every time?",
            ru="При каком числе раскладов впереди почти всегда одно и то же правило?",
        ),
        solution=phrase(
            en="These rules differ by only a few wins in a hundred. In 10 or 100 deals, luck "
            "often hides that.",
            ru="Эти правила различаются всего на несколько побед из ста. На 10 или 100 "
            "раскладах случай часто скрывает такую разницу.",
        ),
        id="8.5",
    ),
    st.Question(
        phrase(
            en="Why do both rules get the same deals?",
            ru="Зачем обоим правилам дают одни и те же расклады?",
        ),
        choices=[
            phrase(
                en="So that both win more often",
                ru="Чтобы оба чаще выигрывали",
            ),
            phrase(
                en="So that neither gets easier deals",
                ru="Чтобы никому не достались расклады полегче",
            ),
            phrase(
                en="So that luck plays no part at all",
                ru="Чтобы случай вообще ни на что не влиял",
            ),
        ],
        answer=phrase(
            en="So that neither gets easier deals",
            ru="Чтобы никому не достались расклады полегче",
        ),
        nudge=phrase(
            en="Some deals are easy and some are hard. Do new deals still give new results?",
            ru="Расклады бывают лёгкие и трудные. А меняется ли результат на новых раскладах?",
        ),
        solution=phrase(
            en="It makes the comparison fair. Luck still picks the deals, so we still need many "
            "of them.",
            ru="Так сравнение становится честным. Но сами расклады по-прежнему случайны, "
            "поэтому их нужно много.",
        ),
        id="8.6",
    ),
    phrase(
        en="""
        ## Your investigation

        Build the best rule that you can, and test it against a neighbour's. Change one switch at a
        time. Do more switches always help? When you have a favourite, test it once more on new
        deals, in case it was only lucky.
        """,
        ru="""
        ## Ваше исследование

        Соберите самое сильное правило, какое сможете, и сравните его с правилом соседа. Меняйте по
        одному пункту за раз. Всегда ли лишний пункт помогает? Выбрав лучшее, проверьте его ещё раз
        на новых раскладах: вдруг ему просто повезло.
        """,
    ),
    st.Question(
        phrase(
            en="**Report.** Which two rules did you compare, and on how many deals? How many "
            "did each win? What do you conclude, and how sure are you?",
            ru="**Отчёт.** Какие два правила вы сравнили и на скольких раскладах? Сколько "
            "выиграло каждое? Какой вывод вы делаете и насколько в нём уверены?",
        ),
        written=True,
        points=3,
        id="8.7",
    ),
    phrase(
        en="""
        **Remember.** Compare rules on the same deals. The smaller the difference, the more deals
        you need to see it.
        """,
        ru="""
        **Запомните.** Правила сравнивают на одних и тех же раскладах. Чем меньше разница, тем
        больше нужно раскладов, чтобы её заметить.
        """,
    ),
    phrase(en="## Homework", ru="## Домашнее задание"),
    st.Question(
        phrase(
            en="Suppose that Ben's rule really wins 1 game in 10. What is the chance that it "
            "wins none of ten games? You may type a power, such as `0.5^3`.",
            ru="Пусть правило Бори на самом деле выигрывает 1 партию из 10. Какова вероятность, "
            "что из десяти партий оно не выиграет ни одной? Можно записать степень, например "
            "`0,5^3`.",
        ),
        answer=Fraction(9, 10) ** 10,
        chance=True,
        wrong={
            0: phrase(
                en="One win in ten is an average, and no promise.",
                ru="Одна победа из десяти — это в среднем, а не наверняка.",
            ),
            Fraction(1, 10) ** 10: phrase(
                en="That is ten wins. What is the chance of losing one game?",
                ru="Это десять побед. А какова вероятность проиграть одну партию?",
            ),
            1 - Fraction(9, 10) ** 10: phrase(
                en="That is the chance of at least one win.",
                ru="Это вероятность хотя бы одной победы.",
            ),
        },
        nudge=phrase(
            en="The games are independent, and all ten must be lost.",
            ru="Партии независимы, и проиграть нужно все десять.",
        ),
        solution=phrase(
            en="It is 0.9^10, which is about 0.349. So ten losses do not show that Ben's rule "
            "is bad.",
            ru="Она равна 0,9^10, это около 0,349. Так что десять поражений не доказывают, что "
            "правило Бори плохое.",
        ),
        id="8.8",
    ),
    st.Question(
        phrase(
            en="Two rules play the same 1,000 deals. Rule A wins {wins}, and rule B wins 120. "
            "They both win 45 of the deals. How many deals does exactly one of them win?",
            ru="Два правила играют одни и те же 1000 раскладов. Побед у правила A — {wins}, у "
            "правила B — 120. В 45 раскладах выигрывают оба. В скольких раскладах выигрывает "
            "ровно одно из них?",
        ),
        answer=lambda wins: wins + 30,
        vary={"wins": range(70, 100, 5)},
        wrong=lambda wins: {
            wins + 75: phrase(
                en="Take the deals that both win away from each rule's wins.",
                ru="Общие победы нужно вычесть у каждого из двух правил.",
            ),
        },
        nudge=phrase(
            en="Draw a Venn diagram. Fill in the overlap first.",
            ru="Нарисуйте диаграмму Эйлера. Начните с общей части.",
        ),
        solution=lambda wins: phrase(
            en=f"It is ({wins} − 45) + (120 − 45) = {wins + 30}. Only these deals tell the two "
            "rules apart.",
            ru=f"Получается ({wins} − 45) + (120 − 45) = {wins + 30}. Только эти расклады и "
            "отличают одно правило от другого.",
        ),
        id="8.9",
    ),
]

title = phrase(en="8. Is my rule better than yours?", ru="8. Чьё правило лучше?")
sheet = st.Worksheet(title, parts, id="school-8")
