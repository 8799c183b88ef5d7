"""Python's end of a worksheet."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar

from ..._core.errors import BadInput, whole_number
from ..._core.language import checked_language
from ..._core.names import checked_name, tidy_name
from ..._core.record import end_of
from ..._core.words import current_language, speaking
from ..._work.checking import LONGEST_WRITTEN, Variant, Verdict, text_of
from ..._work.counting import OPEN, Cells, cells_of
from ..._work.course import TEST_ID
from ..._work.experiment import Experiment, checked_counts
from ..._work.question import Question, variant_for
from ..._work.released import is_by_place, released_as, with_ids
from ..._work.work import PLACE, Try, Work, merged, work_data, work_from
from ..._work.worksheet import (
    Absent,
    Figure,
    Part,
    Table,
    Text,
    Worksheet,
    aliases_of,
    id_of,
    ids_of,
    in_its_language,
    language_of,
    line_for,
    parts_of,
    questions_of,
    try_at,
    variant_asked,
    with_answer,
    without_answers,
    work_on,
)
from ..connection import Connection, Received, dispatch
from ..copies import Copies, checked_list, corrected_name
from ..protocol import Receipt
from .counting import own_board
from .protocol import Block, QuestionBlock, Snapshot
from .question import Stage, question_block
from .rule_bench import BenchPart
from .running import Running
from .table import settings_of

Found = TypeVar("Found")

_ABOUT_THE_NAME = {"sign", "merge", "correct_name", "leave"}


class SheetConnection(Connection[Snapshot]):
    """A worksheet asks for a name, and the browser keeps the work. A lone part keeps nothing.

    With `secret`, as in a room, the work comes in as `work` and goes out through `on_work`, which
    is called before the snapshot. If it raises, nothing is acknowledged. `moved` gives the ids of
    reworded questions by those that they had, for what was being typed as they changed.
    """

    def __init__(
        self,
        sheet: Worksheet | Question | Experiment,
        *,
        publish: Callable[[Snapshot], None],
        language: str | None = None,
        work: Work | None = None,
        moved: Mapping[str, str] | None = None,
        on_work: Callable[[Work], None] = lambda _: None,
        secret: bool = False,
    ) -> None:
        super().__init__(publish)
        self._is_lone = not isinstance(sheet, Worksheet)
        whole = sheet if isinstance(sheet, Worksheet) else Worksheet("", [sheet])
        if whole.id == TEST_ID:
            whole = without_answers(whole)
        self._sheet = in_its_language(whole, language) if language else whole
        self._language = language or language_of(self._sheet)
        for part in self._sheet.parts:
            if isinstance(part, Table):
                settings_of(part)  # refuse wrong ones now, and not when a student signs in
        self._questions = questions_of(self._sheet)
        self._numbers = {id: number for number, id in enumerate(self._questions, 1)}
        variants = (it for question in self._sheet.questions for it in question.variants)
        self._has_answers = any(it.right is not None for it in variants)
        self._secret, self._on_work = secret, on_work
        self._asks_name = not (secret or self._is_lone)
        self._is_covered = self._is_frozen = self._is_revealed = self._holds_laws_back = False
        # With this, a board is shared: it picks the next cell for one who has filled those given.
        self.deal_cell: Callable[[Cells], int] | None = None
        self._former_id, self._places = "", ids_of(self._sheet)
        self._moved = dict(moved or {})
        if self._asks_name:
            self._former_id, self._places = next(iter(released_as(self._sheet).items()))
            self._moved = {str(at): id for at, id in enumerate(self._places) if id}
        self._begin(work or work_on(self._sheet, ""))

    @property
    def work(self) -> Work:
        with self.lock:
            return self._running.work

    def cover(self, on: bool) -> None:
        """Only note the answers, and keep the exact laws hidden."""
        with self.lock:
            self._is_covered, self._is_revealed = on, self._is_revealed and not on
            self.refresh()

    def freeze(self, on: bool) -> None:
        """Take no more work."""
        with self.lock:
            self._is_frozen = on
            self.refresh()

    def reveal(self) -> None:
        """Show the verdicts, the right answers and the exact laws, and take no more answers."""
        with self.lock:
            self._is_covered, self._is_revealed = False, True
            for experiment in self._running.experiments.values():
                experiment.uncovered = True
            self.refresh()

    def close(self) -> None:
        with self.lock:
            super().close()
            self._running.close()

    @property
    def _spoken(self) -> str:
        return self._language or current_language()

    @cached_property
    def _bare_questions(self) -> dict[str, Question]:
        return questions_of(without_answers(self._sheet))

    def _begin(self, work: Work) -> None:
        self._running = Running(
            self._sheet,
            work,
            language=self._language,
            secret=self._secret,
            lock=self.lock,
            on_news=self.refresh,
        )
        self._told = None if self._secret else self._running.work  # A room notes what was asked.
        self._copies = Copies()

    def _perform(self, action: Received) -> None:
        if action.type in _ABOUT_THE_NAME:
            if not self._asks_name:
                raise BadInput("table.not_understood")
        elif self._is_frozen:
            raise BadInput("sheet.closed")
        if action.type != "sign":
            if self._inbox.is_stale(action):  # it was meant for the student before
                raise BadInput("sheet.other_student")
            if self._asks_name and not self.work.name:
                raise BadInput("assignment.name_first")
        self._follow_cover()
        dispatch(HANDLERS, self, action)
        if action.type in ("sign", "leave"):
            self._inbox.note_change(None)

    def _answer(self, part: object, given: object, language: object) -> None:
        id, work = self._open_question(part), self.work
        spoken = self._language or checked_language(language)
        variant = self._variant(self._questions[id], id, work)
        if variant.is_board:  # Its cells are filled only by playing them.
            raise BadInput("table.not_understood")
        if isinstance(given, str):
            given = tidy_name(given) if len(given) <= LONGEST_WRITTEN else given
        elif type(given) is not int or not 0 <= given < len(variant.choices):
            raise BadInput("table.not_understood")
        text = text_of(variant, given, spoken)
        verdict = self._verdict(id, text, spoken, work)
        self._running.slips.pop(id, None)
        if verdict.is_a_try:
            self._running.work = with_answer(work, id, variant, try_at(variant, text, spoken))
        elif text and len(text) <= LONGEST_WRITTEN:
            slip = Try(text, None, spoken)
            self._running.work = with_answer(work, id, variant, slip, is_a_try=False)
        else:
            self._running.slips[id] = text[: LONGEST_WRITTEN + 1], verdict

    def _verdict(self, id: str, text: str, language: str, work: Work) -> Verdict:
        verdict = self._variant(self._questions[id], id, work).check(text, language)
        if self._is_covered and verdict.kind not in ("empty", "unread"):
            # Even "type it without the % sign" tells something of a covered answer.
            return self._variant(self._bare_questions[id], id, work).check(text, language)
        return verdict

    def _solution(self, part: object) -> None:
        id = self._open_question(part)
        if not self._question(id, self.work)["offersSolution"]:
            raise BadInput("sheet.closed")
        self._note_shown([id])

    def _note_shown(self, ids: list[str]) -> None:
        work = self.work
        keys = {id: str(self._variant(self._questions[id], id, work).right) for id in ids}
        if any(work.shown.get(id) not in ("", key) for id, key in keys.items()):
            self._running.work = replace(work, shown={**work.shown, **keys})

    def _experiment(self, part: object, action: object) -> None:
        if not isinstance(action, dict):
            raise BadInput("table.not_understood")
        _at(self._running.experiments, part).act(action)
        self._running.finish_shuffles()

    def _table(self, part: object, batch: object) -> None:
        for id, played in self._running.cells.items():
            if part == played.key:
                played.table.connection.receive(batch)
                self._fill_cell(id)
                return
        _at(self._running.tables, part).connection.receive(batch)

    def _cell(self, part: object, cell: object) -> None:
        id = self._question_at(part)  # A full board's cells can still be played, to compare them.
        variant = self._variant(self._questions[id], id, self.work)
        if not variant.is_board:
            raise BadInput("table.not_understood")
        cells, played = self._cells(id, variant), self._running.cells.get(id)
        if cell is None and self.deal_cell:
            cell = self.deal_cell(cells)
        elif cell is None:
            after = played.cell + 1 if played else 0
            in_turn = [*range(after, len(cells.signs)), *range(after)]
            cell = min(in_turn, key=lambda at: cells.signs[at] != OPEN)
        self._running.lay_cell(id, variant, whole_number("cell", cell, 0, len(cells.signs) - 1))
        self._fill_cell(id)  # Some orders play themselves.

    def _fill_cell(self, id: str) -> None:
        played, work = self._running.cells[id], self.work
        variant = self._variant(self._questions[id], id, work)
        if played.sign != OPEN and played.variant is variant and self._question(id, work)["isOpen"]:
            cells = self._cells(id, variant)
            for cell in [played.cell] if self.deal_cell else played.settled:
                cells = cells.with_sign(cell, played.sign)
            tried = Try(cells.text, None, self._spoken)
            self._running.work = with_answer(work, id, variant, tried)

    def _cells(self, id: str, variant: Variant) -> Cells:
        tries = self.work.answers.get(id)
        return cells_of(variant, tries and tries.last.text)

    def _with_board(self, block: QuestionBlock, id: str, variant: Variant) -> QuestionBlock:
        """A board has no verdict until it is full, and a shared one has none at all."""
        cells, played = self._cells(id, variant), self._running.cells.get(id)
        is_shared = self.deal_cell is not None
        if is_shared or OPEN in cells.signs:
            block |= {"isAnswered": False, "mark": None, "says": None}
        if block["answer"] is not None:  # It was filled on the projector, so nothing is left to do.
            cells = cells_of(variant, variant.right)
            block |= {"isAnswered": True, "mark": block["mark"] or "noted"}
        played = played if played and played.variant is variant else None
        board = own_board(cells, played, is_shared=is_shared, language=self._spoken)
        return {**block, "board": board, "answer": None}

    def _sign(self, name: object, copies: object) -> None:
        work = work_on(self._sheet, checked_name(name))
        checked_list(copies)
        self._running.close()
        self._begin(work)
        self._merge(copies)

    def _merge(self, copies: object) -> None:
        self._copies.take_in(copies, self.work.name, self._take_in)

    def _take_in(self, copy: Mapping[str, Any]) -> None:
        """An earlier release kept work by places, and the opened solutions beside it."""
        work, solved, parts = work_from(copy["work"]), copy.get("solved"), parts_of(self._sheet)
        if is_by_place(work):
            shown = {f"{PLACE}{at}": "" for at in solved} if isinstance(solved, list) else {}
            work = with_ids(replace(work, shown=shown), self._places)
        work = work.under(aliases_of(self._sheet))
        for record in work.records:
            end_of(record)
        for id, counts in work.counts.items():
            if isinstance(part := parts.get(id), Experiment):
                checked_counts(part, counts)
        self._running.work = merged(self.work, work)

    def _correct_name(self, name: object, taken: object) -> None:
        self._running.work = self.work.renamed(corrected_name(self.work.name, name, taken))

    def _leave(self) -> None:
        self._running.close()
        self._begin(work_on(self._sheet, ""))

    def _question_at(self, part: object) -> str:
        id = self._moved.get(part, part) if isinstance(part, str) and self._secret else part
        _at(self._numbers, id)
        return str(id)

    def _open_question(self, part: object) -> str:
        id = self._question_at(part)
        if not self._question(id, self.work)["isOpen"]:
            raise BadInput("sheet.closed")
        return id

    def _follow_cover(self) -> None:
        with_laws = [it for it in self._running.experiments.values() if it.experiment.laws]
        self._holds_laws_back = bool(with_laws) and self._has_marks_to_earn()
        for experiment in with_laws:
            experiment.may_uncover = not (self._is_covered or self._holds_laws_back)
            experiment.uncovered &= experiment.may_uncover

    def _has_marks_to_earn(self) -> bool:
        """An exact law may give any question away, and it is the last answer that is marked."""
        work = self.work
        if not self._has_answers:  # any of them may be marked later
            answered = {id for id, tries in work.answers.items() if tries.number}
            return not self._is_revealed and not self._numbers.keys() <= answered
        blocks = (self._question(id, work) for id in self._numbers)
        # A written answer stays open for good, and so holds nothing back once it is given.
        return any(
            it["isOpen"] and not it["isPrediction"] and not (it["longest"] and it["isAnswered"])
            for it in blocks
        )

    def _snapshot(self, receipt: Receipt) -> Snapshot:
        self._follow_cover()
        work, has_name = self.work, bool(self.work.name) or not self._asks_name
        parts = list(zip(ids_of(self._sheet), self._sheet.parts, strict=True)) if has_name else []
        with speaking(self._language):  # The cards in a picture have a language too.
            blocks = [(id or "", self._block(id or "", part, work)) for id, part in parts]
        self._note_shown([id for id, block in blocks if _shows_its_key(block)])
        if (work := self.work) != self._told:
            self._on_work(work)
            self._told = work
        is_kept = self._asks_name and has_name
        own = replace(work, games=self._running.games)
        return {
            **receipt,
            "kind": "sheet",
            "id": id_of(self._sheet) if self._asks_name else "",
            "formerId": self._former_id,
            "title": None if self._is_lone else self._sheet.title,
            "language": self._language,
            "asksName": self._asks_name,
            "name": work.name or None,
            "blocks": [block for _, block in blocks],
            "parts": [id for id, _ in blocks],
            "moved": self._moved,
            "keeping": self._copies.keeping(work_data(work)) if is_kept else None,
            "line": line_for(self._sheet, own) if is_kept and own.is_begun else None,
        }

    def _block(self, id: str, part: Part, work: Work) -> Block:
        match part:
            case Text():
                return {"kind": "text", "html": part.html}
            case Figure():
                return {"kind": "figure", "svg": part.svg}
            case Absent():
                return {"kind": "absent", "title": part.title}
            case Experiment():
                if isinstance(running := self._running.experiments[id], BenchPart):
                    return running.block()
                state = running.snapshot()
                state["is_held_back"] = self._holds_laws_back and bool(part.laws)
                return {"kind": "experiment", "state": state}
            case Table():
                return {"kind": "table", "state": self._running.tables[id].snapshot}
        return self._question(id, work)

    def _variant(self, question: Question, id: str, work: Work) -> Variant:
        """A question that has been answered keeps the numbers that it was answered with."""
        asked = id in work.answers and variant_asked(question, work.answers[id].last.variant)
        return asked or variant_for(question, work.drawing_name)

    def _question(self, id: str, work: Work) -> QuestionBlock:
        question, tries = self._questions[id], work.answers.get(id)
        variant = self._variant(question, id, work)
        slip = self._running.slips.get(id)
        if not slip and tries and tries.slip:
            verdict = self._verdict(id, tries.slip.text, tries.slip.language, work)
            slip = None if verdict.is_a_try else (tries.slip.text, verdict)
        if tries and not variant_asked(question, tries.last.variant):
            tries = None
        # A key that has been corrected since it was shown opens its question again.
        was_shown = work.shown.get(id) in ("", str(variant.right))
        stage: Stage = "guarded" if self._secret else "judged"
        if self._is_covered and not (was_shown and self._secret):
            stage = "covered"
        elif self._is_revealed or was_shown:
            stage = "solved"
        block = question_block(
            variant,
            tries,
            slip,
            number=self._numbers[id],
            stage=stage,
            is_frozen=self._is_frozen,
            has_answers=self._has_answers,
            language=self._spoken,
        )
        return self._with_board(block, id, variant) if variant.is_board else block


def _shows_its_key(block: Block) -> bool:
    return block["kind"] == "question" and (block["mark"] == "right" or block["answer"] is not None)


def _at(parts: Mapping[str, Found], part: object) -> Found:
    if not isinstance(part, str):
        raise BadInput("table.not_understood")
    if part not in parts:
        raise BadInput("sheet.changed")
    return parts[part]


HANDLERS: dict[str, Callable[..., None]] = {
    name: getattr(SheetConnection, f"_{name}")
    for name in ("answer", "solution", "experiment", "table", "cell", *_ABOUT_THE_NAME)
}
