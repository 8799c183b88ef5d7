from fractions import Fraction

import sirtommy_widget as st

st.set_language("en")

later = st.Game.from_position(foundations="3 A A", piles=["K Q", "9 7 6"], seed=1)

parts = [
    """
    ## Cards in your hand

    Take a deck of 52 cards, with no jokers. In the game of Sir Tommy you build up from ace to
    king. So at the start only one kind of card **fits**: an ace.

    One **try** goes like this. Shuffle, look at the top card, and put it back.
    """,
    st.Question("**Predict.** You make 20 tries. How many times will you see an ace?"),
    """
    ## Try it

    Make 20 tries, and draw a mark on paper for each ace. If you have no deck, press **1 time**
    below for each try.
    """,
    st.Experiment(
        lambda ranks: ranks[0] == 1,
        title="Is the top card an ace?",
        names={True: "Ace", False: "No ace"},
    ),
    st.Question("How many aces did you see in your 20 tries?"),
    """
    Ask a neighbour. You did the same thing, but you may have different numbers.

    The **relative frequency** says what share of the tries gave an ace. With 3 aces in 20 tries,
    it is 3/20 = 0.15 = 15%. You may type an answer in any of these three ways.
    """,
    st.Question(
        "Maya made 50 tries, and {aces} of them gave an ace. What is the relative "
        "frequency of an ace?",
        answer=lambda aces: Fraction(aces, 50),
        vary={"aces": range(2, 9)},
        wrong=lambda aces: {
            aces: "That is the number of aces. What share of the tries is it?",
            Fraction(50, aces): "That is upside down. All the tries go at the bottom.",
        },
        nudge="Divide the number of aces by the number of tries.",
        solution="The aces go on top, and all the tries go at the bottom: {aces}/50.",
    ),
    """
    Ben made 40 tries and noted the suits in a **frequency table**. One number got smudged.

    | Suit | ♠ | ♥ | ♦ | ♣ |
    |---|---|---|---|---|
    | Times | 12 | 7 | ? | 10 |
    """,
    st.Question(
        "What is the relative frequency of diamonds (♦) in Ben's tries?",
        answer="11/40",
        wrong={
            11: "That is the missing number. What share of the tries is it?",
            "1/4": "That is what we expect. What did Ben really get?",
        },
        nudge="The four numbers must add up to the number of tries.",
        solution="Diamonds came 40 − 12 − 7 − 10 = 11 times. That is 11/40 of the tries.",
    ),
    st.Question(
        "Go back to the buttons. Shuffle at least 5,000 times, and watch the line. "
        "Compare with a neighbour. When are two people's relative frequencies usually "
        "closer?",
        choices=["After a few tries", "After many tries", "It makes no difference"],
        answer="After many tries",
        nudge="Where does your line jump about? Where is it calm?",
        solution="In a few tries, luck matters a lot. In many tries, it hardly shows.",
    ),
    st.Question(
        "What is your relative frequency of an ace after all those shuffles?",
        answer="1/13",
        tolerance=0.015,
        nudge="Shuffle at least 5,000 times, and look under Share in the table. A "
        "percentage needs its % sign.",
        solution="Everybody gets about 0.077. Next we find out why.",
    ),
    """
    ## Count

    The relative frequency settles near one number, called the **chance**, or probability. We can
    find it with no shuffling at all.

    After a good shuffle, every card is as likely to be on top as any other. So **count the cards
    you want, and divide by all the cards**. There are 13 hearts, so the chance of a heart is
    13/52 = 1/4.
    """,
    st.Figure.deck(lambda card: card.rank == 1),
    st.Question(
        "What is the chance that the top card is an ace?",
        answer="1/13",
        wrong={
            "1/52": "That is for one ace. How many aces are there?",
            "4/48": "Divide by all the cards, the aces too.",
            "1/2": "Ace or no ace: are there as many cards of each kind?",
        },
        nudge="Count the yellow cards, and then all the cards.",
        solution="There are 4 aces among 52 cards: 4/52 = 1/13 ≈ 0.077. Your line settled near "
        "there.",
    ),
    st.Question(
        "You make {tries} tries. About how many aces do you expect?",
        answer=lambda tries: tries // 13,
        vary={"tries": range(130, 1000, 130)},
        nudge="An ace comes about once in how many tries?",
        solution=lambda tries: (
            f"About one try in 13 gives an ace: {tries}/13 = {tries // 13}. You may get a "
            "few more or fewer."
        ),
    ),
    st.Question(
        "Ben has had ten tries with no ace. He shuffles again. Is an ace more likely "
        "than usual this time?",
        answer=False,
        nudge="How many aces are in his deck? How many cards?",
        solution="No. The deck has no memory. It still holds 4 aces among 52 cards.",
    ),
    """
    ## Later in the game

    In a real game the cards are not put back. A card that fits goes up to a **foundation**. A two
    goes on an ace, a three on a two, and so on. Suits do not matter. Any other card waits on a
    pile.
    """,
    st.Question(
        "Ten cards are out: A, A, A, 2, 3, 6, 7, 9, Q, K. The foundations show a "
        "three, an ace and an ace, and one is empty. What is the chance that the next "
        "card fits?",
        game=later,
        answer="8/42",
        wrong={
            "8/52": "Ten cards are out. How many are left?",
            "12/42": "Some aces and twos are out already.",
            "9/42": "One two is out already, under the three.",
            "7/42": "The empty foundation takes a card too.",
        },
        nudge="Which card does each foundation need? How many of those are left?",
        solution="One ace, three twos and four fours fit: 1 + 3 + 4 = 8. There are 52 − 10 = "
        "42 cards left. So the chance is 8/42 ≈ 0.19.",
    ),
    """
    ## Check

    These buttons shuffle only the cards that are left. Does the line settle at your answer?
    """,
    st.Experiment(
        lambda ranks: ranks[0] in (1, 2, 4),
        start=later,
        exact=Fraction(8, 42),
        title="Does the next card fit?",
        names={True: "Fits", False: "Does not fit"},
    ),
    """
    **Remember.** We *count* to find a chance. We *try* to find a relative frequency. With many
    tries, the two come close.

    If you have time, play. Get all the cards up to the foundations. Only the top card of a pile
    can go up, so try not to cover a low card with a high one.
    """,
    st.Game(2),
]

sheet = st.Worksheet("1. Will the first card fit?", parts)
