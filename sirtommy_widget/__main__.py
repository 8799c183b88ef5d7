"""`python -m sirtommy_widget FOLDER` copies the lessons out, or builds a site with them."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from ._base.errors import SirTommyError
from ._base.language import set_language
from ._base.words import LANGUAGES, Message, say
from ._classroom.lessons.notebooks import copy_lessons


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m sirtommy_widget",
        description="Copy the probability lessons to a folder, where no file is overwritten. "
        "Or build a site on which students need to install nothing.",
    )
    parser.add_argument("folder", type=Path, nargs="?", help="by default, lessons or site")
    parser.add_argument("--language", choices=LANGUAGES, help="only this language")
    parser.add_argument("--no-answers", action="store_true", help="leave out the teacher's files")
    parser.add_argument(
        "--site", action="store_true", help="build a site, without the teacher's files"
    )
    parser.add_argument(
        "--add",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="your own notebooks, .py files of worksheets, or a folder of them, for the site",
    )
    arguments = parser.parse_args()
    if arguments.add and not arguments.site:
        parser.error("--add puts files on a site, so it needs --site")
    set_language(arguments.language)
    languages = [arguments.language] if arguments.language else LANGUAGES
    folder = arguments.folder or Path("site" if arguments.site else "lessons")
    try:
        if arguments.site:
            _build(folder, languages, arguments.add)
        else:
            written, kept = copy_lessons(folder, languages, with_answers=not arguments.no_answers)
            zips = [f"students-{language}.zip" for language in languages]
            _tell(Message("lessons.copied", folder=folder, zips=zips, written=written, kept=kept))
    except SirTommyError as error:
        parser.exit(1, f"{error}\n")
    except OSError as error:
        parser.exit(1, say("lessons.failed", folder=folder, cause=error.strerror) + "\n")


def _build(folder: Path, languages: Sequence[str], added: Sequence[Path]) -> None:
    from ._classroom.site.build import build_site

    _tell(Message("site.building"))
    build_site(folder, languages, added)
    _tell(Message("site.built", folder=folder))


def _tell(message: Message) -> None:
    """Print in the chosen language, or in English where the output cannot hold its letters."""
    try:
        print(message)
    except UnicodeEncodeError:
        encoding = sys.stdout.encoding
        print(message.worded("en").encode(encoding, "backslashreplace").decode(encoding))


if __name__ == "__main__":
    main()
