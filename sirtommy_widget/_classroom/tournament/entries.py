"""Finds the entries among the files that a class handed in."""

import re
from collections import Counter
from pathlib import Path, PurePosixPath

from ..._base.errors import BadInput
from ..reading.bundles import File, files_in
from ..reading.owners import owners, sent_name
from .standings import Failure
from .students_code import StudentsCode

# A line of a script, or of a cell as a notebook's JSON writes it.
_IMPORT = re.compile(rb'(?:^|"|\\n)[ \t]*(?:import|from|%run) ([^\n\\"#]*)', re.MULTILINE)


def entries_at(path: Path) -> tuple[dict[str, object], list[Failure]]:
    files = files_in(path)
    code = [file for file in files if file.path.suffix.lower() in (".py", ".ipynb")]
    imported = _imported(code)
    # A folder that holds one program and its modules is named after the student.
    programs = Counter(file.path.parent for file in code if file.path not in imported)
    folders = {each for each, count in programs.items() if count == 1 and each.name}
    folders &= {folder for module in imported for folder in module.parents}

    def as_named(file: File) -> File:
        folder = next(filter(folders.__contains__, file.path.parents), None)
        return file._replace(path=folder / "entry.py") if folder else file

    names = owners([*map(as_named, files)], among=[*map(as_named, code)])
    authors = {
        file.path: name or file.path.with_suffix("").as_posix()
        for file, name in zip(files, names, strict=True)
    }
    counts = Counter(authors[file.path] for file in code)
    found: dict[str, object] = {}
    unread = []
    for file in files:
        author = authors[file.path]
        name = author if counts[author] < 2 else f"{author} ({sent_name(file)})"
        try:
            if file in code:
                own = (each for each in files if authors[each.path] == author)
                beside = {e.path: e.data for e in files if file.path.parent in e.path.parents}
                beside |= {each.path.with_name(sent_name(each)): each.data for each in own}
                entry = StudentsCode.of(file, author, beside, is_imported=file.path in imported)
                found[name if name not in found else str(file.path)] = entry
            elif not counts[author]:
                raise BadInput("tournament.not_code", file=file.path.name)
        except BadInput as error:
            unread.append(Failure(name, str(error), None, None))
    return found, unread


def _imported(code: list[File]) -> set[PurePosixPath]:
    """The files that are named, or whose package is, in an import by a file beside them."""
    imported = set()
    for file in code:
        lines = b" ".join(_IMPORT.findall(file.data)).decode(errors="replace")
        words, folder = set(re.findall(r"\w+", lines)), file.path.parent
        for other in code:
            if other is not file and folder in other.path.parents:
                module = other.path.with_name(sent_name(other)).relative_to(folder).with_suffix("")
                if module.parts[0] in words:
                    imported.add(other.path)
    return imported
