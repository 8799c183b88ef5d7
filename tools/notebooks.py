"""Rewrites the notebooks in `examples` from their sources: python -m tools.notebooks"""

from pathlib import Path

from sirtommy_widget._hosts.lessons import lesson_files, notebook
from tests.support import ROOT

IN_RUSSIAN_TOO = {"ladder", "lesson", "play"}


def made_from_sources():
    lessons = lesson_files(["en"], with_answers=False)
    files = {Path("lessons", path): text for path, text in lessons}
    for source in (ROOT / "sirtommy_widget/_assets/examples").glob("*.txt"):
        name = source.stem
        files[Path(f"{name}.ipynb")] = notebook(name, "en", with_answers=False)
        if name in IN_RUSSIAN_TOO:
            files[Path(f"{name}.ru.ipynb")] = notebook(name, "ru", with_answers=False)
    return {ROOT / "examples" / path: text for path, text in files.items()}


if __name__ == "__main__":
    for path, text in made_from_sources().items():
        path.write_text(text, encoding="utf-8")
