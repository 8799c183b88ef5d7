from fractions import Fraction

import sirtommy_widget as st

st.set_language("en")


def prize(ranks):
    if ranks[0] == 1:
        return 26
    return 13 if ranks[0] > 10 else 0


parts = [
    """
    ## Cards in your hand

    A stall at the school fair has a game. You pay **6 counters**, shuffle 52 cards, and turn over
    the top one. Then the card goes back.

    | Your card | Your prize |
    |---|---|
    | An ace | 26 counters |
    | A picture: a jack, a queen or a king | 13 counters |
    | Any other card | Nothing |
    """,
    st.Question(
        "**Predict.** You play all day. Who comes out ahead?",
        choices=["I do", "The stall does", "Neither: it is about even"],
    ),
    """
    ## Try it

    Play ten times, and write down your prizes. Ten games cost 60 counters. If you have no deck,
    press **1 time** below for each try.
    """,
    st.Experiment(
        lambda ranks: str(prize(ranks)),
        title="What do you win?",
        label="Prize",
        names={"26": "26 counters", "13": "13 counters", "0": "Nothing"},
    ),
    st.Question("How many counters did your ten prizes add up to?"),
    """
    ## Count

    Some people in your class are ahead, and some are behind. Ten games cannot tell us if the
    price is fair.

    So imagine 52 games in which every card comes up exactly once.
    """,
    st.Figure.deck(lambda card: card.rank == 1 or card.rank > 10),
    st.Question(
        "How many counters do the prizes of those 52 games add up to?",
        answer=260,
        wrong={
            39: "There is more than one ace, and more than one picture.",
            65: "That is for one suit.",
            -52: "Add up just the prizes. Leave out what you paid.",
        },
        nudge="Count the aces and the pictures. What does each one pay?",
        solution="There are 4 aces and 12 pictures: 4 × 26 + 12 × 13 = 260.",
    ),
    st.Question(
        "What is the mean prize for one game?",
        answer=5,
        wrong={
            13: "The three prizes are not equally likely.",
            "260/16": "The games with no prize count too.",
        },
        nudge="Share your last answer among all the games.",
        solution="It is 260/52 = 5. No game pays exactly 5, but that is what a game pays on "
        "average.",
    ),
    """
    The mean prize is called the **expected value**. There is a quick way to find it: multiply
    each prize by its chance, and add. Here that is 26 × 4/52 + 13 × 12/52.

    A game is **fair** if its price equals its expected value.
    """,
    st.Question(
        "You play {games} games at 6 counters each. About how many counters do you "
        "expect to lose in all, after counting your prizes?",
        answer=lambda games: games,
        vary={"games": range(200, 1000, 100)},
        wrong=lambda games: {
            6 * games: "That is what you pay. You get prizes back too.",
            5 * games: "Those are your prizes. Compare them with what you pay.",
            -games: "Yes, it is a loss. Give its size, with no minus sign.",
        },
        nudge="How much do you lose in one game, on average?",
        solution="On average you lose 6 − 5 = 1 counter a game, so about {games} in all. That "
        "is how a stall, a lottery or a casino makes money.",
    ),
    """
    ## Run your own stall
    """,
    st.Question(
        "In your game a heart wins {win} counters, and any other card wins nothing. "
        "What is the fair price?",
        answer=lambda win: win // 4,
        vary={"win": [8, 12, 16, 20, 28, 36, 40]},
        wrong=lambda win: {win // 2: "Does a heart come half of the time?"},
        nudge="Multiply the prize by its chance.",
        solution=lambda win: f"One card in four is a heart: {win} × 1/4 = {win // 4}.",
    ),
    st.Question(
        "Another game costs {price} counters, and only an ace wins. What prize makes it fair?",
        answer=lambda price: 13 * price,
        vary={"price": range(5, 11)},
        wrong=lambda price: {
            52 * price: "There are four aces, not one.",
            12 * price: "You pay for the winning game too.",
        },
        nudge="One game in 13 wins. What do 13 games cost?",
        solution=lambda price: f"One prize must pay for 13 games: 13 × {price} = {13 * price}.",
    ),
    st.Question(
        "In a third game, every card wins its own number. An ace is 1, a jack 11, a "
        "queen 12 and a king 13. What is the fair price?",
        answer=7,
        wrong={6.5: "The prizes start at 1, not at 0.", 91: "That is the total for a whole suit."},
        nudge="The prizes from 1 to 13 are equally likely. Find their mean.",
        solution="The numbers from 1 to 13 add up to 91, and 91/13 = 7.",
    ),
    st.Question(
        "In the last game you are dealt 13 cards, and win one counter for each ace. "
        "What is the fair price?",
        answer=1,
        wrong={"1/13": "That is for one card. You get 13."},
        nudge="Deal the whole deck to four players. How many counters do they win together?",
        solution="Each card brings 1/13 of a counter on average, and expected values add up: "
        "13 × 1/13 = 1.",
    ),
    """
    ## Check

    Play the game from the school fair a few thousand times. Does the mean prize settle at your
    answer?
    """,
    st.Experiment(
        prize,
        exact={0: Fraction(36, 52), 13: Fraction(12, 52), 26: Fraction(4, 52)},
        title="The prize in one game",
        label="Prize, in counters",
    ),
    "Now check the game with 13 cards.",
    st.Experiment(
        lambda ranks: ranks[:13].count(1),
        exact=1,
        title="How many aces are in 13 cards?",
        label="Aces",
    ),
    st.Question(
        "Shuffle at least 3,000 times. In what share of the games was there no ace at all?",
        answer="6327/20825",
        tolerance=0.035,
        nudge="Find the row for 0 aces in the table. A percentage needs its % sign.",
        solution="It is about 30%. An expected value is an average. It promises nothing about "
        "one game.",
    ),
    """
    **Remember.** Multiply each prize by its chance, and add. If the price is higher than that,
    you lose in the long run.
    """,
]

sheet = st.Worksheet("6. What is a fair price?", parts)
