"""A teacher's notebook for each school worksheet, which runs it in a room."""

import json
from collections.abc import Iterator
from pathlib import Path

from ..._base.words import Message
from ..._worksheets.experiment import Experiment
from ..._worksheets.parts import Text
from ..._worksheets.school.course import NUMBERS, sources, worksheet

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def room_notebooks(language: str) -> Iterator[tuple[Path, str]]:
    """Each one's file name and text, with a cell on each line."""
    for number, source in zip(NUMBERS, sources(language), strict=True):
        cells = [_cell(at, *cell) for at, cell in enumerate(_cells(number, language))]
        lines = ",\n".join(json.dumps(cell, ensure_ascii=False) for cell in cells)
        rest = {"metadata": {"kernelspec": _KERNEL}, "nbformat": 4, "nbformat_minor": 5}
        yield Path(f"{source.stem}.ipynb"), f'{{"cells": [\n{lines}\n], {json.dumps(rest)[1:]}\n'


def _cells(number: int, language: str) -> Iterator[tuple[str, str]]:
    sheet = worksheet(number, language=language)
    guess = [each.variants[0].right for each in sheet.questions].index(None)
    experiment = [isinstance(part, Experiment) for part in sheet.parts].index(True)
    before = sheet.parts[: sheet.parts.index(sheet.questions[guess])]
    lines = "\n\n".join(part.markdown for part in before if isinstance(part, Text)).splitlines()
    story = "\n".join(f"> {line}".rstrip() for line in lines if not line.startswith("#"))
    opening = [
        "import sirtommy_widget as st\n",
        f'st.set_language("{language}")',
        f"sheet = st.worksheet({number})",
        f'room = st.Room("9B-{number}.room")',
    ]
    steps = {
        "room_notebook.open": "\n".join(opening),
        "room_notebook.predict": f"room.ask(sheet.questions[{guess}])",
        "room_notebook.shuffle": f"room.run(sheet.parts[{experiment}])",
        "room_notebook.give": "room.give(sheet)",
        "room_notebook.mark": f'room.work.to_excel("9B-{number}.xlsx")\nroom.work',
    }
    for key, code in steps.items():
        yield "markdown", Message(key, title=sheet.title, story=story).worded(language)
        yield "code", code


def _cell(at: int, kind: str, source: str) -> dict[str, object]:
    cell: dict[str, object] = {"cell_type": kind, "id": f"cell-{at}", "metadata": {}}
    unrun: dict[str, object] = {"execution_count": None, "outputs": []}
    return cell | (unrun if kind == "code" else {}) | {"source": source}
