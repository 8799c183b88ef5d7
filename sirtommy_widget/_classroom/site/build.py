"""Puts a site together. Until it is whole and has been tried, the folder is left as it was."""

import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..._base.errors import BadInput, quoted
from .contents import our_notebooks, teachers_files
from .downloads import download
from .jupyter import JUPYTER, write_jupyter
from .pages import Pages
from .runtime import Runtime
from .tools import check_tools

# It lists what the build made, which always includes these two.
_MARK = Path(JUPYTER, "sirtommy-site.txt")
_ALWAYS_MADE = ("index.html", JUPYTER)


def build_site(folder: Path, languages: Sequence[str], paths: Sequence[Path]) -> None:
    earlier = _earlier_build(folder)
    check_tools()
    check_tools()
    added = teachers_files(paths)
    notebooks = [*(n for language in languages for n in our_notebooks(language)), *added.notebooks]
    files = {notebook.path: notebook.text.encode() for notebook in notebooks} | added.pictures
    with tempfile.TemporaryDirectory() as scratch:
        site, downloads = Path(scratch, "site"), Path(scratch, "downloads")
        downloads.mkdir()
        download(downloads)
        pages = Pages(site, languages, added)
        pages.write(Runtime(site, downloads, added.sources, pages.tasks))
        write_jupyter(site, files, downloads, pages.jupyter_head)
        (site / ".nojekyll").touch()  # or GitHub Pages would drop the files that begin with "_"
        names = sorted(path.name for path in site.iterdir())
        lines = ["These are replaced whenever the site is built:", *names]
        (site / _MARK).write_text("\n".join(lines) + "\n", encoding="utf-8")
        _replace(folder, earlier, site)


def _earlier_build(folder: Path) -> list[Path]:
    """All else in the folder would be public, such as the answers from an earlier command."""
    made = set()
    if (folder / _MARK).exists():
        made = {*_ALWAYS_MADE, *(folder / _MARK).read_text(encoding="utf-8").splitlines()}
    found = sorted(folder.iterdir()) if folder.exists() else []
    for path in found:
        if path.name not in {*made, "CNAME"} and not path.name.startswith("."):
            raise BadInput("site.not_empty", folder=quoted(str(folder)), name=quoted(path.name))
    return [path for path in found if path.name in made]


def _replace(folder: Path, earlier: Sequence[Path], site: Path) -> None:
    """The copying, which may fail, comes first. Then there are only renames."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder) as beside:
        new = Path(shutil.move(site, Path(beside, "new")))
        for path in earlier:
            path.rename(Path(beside, path.name))
        for path in list(new.iterdir()):
            path.replace(folder / path.name)
