"""Checks an exercise's answer from code, as its answer box would."""

from ..._base.errors import BadInput, quoted
from ..._base.words import Message, current_language
from ..._worksheets.checking import Verdict, verdict
from ..._worksheets.school.exercises import exercise as question_for
from ..._worksheets.school.exercises import exercises


def check(exercise: str | float, answer: object = ..., *more: object) -> Verdict:
    """Say whether the answer to a lesson's exercise is right. A wrong one gets a nudge.

    Args:
        exercise: Its number, such as "1.2" for the second exercise of lesson 1.
        answer: A number, or text such as "1/4", "0.25", "25%" or "yes". A decimal may be rounded to
            two significant digits or more.
        more: There should be none. `0,25` outside quotes arrives as two numbers, and is explained.

    >>> st.check("1.2", "0.45%")
    ✓ Right.
    >>> st.check("1.2", 1 / 169)
    ✗ Not yet. Once the first ace is out, how many aces and how many cards are left?
    """
    number = str(exercise).strip()
    if number not in exercises():
        raise BadInput("check.unknown", value=quoted(exercise), last=max(exercises()))
    if answer is ...:
        return verdict("empty", Message("check.empty"))
    if more:
        return verdict("ambiguous", Message("check.comma"))
    return question_for(number, current_language()).check(answer)
