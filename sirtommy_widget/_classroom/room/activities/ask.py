"""One question for everyone. The teacher uncovers the answers' spread, and then the right one."""

from ...._base.errors import BadInput
from ...._base.words import current_language
from ...._display.picture import layout_svg
from ...._game.game import store_of
from ...._link.room.protocol import Asked
from ...._link.sheet.connection import SheetConnection
from ...._worksheets.markdown import html_of
from ...._worksheets.question import Question, variant_for
from ...._worksheets.variant import buttons, meaning_of, shown_answer, text_of
from ...._worksheets.worksheet import variant_in
from .activity import Surroundings
from .sheets import OnSheets
from .spread import Said, by_verdict, spread


class Ask(OnSheets):
    kind = "ask"

    def __init__(self, room: Surroundings, question: Question) -> None:
        super().__init__(room, question)
        self._example = variant_for(question, "")
        self._varies = len(question.variants) > 1

    def step(self, to: object) -> None:
        """Answers can be taken again until the right one has been shown."""
        if to in ("covered", "spread", "answer") and self.state.get("step") != "answer":
            self.keep_state(step=to)
            self.put_away()  # at once, so that no answer slips in after the click
            self.room.redraw(self, None)

    def reveal(self) -> None:
        step = self.state.get("step", "covered")
        if step == "answer" or (step == "spread" and self._example.right is None):
            raise BadInput("room.nothing_to_reveal")
        self.step("spread" if step == "covered" else "answer")

    def shown(self, *, names: bool) -> Asked:
        example, language, step = self._example, current_language(), self.state.get("step")
        said, is_out = self._said(names=names), step == "answer"
        game = example.game
        if step in (None, "covered"):
            bars = []
        elif self._varies and example.right is not None:
            bars = by_verdict(said)
        else:
            bars = spread(said, example, is_out=is_out)
        return {
            "kind": "ask",
            "html": html_of(example.text),
            "svg": layout_svg(store_of(game).history.layout, None) if game else None,
            "varies": self._varies,
            "choices": buttons(example, language),
            "step": step or "covered",
            "answered": len(said),
            "bars": bars,
            "hasAnswer": example.right is not None,
            "answer": shown_answer(example, language) if is_out else None,
            "right": sum(each.is_right for each in said) if is_out else 0,
            "solution": html_of(example.solution) if is_out else "",
        }

    def _said(self, *, names: bool) -> list[Said]:
        said = []
        for seat in self.room.seats.taken:
            work = self.sheet_work(seat)
            if tries := work["answers"].get("0"):
                variant, language = variant_in(self.sheet, work, 0), work["language"]
                typed = text_of(variant, tries["last"], language)
                meaning, verdict = (
                    meaning_of(variant, typed, language),
                    variant.check(typed, language),
                )
                said.append(Said(seat.name if names else None, typed, meaning, bool(verdict)))
        return said

    def _prepare(self, connection: SheetConnection) -> None:
        step = self.state.get("step")
        if step == "answer":
            connection.reveal()
        else:
            connection.cover(on=True)
            connection.freeze(step == "spread")
