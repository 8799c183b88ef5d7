from fractions import Fraction

import sirtommy_widget as st

st.set_language("en")


def heart_or_king(card):
    return card.suit == "H" or card.rank == 13


def red_and_picture(cards):
    return cards[0].suit in "HD", cards[0].rank > 10


parts = [
    """
    ## Cards in your hand

    Take a deck of 52 cards. You win if the top card is **a heart or a king**. In maths, "or"
    means one, or the other, or both.
    """,
    st.Question("**Predict.** There are 13 hearts and 4 kings. How many cards win for you?"),
    """
    ## Try it

    Go through the deck. Lay the hearts in a row on your desk. Then lay the kings in a column. If
    you have no deck, use this picture.
    """,
    st.Figure.deck(heart_or_king),
    st.Question(
        "Count them one by one. How many cards are a heart or a king?",
        answer=16,
        wrong={
            17: "One card is in the row and in the column. Did you count it twice?",
            15: "The king of hearts wins too.",
        },
        nudge="Touch each card once as you count.",
        solution="The king of hearts is both a heart and a king, but it is one card: 13 + 4 − "
        "1 = 16.",
    ),
    """
    ## Count

    A **Venn diagram** sorts the deck into four parts. One circle holds the hearts, and the other
    holds the kings. A card that is both goes where they overlap. Every card has exactly one
    place.
    """,
    st.Figure.venn("Hearts", "Kings", left=12, both=1, right=3, neither="?"),
    st.Question(
        "What is the chance that the top card is a heart **and** a king?",
        answer="1/52",
        wrong={"16/52": "That is for one or the other. We need both at once."},
        nudge="Look where the circles overlap. Divide by all the cards.",
        solution="Only the king of hearts is in both circles, so the chance is 1/52.",
    ),
    st.Question(
        "What is the chance that the top card is a heart **or** a king?",
        answer="4/13",
        wrong={
            "17/52": "You counted the king of hearts twice.",
            "15/52": "The card in the overlap wins too.",
        },
        nudge="Count the cards inside the circles. Divide by all the cards.",
        solution="Inside the circles are 12 + 1 + 3 = 16 cards. The chance is 16/52 = 4/13.",
    ),
    st.Question(
        "What is the chance that you do **not** win?",
        answer="9/13",
        wrong={
            "35/52": "You took the king of hearts away twice.",
            "4/13": "That is the chance that you do win.",
        },
        nudge="How many cards are outside both circles?",
        solution="Outside are 52 − 16 = 36 cards, and 36/52 = 9/13. Or take the chance of "
        "winning away from one: 1 − 4/13 = 9/13.",
    ),
    """
    For **or**, add the two groups, and take away what you counted twice. For **not**, take the
    chance away from 1.
    """,
    st.Question(
        "What is the chance that the top card is a king or a queen?",
        answer="2/13",
        wrong={"7/52": "Is any card both a king and a queen?"},
        nudge="Draw the two circles. Is anything in the overlap?",
        solution="No card is both, so there is nothing to take away: 4/52 + 4/52 = 2/13.",
    ),
    st.Question(
        "Call a card *low* if it is from ace to {top}. An ace counts as 1. What is "
        "the chance that the top card is red or low?",
        answer=lambda top: Fraction(26 + 2 * top, 52),
        vary={"top": range(2, 7)},
        wrong=lambda top: {
            Fraction(26 + 4 * top, 52): "You counted the low red cards twice.",
            Fraction(2 * top, 52): "That is for red and low. We need red or low.",
        },
        nudge="Draw a Venn diagram. Fill in the overlap first.",
        solution=lambda top: (
            "Add the red cards and the low cards, and take away the low red ones: 26 + "
            f"{4 * top} − {2 * top} = {26 + 2 * top}. The chance is {26 + 2 * top}/52."
        ),
    ),
    """
    ## The same idea in a table

    Jacks, queens and kings are **pictures**. Sort your deck into four heaps: red or black, and
    picture or not. A **two-way table** shows the four heaps.

    | | Picture | No picture | Total |
    |---|---|---|---|
    | **Red** | 6 | 20 | 26 |
    | **Black** | 6 | 20 | 26 |
    | **Total** | 12 | 40 | 52 |
    """,
    st.Question(
        'A friend peeks at the top card and says, "It is red." What is the chance '
        "that it is a picture?",
        answer="3/13",
        wrong={
            "6/52": "It cannot be black. How many cards can it still be?",
            "12/26": "Count only the red pictures.",
            "6/12": "You know that it is red. Use the row, not the column.",
        },
        nudge="Push the black heaps away. Count in what is left.",
        solution="Only the 26 red cards are left, and 6 of them are pictures: 6/26 = 3/13.",
    ),
    st.Question(
        'You shuffle again. This time your friend says, "It is a picture." What is '
        "the chance that it is red?",
        answer="1/2",
        wrong={
            "6/26": "This time you know that it is a picture. Use that column.",
            "6/52": "It must be a picture. How many cards can it still be?",
        },
        nudge="Keep only the pictures. How many of them are red?",
        solution="Of the 12 pictures, 6 are red: 6/12 = 1/2. What you know tells you what to "
        "divide by.",
    ),
    """
    ## Check

    Shuffle a few thousand times. Do the results come close to your answers?
    """,
    st.Experiment(
        lambda cards: heart_or_king(cards[0]),
        cards=True,
        exact=Fraction(4, 13),
        title="A heart or a king?",
    ),
    st.Experiment(
        red_and_picture,
        cards=True,
        title="What colour is the card? Is it a picture?",
        label=["Colour", "Picture"],
        names=[{True: "Red", False: "Black"}, {True: "Yes", False: "No"}],
    ),
    st.Question(
        "Shuffle at least 3,000 times just above, and look at the table. What share "
        "of the red cards were pictures? You may type the division, with a / sign.",
        answer="3/13",
        tolerance=0.04,
        wrong={"6/52": "Divide by the red total, not by all the shuffles."},
        nudge="Divide the number of red pictures by the red total.",
        solution="It comes close to the chance that you counted, 3/13 ≈ 0.23.",
    ),
    """
    **Remember.** Count each card once. If you know something about the card, count only the cards
    that it can still be.
    """,
]

sheet = st.Worksheet("2. A heart or a king?", parts)
