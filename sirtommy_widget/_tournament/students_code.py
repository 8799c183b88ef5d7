"""Gets the `strategy` out of a student's script or notebook."""

import json
from dataclasses import dataclass
from typing import Any

from .._class_files.bundles import File
from .._errors import BadInput
from .._files import decode
from .notebook_code import NotebookRun


@dataclass(frozen=True)
class StudentsCode:
    sources: dict[str, str]  # by the name that a traceback gives: the file's, or a cell's
    is_notebook: bool

    @classmethod
    def of(cls, file: File) -> "StudentsCode":
        text = decode(file.data).text
        if file.path.suffix.lower() == ".py":
            return cls({str(file.path): text}, is_notebook=False)
        try:
            cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
            sources = {
                f"{file.path} [{n}]": "".join(cell["source"]) for n, cell in enumerate(cells, 1)
            }
        except (ValueError, LookupError, TypeError, RecursionError):
            raise BadInput("tournament.not_a_notebook") from None
        return cls(sources, is_notebook=True)

    def strategy(self, left_out: dict[str, str]) -> object:
        """`left_out` gets each name that a notebook lacks, with the line that was not run."""
        namespace: dict[str, Any] = {"__name__": "student"}
        notebook = NotebookRun(namespace, left_out)
        for name, source in self.sources.items():
            if self.is_notebook:
                notebook.run_cell(source, name)
            else:
                exec(compile(source, name, "exec"), namespace)
        if "strategy" not in namespace:
            raise BadInput(
                "tournament.no_plain_strategy" if self.is_notebook else "tournament.no_strategy"
            )
        return namespace["strategy"]
