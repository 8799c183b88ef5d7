"""The widget that shows a worksheet, a question or an experiment."""

from typing import Any

from .._base.words import chosen_language
from .._link.sheet.connection import SheetConnection
from .._worksheets.experiment import Experiment
from .._worksheets.question import Question
from .._worksheets.worksheet import Worksheet, language_of
from .linked import Linked


class Sheet(Linked):
    def __init__(self, model: Worksheet | Question | Experiment) -> None:
        own = language_of(model) if isinstance(model, Worksheet) else None
        language = own or chosen_language()
        super().__init__(SheetConnection(model, publish=self._publish, language=language))


def shown(
    model: Worksheet | Question | Experiment, **options: Any
) -> tuple[dict[str, object], dict[str, object]]:
    """Each showing is a widget of its own, so the model holds no student's work."""
    data, metadata = Sheet(model)._repr_mimebundle_(**options) or ({}, {})
    return {**data, "text/plain": repr(model)}, metadata
