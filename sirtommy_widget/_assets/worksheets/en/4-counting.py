from fractions import Fraction
from math import comb, factorial

import sirtommy_widget as st

st.set_language("en")


def second_card(ranks):
    if ranks[1] == ranks[0]:
        return "same"
    return "higher" if ranks[1] > ranks[0] else "lower"


parts = [
    """
    ## Cards in your hand

    Shuffle 52 cards. Turn one over, and put the next on top of it. A card's **rank** is its
    number: an ace is 1, a jack 11, a queen 12 and a king 13.

    If the second card has a higher rank, it **buries** the first. In Sir Tommy that is bad news,
    because you need the low card first.
    """,
    st.Question(
        "**Predict.** How often does the second card bury the first?",
        choices=["Less than half the time", "Exactly half the time", "More than half the time"],
    ),
    """
    ## Try it

    Go through the deck two cards at a time. Make three heaps: the second card is higher, the
    same, or lower. Then let the computer try a few thousand times.
    """,
    st.Question("In how many of your 26 tries was the second card higher?"),
    st.Experiment(
        second_card,
        title="Is the second card higher or lower?",
        names={"higher": "Higher", "same": "The same", "lower": "Lower"},
    ),
    """
    ## Count the orders

    Take an ace, a two and a three. Lay them in a row in every order that you can find, and write
    each one down.
    """,
    st.Question(
        "How many orders do three cards have?",
        answer=6,
        wrong={9: "A card cannot be used twice.", 27: "A card cannot be used twice."},
        nudge="List the orders that begin with the ace. Then do the same for the other cards.",
        solution="There are 3 choices for the first place, then 2, then 1. That makes 3 × 2 × "
        "1 = 6.",
    ),
    """
    You do not need a list. Count the choices at each step, and **multiply the choices**.
    """,
    st.Question(
        "How many orders do {n} different cards have?",
        answer=lambda n: factorial(n),
        vary={"n": range(4, 8)},
        wrong=lambda n: {
            n * (n + 1) // 2: "Multiply the choices. Do not add them.",
            n**n: "Each step has one card fewer to choose from.",
        },
        nudge="How many choices are there for the first place? For the second? Go on to the end.",
        solution=lambda n: (
            f"Start at {n}, and multiply all the way down to 1. That makes {factorial(n)}."
        ),
    ),
    st.Question(
        "Take the whole deck. In how many ways can you deal a first card and then a second?",
        answer=52 * 51,
        wrong={
            52 * 52: "The first card cannot come again.",
            52 + 51: "Multiply the choices. Do not add them.",
            1326: "Here it matters which card comes first.",
        },
        nudge="Count the choices for each card. You may type a product, with a * sign.",
        solution="Any of the 52 cards can be followed by any of the others: 52 × 51 = 2652.",
    ),
    st.Question(
        "In a **hand** the order does not matter. How many different hands of two cards are there?",
        answer=comb(52, 2),
        wrong={52 * 51: "Swap the two cards. Is that a new hand?"},
        nudge="How many times did your last answer count each hand?",
        solution="Each hand can be dealt in 2 orders: 52 × 51/2 = 1326.",
    ),
    """
    ## From counts to chances

    All the ways to deal two cards are equally likely. So count the ways you want, and divide by
    all the ways.
    """,
    st.Question(
        "What is the chance that the two cards have the same rank?",
        answer="1/17",
        wrong={
            "1/13": "One card of that rank is out already.",
            "3/52": "The second card comes from a smaller deck.",
            "1/221": "That is for two aces. Any rank will do.",
        },
        nudge="The first card can be anything. How many cards then match it?",
        solution="Any first card has 3 partners: 52 × 3 = 156 ways. The chance is 156/2652 = 1/17.",
    ),
    st.Question(
        'Swap the two cards, and "higher" turns into "lower". So those two are '
        "equally likely. What is the chance that the second card buries the first?",
        answer="8/17",
        wrong={
            "1/2": "You made three heaps, not two.",
            "16/17": "That is higher and lower together.",
            "1/3": "Were your three heaps the same size?",
        },
        nudge="Take the chance of the same rank away from 1. Share the rest equally.",
        solution="The ranks differ with the chance 1 − 1/17 = 16/17. Half of that is 8/17 ≈ "
        "0.47, a little less than half.",
    ),
    st.Question(
        "You deal three cards. What is the chance that none is an ace?",
        answer="4324/5525",
        wrong={
            Fraction(48, 52) ** 3: "The cards are not put back.",
            "1201/5525": "That is the chance of at least one ace.",
        },
        nudge="Count the ways to deal three cards from the 48 that are not aces, and then "
        "from all 52.",
        solution="Divide the ways with no ace by all the ways: (48 × 47 × 46)/(52 × 51 × 50) ≈ "
        "0.78.",
    ),
    st.Question(
        "You deal four cards. What is the chance that all four ranks are different?",
        answer="2816/4165",
        nudge="Each card rules out its whole rank. So the choices go 52, then 48, and so on.",
        solution="Each card rules out four cards: (52 × 48 × 44 × 40)/(52 × 51 × 50 × 49) ≈ 0.68.",
    ),
    st.Question(
        "**A challenge.** You deal three cards. What is the chance that each is lower "
        "than the one before?",
        answer="176/1275",
        wrong={
            "1/6": "That would be right if ranks never repeated.",
            "352/425": "Those ranks are all different. How many of their orders go down?",
            "8/17 * 8/17": "After one step down, a second is harder. Count the orders instead.",
        },
        nudge="First the ranks must all differ. Then just one of their orders will do.",
        solution="The ranks differ with the chance (52 × 48 × 44)/(52 × 51 × 50) = 352/425. "
        "One of their 6 orders goes down: 352/425 × 1/6 = 176/1275.",
    ),
    """
    ## Check

    Set the slider to 4, and check your answer about four different ranks. Then try more cards.
    """,
    st.Experiment(
        lambda ranks, n: len(set(ranks[:n])) == n,
        vary={"n": range(3, 9)},
        exact=lambda n: Fraction(comb(13, n) * 4**n, comb(52, n)),
        title="Do {n} cards all have different ranks?",
    ),
    st.Question(
        'With how many cards are "all different" and "some the same" about equally likely?',
        answer=5,
        nudge="Shuffle a thousand times at each place of the slider. Look for two equal bars.",
        solution="With 5 cards the chance is 2112/4165 ≈ 0.51. Repeats come sooner than most "
        "people think.",
    ),
    """
    **Remember.** Multiply the choices at each step. If the order does not matter, divide by the
    number of orders.
    """,
]

sheet = st.Worksheet("4. Does the second card bury the first?", parts)
