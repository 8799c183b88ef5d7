"""Describes a question to the front end, and keeps back what has not been earned."""

from typing import Literal, TypeAlias

from ..._core import step
from ..._core.game import store_of
from ..._core.picture import layout_svg, target_of
from ..._core.report import html_of, with_formulas
from ..._core.words import LANGUAGES, Message
from ..._work.checking import (
    LONGEST_WRITTEN,
    Given,
    Variant,
    Verdict,
    as_word,
    has_one_digit,
    instruction,
    shown_answer,
    text_of,
    verdict,
)
from ..._work.work import Tries
from ..._work.worksheet import button_of
from ..connection import message_data
from .protocol import Mark, QuestionBlock

# An answer is only noted while "covered". A "guarded" solution comes with the right answer alone.
Stage: TypeAlias = Literal["covered", "guarded", "judged", "solved"]

TRIES_BEFORE_SOLUTION = 2
_YES_OR_NO = {True: Message("answer.yes"), False: Message("answer.no")}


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
        button, language = button_of(variant, tries.last), tries.last.language
        typed = tries.last.text if button is None else button
        told = variant.check(text_of(variant, typed, language), language)
        told = verdict("noted") if stage == "covered" else told
    mark = _mark(told) if told is not None else None
    is_open = not (is_frozen or stage == "solved" or mark == "right")
    if slip and is_open:
        (typed, told), mark = slip, "unread"
    says = told.message if told is not None else None
    is_noted = told is not None and told.kind == "noted"
    if not (is_open or is_noted or told is None or told.right):  # it is too late for advice
        says = Message("sheet.was_doubtful" if told.right is None else f"sheet.was_{mark}")
    is_prediction = has_answers and variant.right is None and not variant.is_written
    is_marked_later = is_noted and is_open and not is_prediction
    if is_marked_later and isinstance(typed, str) and has_one_digit(variant, typed, language):
        says = Message("answer.noted_one_digit")
    nudge = says.params.get("nudge") if says else None
    is_solved = stage == "solved" or mark == "right"
    needed = 1 if variant.right is None else TRIES_BEFORE_SOLUTION
    game, asked = variant.game, instruction(variant)
    has_tried = stage == "judged" and tries is not None and tries.number >= needed
    return {
        "kind": "question",
        "number": number,
        "html": html_of(variant.text),
        "position": layout_svg(store_of(game).history.layout, None) if game else None,
        "choices": [
            with_formulas(choice) if isinstance(choice, str) else message_data(_YES_OR_NO[choice])
            for choice in variant.choices
        ],
        "targets": _targets(variant),
        "board": None,
        "unit": variant.unit,
        "instruction": message_data(asked) if asked else None,
        "wantsWords": isinstance(variant.right, str),
        "longest": LONGEST_WRITTEN if variant.is_written else None,
        "isPrediction": is_prediction,
        "isJudged": variant.right is not None and stage != "covered",
        "isAnswered": bool(tries and tries.number),
        "isOpen": is_open,
        "typed": typed,
        "tries": tries.number if tries else 0,
        "mark": mark,
        "says": message_data(Message("answer.wrong") if nudge else says) if says else None,
        "nudge": with_formulas(str(nudge)) if nudge else None,
        "offersSolution": is_open and has_tried and bool(variant.solution),
        "answer": shown_answer(variant, language) if is_solved and mark != "right" else None,
        "solution": html_of(variant.solution) if is_solved and variant.solution else None,
    }


def _targets(variant: Variant) -> list[list[float] | None]:
    """If every choice names a move, each is made by a tap. Two on one spot keep their buttons."""
    if not (variant.game and variant.choices):
        return []
    layout, moves = store_of(variant.game).history.layout, {}
    for move in layout.position.legal_moves:
        names = [step.instruction(layout, move)]
        names += [Message("view.pile", pile=move.pile)] if move.kind == "place" else []
        for name in (move, *(it.worded(language) for it in names for language in LANGUAGES)):
            moves[as_word(name)] = move
    if not all(as_word(choice) in moves for choice in variant.choices):
        return []
    spots = [target_of(layout, moves[as_word(choice)]) for choice in variant.choices]
    return [list(spot) if spots.count(spot) == 1 else None for spot in spots]


def _mark(told: Verdict) -> Mark:
    if told.kind == "rough":
        return "rough"
    if told.right is None:
        return "noted"
    return "right" if told.right else "wrong"
