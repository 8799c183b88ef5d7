"""Python's end of a worksheet."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from ..._base.errors import BadInput, SirTommyError
from ..._base.language import checked_language
from ..._base.names import checked_name, tidy_name
from ..._base.words import current_language
from ..._worksheets.arithmetic import LONGEST_ANSWER
from ..._worksheets.experiment import Experiment
from ..._worksheets.parts import Absent, Figure, Part, Table, Text
from ..._worksheets.question import Question
from ..._worksheets.variant import text_of
from ..._worksheets.work import Work, new_work, renamed
from ..._worksheets.worksheet import (
    Worksheet,
    answered,
    fits,
    in_its_language,
    key_of,
    language_of,
    line_for,
    questions_of,
    variant_in,
    without_answers,
)
from ..channel import Received
from ..connection import Connection, dispatch
from ..protocol import Receipt
from .desk import Desk
from .merging import merged, work_for
from .protocol import Block, Keeping, QuestionBlock, Snapshot
from .question import Stage, question_block
from .table import settings_of

Found = TypeVar("Found")

_ABOUT_THE_NAME = {"sign", "merge", "correct_name", "leave"}


class SheetConnection(Connection[Snapshot]):
    """A worksheet asks for a name, and the browser keeps the work. A lone part keeps nothing.

    With `secret`, as in a room, the work comes in as `work` and goes out through `on_work`, which
    is called before the snapshot. If it raises, nothing is acknowledged.
    """

    def __init__(
        self,
        sheet: Worksheet | Question | Experiment,
        *,
        publish: Callable[[Snapshot], None],
        language: str | None = None,
        work: Work | None = None,
        on_work: Callable[[Work], None] = lambda _: None,
        secret: bool = False,
    ) -> None:
        super().__init__(publish)
        self._is_lone = not isinstance(sheet, Worksheet)
        whole = sheet if isinstance(sheet, Worksheet) else Worksheet("", [sheet])
        self._sheet = in_its_language(whole, language) if language else whole
        self._language = language or language_of(self._sheet)
        for part in self._sheet.parts:
            if isinstance(part, Table):
                settings_of(part)  # refuse wrong ones now, and not when a student signs in
        self._numbers = {at: number for number, at in enumerate(questions_of(self._sheet), 1)}
        variants = (it for question in self._sheet.questions for it in question.variants)
        self._has_answers = any(it.right is not None for it in variants)
        self._secret, self._on_work = secret, on_work
        self._asks_name = not (secret or self._is_lone)
        self._is_covered = self._is_frozen = self._is_revealed = False
        self._seat(work_for(self._sheet, work) if work else new_work("", self._spoken))

    @property
    def work(self) -> Work:
        with self.lock:
            return self._desk.work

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
            for experiment in self._desk.experiments.values():
                experiment.uncovered = True
            self.refresh()

    def close(self) -> None:
        with self.lock:
            super().close()
            self._desk.close()

    @property
    def _spoken(self) -> str:
        return self._language or current_language()

    @cached_property
    def _bare_sheet(self) -> Worksheet:
        return without_answers(self._sheet)

    def _seat(self, work: Work) -> None:
        self._desk = Desk(
            self._sheet,
            work,
            language=self._language,
            secret=self._secret,
            lock=self.lock,
            on_news=self.refresh,
        )
        self._told = self._desk.work, frozenset[int]()
        self._writer, self._revision = secrets.token_hex(8), 0
        self._absorbed: dict[str, int] = {}
        self._former_name: str | None = None

    def _perform(self, action: Received) -> None:
        if action.type in _ABOUT_THE_NAME:
            if not self._asks_name:
                raise BadInput("table.not_understood")
        elif self._is_frozen:
            raise BadInput("sheet.closed")
        if action.type != "sign":
            if self._inbox.is_stale(action):  # it was meant for the student before
                raise BadInput("sheet.other_student")
            if self._asks_name and not self.work["name"]:
                raise BadInput("assignment.name_first")
        self._follow_cover()
        dispatch(HANDLERS, self, action)
        if action.type in ("sign", "leave"):
            self._inbox.note_change(None)

    def _answer(self, part: object, given: object, language: object) -> None:
        at = self._open_question(part)
        desk, spoken = self._desk, self._language or checked_language(language)
        if isinstance(given, str):
            given = tidy_name(given) if len(given) <= LONGEST_ANSWER else given
        elif type(given) is not int:
            raise BadInput("table.not_understood")
        variant = variant_in(self._sheet, desk.work, at)
        if not fits(variant, given):
            raise BadInput("table.not_understood")
        verdict = variant.check(text_of(variant, given, spoken), spoken)
        if verdict.kind not in ("empty", "unread"):
            # Even "type it without the % sign" tells something of a covered answer.
            sheet = self._bare_sheet if self._is_covered else self._sheet
            desk.work, verdict = answered(sheet, desk.work, at, given, spoken)
        desk.slips.pop(at, None)
        if not verdict.is_a_try:
            desk.slips[at] = str(given)[: LONGEST_ANSWER + 1], verdict

    def _solution(self, part: object) -> None:
        at = self._open_question(part)
        if not self._question(at, self.work)["offersSolution"]:
            raise BadInput("sheet.closed")
        self._desk.solved.add(at)

    def _experiment(self, part: object, action: object) -> None:
        if not isinstance(action, dict):
            raise BadInput("table.not_understood")
        _at(self._desk.experiments, part).act(action)
        self._desk.finish_shuffles()

    def _table(self, part: object, batch: object) -> None:
        _at(self._desk.tables, part).connection.receive(batch)

    def _sign(self, name: object, copies: object) -> None:
        work = new_work(checked_name(name), self._spoken)
        _check_list(copies)
        self._desk.close()
        self._seat(work)
        self._merge(copies)

    def _merge(self, copies: object) -> None:
        """A copy that cannot be read is left where it is, in the browser."""
        for copy in _check_list(copies):
            match copy:
                case {"writer": str(by), "revision": int(at), "work": work, "solved": list(solved)}:
                    with suppress(SirTommyError):
                        other = work_for(self._sheet, work)
                        self._desk.work = merged(self._sheet, self.work, other)
                        self._desk.solved |= {each for each in self._numbers if each in solved}
                        self._absorbed[by] = at

    def _correct_name(self, name: object) -> None:
        former = self.work["name"]
        self._desk.work = renamed(self.work, checked_name(name))
        self._former_name = former

    def _leave(self) -> None:
        self._desk.close()
        self._seat(new_work("", self._spoken))

    def _open_question(self, part: object) -> int:
        _at(self._numbers, part)
        assert isinstance(part, int)
        if not self._question(part, self.work)["isOpen"]:
            raise BadInput("sheet.closed")
        return part

    def _follow_cover(self) -> None:
        for experiment in self._desk.experiments.values():
            experiment.may_uncover = not self._is_covered
            experiment.uncovered &= not self._is_covered

    def _snapshot(self, receipt: Receipt) -> Snapshot:
        self._follow_cover()
        work = self.work
        now = work, frozenset(self._desk.solved)
        if now != self._told:
            self._on_work(work)
            self._told, self._revision = now, self._revision + 1
        is_kept = self._asks_name and bool(work["name"])
        is_begun = work["answers"] or work["counts"] or work["games"]
        parts = self._sheet.parts if is_kept or not self._asks_name else ()
        return {
            **receipt,
            "kind": "sheet",
            "id": key_of(self._sheet) if self._asks_name else "",
            "title": None if self._is_lone else self._sheet.title,
            "language": self._language,
            "asksName": self._asks_name,
            "name": work["name"] or None,
            "blocks": [self._block(at, part, work) for at, part in enumerate(parts)],
            "keeping": self._keeping(work) if is_kept else None,
            "line": line_for(self._sheet, work) if is_kept and is_begun else None,
        }

    def _keeping(self, work: Work) -> Keeping:
        return {
            "copy": {
                "writer": self._writer,
                "revision": self._revision,
                "work": work,
                "solved": sorted(self._desk.solved),
            },
            "absorbed": dict(self._absorbed),
            "formerName": self._former_name,
        }

    def _block(self, at: int, part: Part, work: Work) -> Block:
        match part:
            case Text():
                return {"kind": "text", "html": part.html}
            case Figure():
                return {"kind": "figure", "svg": part.svg}
            case Absent():
                return {"kind": "absent", "title": part.title}
            case Experiment():
                return {"kind": "experiment", "state": self._desk.experiments[at].snapshot()}
            case Table():
                return {"kind": "table", "state": self._desk.tables[at].snapshot}
        return self._question(at, work)

    def _question(self, at: int, work: Work) -> QuestionBlock:
        stage: Stage = "guarded" if self._secret else "judged"
        if self._is_covered:
            stage = "covered"
        elif self._is_revealed or at in self._desk.solved:
            stage = "solved"
        return question_block(
            variant_in(self._sheet, work, at),
            work["answers"].get(str(at)),
            self._desk.slips.get(at),
            number=self._numbers[at],
            stage=stage,
            is_frozen=self._is_frozen,
            has_answers=self._has_answers,
            language=work["language"],
        )


def _at(parts: Mapping[int, Found], part: object) -> Found:
    if type(part) is not int or part not in parts:
        raise BadInput("table.not_understood")
    return parts[part]


def _check_list(copies: object) -> list[object]:
    if not isinstance(copies, list):
        raise BadInput("table.not_understood")
    return copies


HANDLERS: dict[str, Callable[..., None]] = {
    name: getattr(SheetConnection, f"_{name}")
    for name in ("answer", "solution", "experiment", "table", *_ABOUT_THE_NAME)
}
