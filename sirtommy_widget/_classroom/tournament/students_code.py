"""Gets the `strategy` out of a student's script or notebook."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ..._base.errors import BadInput
from ..._base.files import decode
from ..reading.bundles import File
from .workplace import workplace

_UNNAMED = PurePosixPath("entry")
_EXPORTED_CELL = re.compile(r"^# In\[[ \d]*\]:\s*?\n", re.MULTILINE)


@dataclass(frozen=True)
class StudentsCode:
    sources: dict[str, str]  # by the name that a traceback gives: the file's, or a cell's
    is_notebook: bool
    author: str = ""  # from here on, an older pickle has the defaults
    path: PurePosixPath = _UNNAMED
    files: tuple[tuple[PurePosixPath, bytes], ...] = ()  # those that it may import or read
    is_imported: bool = False

    @classmethod
    def of(
        cls, file: File, author: str, beside: dict[PurePosixPath, bytes], *, is_imported: bool
    ) -> "StudentsCode":
        text, path = decode(file.data).text, file.path
        if path.suffix.lower() == ".py":
            head, *cells = _EXPORTED_CELL.split(text)
            cells[:1] = [head + cell for cell in cells[:1]]
        else:
            try:
                every = json.loads(text)["cells"]
                cells = ["".join(cell["source"]) for cell in every if cell["cell_type"] == "code"]
            except (ValueError, LookupError, TypeError, RecursionError):
                raise BadInput("tournament.not_a_notebook") from None
            text = ""
        sources = {f"{path} [{n}]": cell for n, cell in enumerate(cells, 1)} or {str(path): text}
        return cls(sources, bool(cells), author, path, (*beside.items(),), is_imported)

    @contextmanager
    def strategy(
        self,
        folder: Path,
        on_start: Callable[[], None],
        on_cell: Callable[[str, BaseException | None], None],
    ) -> Iterator[object]:
        """Runs it whole. `on_cell` hears of each cell as it begins, and again if it fails."""
        from .shell import fresh_shell

        with (
            workplace(folder, self.files, self.path),
            fresh_shell("__main__" if self.is_notebook else "student") as shell,
        ):
            shell.user_ns["__file__"] = str(Path(self.path.name).resolve())
            on_start()
            for name, source in self.sources.items():
                if self.is_notebook:
                    on_cell(name, None)
                for error in shell.errors_in(source, name):
                    if not (self.is_notebook and isinstance(error, Exception | SystemExit)):
                        raise error
                    on_cell(name, error)
            on_cell("", None)
            if "strategy" not in shell.user_ns:
                raise BadInput("tournament.no_strategy")
            yield shell.user_ns["strategy"]
