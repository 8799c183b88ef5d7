from fractions import Fraction

import sirtommy_widget as st

st.set_language("en")

ace, other = "Ace", "No ace"

parts = [
    """
    ## Cards in your hand

    Take just four cards: two aces and two twos. Shuffle them face down, and turn over two. You
    win if both are aces.
    """,
    st.Question(
        "**Predict.** How often will you win?",
        choices=["1 time in 2", "1 time in 3", "1 time in 4", "1 time in 6"],
    ),
    """
    ## Try it

    Play 12 times with your cards. Then let the computer play a thousand times.
    """,
    st.Question("How many of your 12 games did you win?"),
    st.Experiment(
        lambda ranks: ranks[:2].count(1) == 2,
        rules=st.Rules(ranks=2, suits=2),
        title="Two aces from four cards?",
    ),
    """
    ## Count

    A **tree** shows what can happen, one card at a time. Each branch has its chance written on
    it.

    The first card is an ace 2 times in 4. Take that ace away, and look at what is left: three
    cards, with only one ace.
    """,
    st.Figure.tree(
        [
            (ace, "2/4", [(ace, "1/3"), (other, "2/3")]),
            (other, "2/4", [(ace, "2/3"), (other, "1/3")]),
        ]
    ),
    st.Question(
        "Imagine {games} games that go just as the tree says. Half of them begin with "
        "an ace. In a third of those, the second card is an ace too. How many games "
        "do you win?",
        answer=lambda games: games // 6,
        vary={"games": [60, 90, 120, 180, 240, 300]},
        wrong=lambda games: {
            games // 2: "Those begin with an ace. Take a third of them.",
            games // 3: "Take a third of the half, not of all the games.",
            Fraction(1, 6): "That is the share of the games. How many games is it?",
        },
        nudge="First take half. Then take a third of that.",
        solution=lambda games: (
            f"Half is {games}/2 = {games // 2}. A third of that is {games // 2}/3 = "
            f"{games // 6}. You win one game in six: 1/2 × 1/3 = 1/6."
        ),
    ),
    """
    To take a part of a part, we multiply. So **multiply along a path** of the tree.

    ## The whole deck

    Turn over two cards from all 52. The first card is not put back.
    """,
    st.Figure.tree(
        [
            (ace, "4/52", [(ace, "?"), (other, "48/51")]),
            (other, "48/52", [(ace, "4/51"), (other, "47/51")]),
        ]
    ),
    st.Question(
        "The first card was an ace. What is the chance that the second is an ace too?",
        answer="3/51",
        wrong={
            "4/52": "One ace has gone. What is left in the deck?",
            "3/52": "There is one card fewer in the deck too.",
            "4/51": "There is one ace fewer too.",
        },
        nudge="How many aces are left? How many cards?",
        solution="There are 3 aces left among 51 cards: 3/51. The branches of one fork add up "
        "to one: 3/51 + 48/51 = 1.",
    ),
    st.Question(
        "You have not turned a card yet. What is the chance of two aces in a row? You "
        "may type a product, such as `1/2 * 1/3`.",
        answer="1/221",
        wrong={
            "4/52 * 4/52": "The first ace is not put back.",
            "4/52 + 3/51": "Along a path we multiply.",
            "3/51": "That is the second step alone. The first card must be an ace too.",
        },
        nudge="Follow the top path, and multiply.",
        solution="Along the top path, 4/52 × 3/51 = 1/221. That is rare!",
    ),
    """
    Sometimes more than one path gives what you want. Then **add the paths**.
    """,
    st.Question(
        "What is the chance that exactly one of the two cards is an ace?",
        answer="32/221",
        wrong={
            "16/221": "That is one path. The ace may come first or second.",
            "33/221": "Leave out the path with two aces.",
        },
        nudge="Find the two paths with one ace. Multiply along each, and add.",
        solution="The ace comes first or second: 4/52 × 48/51 + 48/52 × 4/51 = 32/221.",
    ),
    st.Question(
        "What is the chance of at least one ace in the two cards?",
        answer="33/221",
        wrong={
            "8/52": "That counts the games with two aces twice.",
            "32/221": "Two aces count as at least one.",
            "188/221": "That is the chance of no ace. One step is left.",
        },
        nudge="Only one path has no ace. Take its chance away from 1.",
        solution="Only the bottom path has no ace: 1 − 48/52 × 47/51 = 33/221 ≈ 0.15.",
    ),
    st.Question(
        "The first card was not a king. What is the chance that the second is a king?",
        answer="4/51",
        wrong={
            "4/52": "One card has gone. How many are left?",
            "3/51": "No king has gone.",
            "48/52 * 4/51": "The first step has happened already. You need just one branch.",
        },
        nudge="How many kings are left? How many cards?",
        solution="All 4 kings are among the 51 cards that are left: 4/51.",
    ),
    st.Question(
        "Draw your own tree. A small deck has {size} cards, and 4 of them are aces. "
        "You turn over two. What is the chance that both are aces?",
        answer=lambda size: Fraction(4, size) * Fraction(3, size - 1),
        vary={"size": range(6, 17)},
        wrong=lambda size: {
            Fraction(4, size) ** 2: "The first ace is not put back.",
            Fraction(12, size**2): "The second card comes from a smaller deck.",
        },
        nudge="After one ace, how many aces and how many cards are left?",
        solution=lambda size: (
            f"Multiply along the path: 4/{size} × 3/{size - 1} = 12/{size * (size - 1)}."
        ),
    ),
    """
    ## Check

    Back to the whole deck. Shuffle ten times, and then five thousand. Watch the two aces: a rare
    thing takes many shuffles to show up.
    """,
    st.Experiment(
        lambda ranks: ["none", "one", "two"][ranks[:2].count(1)],
        exact={"none": Fraction(188, 221), "one": Fraction(32, 221), "two": Fraction(1, 221)},
        title="How many aces are in the first two cards?",
        names={"none": "No ace", "one": "One ace", "two": "Two aces"},
    ),
    """
    **Remember.** Multiply along a path. Add the paths that you want. Before each step, ask what
    is left in the deck.
    """,
]

sheet = st.Worksheet("3. Two aces in a row?", parts)
