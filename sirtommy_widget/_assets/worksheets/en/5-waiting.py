from fractions import Fraction
from math import comb

import sirtommy_widget as st

st.set_language("en")

# The first ace is at this place, and the other three come after it.
chances = {place: Fraction(comb(52 - place, 3), comb(52, 4)) for place in range(1, 50)}
longest = {"last": [21, 26, 31, 36, 41]}
groups = ["1–10", "11–20", "21–30", "31–40", "41–50"]

parts = [
    """
    ## Cards in your hand

    Shuffle 52 cards. Turn them over one by one until you see an ace. Count the cards, the ace
    too. That number is your **wait**.
    """,
    st.Question("**Predict.** How many cards long is a wait, on average?"),
    """
    ## Try it

    Do it five times, with all the cards shuffled each time. Write down your five waits. If you
    have no deck, press **1 time** below for each try, and count the cards yourself.
    """,
    st.Experiment(
        lambda ranks: groups[ranks.index(1) // 10],
        title="Count the cards up to the ace",
        label="Your number is in the group",
        names={group: group for group in groups},
    ),
    st.Question("What was your longest wait?"),
    """
    ## Count

    The waits are very different. How can one number stand for them all? Here are two ways.

    For the **mean**, add the numbers and divide by how many there are.

    For the **median**, put the numbers in order and take the middle one. If two share the middle,
    go halfway between them.
    """,
    st.Question(
        "Ben's waits were 12, 3, {last}, 1 and 8. What is their mean?",
        answer=lambda last: Fraction(24 + last, 5),
        vary=longest,
        wrong=lambda last: {24 + last: "That is the sum. Share it among the five waits."},
        nudge="Add the five numbers, and divide by 5.",
        solution=lambda last: f"The mean is (12 + 3 + {last} + 1 + 8)/5 = {(24 + last) // 5}.",
    ),
    st.Question(
        "What is the median of 12, 3, {last}, 1 and 8?",
        answer=8,
        vary=longest,
        wrong=lambda last: {last: "Put the numbers in order first."},
        nudge="Put them in order. Which has two numbers on each side?",
        solution="In order they are 1, 3, **8**, 12, {last}.",
    ),
    st.Question(
        "Suppose that Ben's longest wait had been 49. What would change?",
        choices=["Only the median", "Only the mean", "Both"],
        answer="Only the mean",
        nudge="Would the sum change? Would the middle number?",
        solution="One huge number pulls the mean up. The median stays where it was.",
    ),
    """
    ## How spread out are they?

    Maya tried eleven times, and put her waits in order:

    1, 2, 4, 5, 7, **9**, 10, 13, 15, 20, 35

    The median is 9. Five waits lie below it, and the middle one of those is 4. That is the
    **lower quartile**. The **upper quartile** is the middle one of the five above. The quartiles
    and the median cut the list into quarters.
    """,
    st.Question(
        "What is Maya's upper quartile?",
        answer=15,
        wrong={35: "That is her longest wait."},
        nudge="Take the five numbers to the right of the median. Which is in the middle?",
        solution="The five longest are 10, 13, **15**, 20, 35.",
    ),
    """
    A **box plot** draws five numbers. The box goes from one quartile to the other, with a line at
    the median. The whiskers reach out to the smallest number and the largest.

    These two show all possible shuffles. A picture is a jack, a queen or a king.
    """,
    st.Figure.box_plot(
        {"The wait for an ace": [1, 4, 9, 15, 49], "The wait for a picture": [1, 2, 3, 6, 41]}
    ),
    st.Question(
        "The box's length is the **interquartile range**. What is it for the wait for an ace?",
        answer=11,
        wrong={48: "That is the range, from whisker to whisker. Measure only the box."},
        nudge="Take the lower quartile away from the upper one.",
        solution="It is 15 − 4 = 11. For a picture it is only 6 − 2 = 4, so those waits are "
        "less spread out.",
    ),
    st.Question(
        "The top box has a very long right whisker. About how many of the waits lie along it?",
        choices=["A quarter", "A half", "Three quarters"],
        answer="A quarter",
        nudge="The whisker begins at the upper quartile. What do quartiles do to a list?",
        solution="About a quarter. A long whisker does not hold more waits. They are just more "
        "spread out.",
    ),
    """
    ## Check

    Shuffle at least 3,000 times. Is your box like the one above?
    """,
    st.Experiment(
        lambda ranks: ranks.index(1) + 1,
        exact=chances,
        title="How long until an ace?",
        label="Cards, counting the ace",
    ),
    st.Question(
        "What is your mean wait after all those shuffles?",
        answer="53/5",
        tolerance=0.6,
        wrong={
            13: "Many people guess that. What do your shuffles say?",
            9: "That looks like the median. Find the mean.",
        },
        nudge="Shuffle at least 3,000 times, and find the mean in the table.",
        solution="It is close to 10.6. A few very long waits pull the mean above the median.",
    ),
    """
    We can count the mean too. Spread a shuffled deck in a row, and push the four aces up. They
    cut the other 48 cards into five groups. A group may be empty, and no group is special. So on
    average a group has 48/5 cards. You wait for the first group, and then for one more card: the
    ace.
    """,
    st.Question(
        "**A challenge.** Choose {lucky} lucky cards in the deck. What is the mean "
        "wait for the first of them?",
        answer=lambda lucky: Fraction(52 - lucky, lucky + 1) + 1,
        vary={"lucky": range(5, 13)},
        wrong=lambda lucky: {
            Fraction(52 - lucky, lucky + 1): "That is the first group. Count the lucky card too.",
            Fraction(52, lucky): "There is one more group than there are lucky cards.",
        },
        nudge="How many other cards are there? Into how many groups are they cut?",
        solution=lambda lucky: (
            "Share the other cards among the groups, and add the lucky card: "
            f"{52 - lucky}/{lucky + 1} + 1 = 53/{lucky + 1}."
        ),
    ),
    """
    **Remember.** The mean shares the total out equally. The median is in the middle. The box
    holds the middle half.
    """,
]

sheet = st.Worksheet("5. How long until an ace?", parts)
