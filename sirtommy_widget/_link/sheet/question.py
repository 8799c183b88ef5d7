"""Describes a question to the front end, and keeps back what has not been earned."""

from typing import Literal, TypeAlias

from ..._base.words import Message
from ..._display.picture import layout_svg
from ..._game.game import store_of
from ..._worksheets.checking import Verdict, verdict
from ..._worksheets.markdown import html_of
from ..._worksheets.variant import Given, Variant, has_one_digit, shown_answer, text_of
from ..._worksheets.work import Tries
from ..messages import message_data
from .protocol import Mark, QuestionBlock

# An answer is only noted while "covered". A "guarded" solution comes with the right answer alone.
Stage: TypeAlias = Literal["covered", "guarded", "judged", "solved"]

TRIES_BEFORE_SOLUTION = 2

_MARKS: dict[str, Mark] = {"right": "right", "noted": "noted", "rough": "rough", "percent": "rough"}


def question_block(
    variant: Variant,
    tries: Tries | None,
    slip: tuple[Given, Verdict] | None,
    *,
    number: int,
    stage: Stage,
    is_frozen: bool,
    has_answers: bool,
    language: str,
) -> QuestionBlock:
    """`slip` is an answer that could not be read, and so was no try."""
    typed, told = None, None
    if tries:
        typed = tries["last"]
        told = variant.check(text_of(variant, typed, language), language)
        told = verdict("noted") if stage == "covered" else told
    mark = _MARKS.get(told.kind, "wrong") if told is not None else None
    is_open = not (is_frozen or stage == "solved" or mark == "right")
    if slip and is_open:
        (typed, told), mark = slip, "unread"
    says = told.message if told is not None else None
    if not is_open and mark in ("wrong", "rough"):  # it is too late for advice
        says = Message(f"sheet.was_{mark}")
    is_prediction = has_answers and variant.right is None
    is_marked_later = mark == "noted" and is_open and not is_prediction
    if is_marked_later and isinstance(typed, str) and has_one_digit(variant, typed, language):
        says = Message("answer.noted_one_digit")
    nudge = says.params.get("nudge") if says else None
    is_solved = stage == "solved" or mark == "right"
    needed = 1 if variant.right is None else TRIES_BEFORE_SOLUTION
    game = variant.game
    has_tried = stage == "judged" and tries is not None and tries["count"] >= needed
    return {
        "kind": "question",
        "number": number,
        "html": html_of(variant.text),
        "position": layout_svg(store_of(game).history.layout, None) if game else None,
        "choices": [
            choice if isinstance(choice, str) else message_data(_yes_or_no(choice=choice))
            for choice in variant.choices
        ],
        "wantsWords": isinstance(variant.right, str),
        "isPrediction": is_prediction,
        "isJudged": variant.right is not None and stage != "covered",
        "isAnswered": tries is not None,
        "isOpen": is_open,
        "typed": typed,
        "tries": tries["count"] if tries else 0,
        "mark": mark,
        "says": message_data(Message("answer.wrong") if nudge else says) if says else None,
        "nudge": nudge,
        "offersSolution": is_open and has_tried and bool(variant.solution),
        "answer": shown_answer(variant, language) if is_solved and mark != "right" else None,
        "solution": html_of(variant.solution) if is_solved and variant.solution else None,
    }


def _yes_or_no(*, choice: bool) -> Message:
    return Message("answer.yes" if choice else "answer.no")
