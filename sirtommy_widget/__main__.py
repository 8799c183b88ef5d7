"""The command line. It opens a teacher's desk, copies the lessons out, or builds a site."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from ._core.errors import SirTommyError
from ._core.language import set_language
from ._core.words import LANGUAGES, Message, say
from ._hosts.lessons import copy_lessons


def main() -> None:
    if sys.argv[1:2] == ["teach"]:
        _teach(sys.argv[2:])
    else:
        _copy_or_build()


def _teach(given: Sequence[str]) -> None:
    from ._hosts.room.address import checked_wishes
    from ._hosts.room.command import teach

    parser = argparse.ArgumentParser(
        prog="sirtommy teach", description="Open a class's room, with your desk in the browser."
    )
    parser.add_argument("file", type=Path, help="the class's file, such as 9B.room")
    parser.add_argument("--language", choices=LANGUAGES, help="by default, en")
    parser.add_argument(
        "--add", type=Path, nargs="+", default=[], metavar="FILE", help=".py files of worksheets"
    )
    parser.add_argument("--host", help="this computer's address on the students' network")
    parser.add_argument("--port", type=int, help="the students' port")
    parser.add_argument("--url", help="the address of a proxy that passes on to the students' port")
    parser.add_argument("--no-browser", action="store_true", help="only print the desk's address")
    arguments = parser.parse_args(given)
    set_language(arguments.language)
    try:
        wishes = checked_wishes(arguments.host, arguments.port, arguments.url)
        teach(arguments.file, arguments.add, wishes, _tell, opens_browser=not arguments.no_browser)
    except SirTommyError as error:
        parser.exit(1, f"{error}\n")


def _copy_or_build() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m sirtommy_widget",
        description="Copy the probability lessons to a folder, where no file is overwritten. "
        "Or build a site on which students need to install nothing.",
        epilog="To run a class with no Python, see: sirtommy teach --help",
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
    from ._hosts.site.build import build_site

    _tell(Message("site.building"))
    build_site(folder, languages, added)
    _tell(Message("site.built", folder=folder))


def _tell(message: Message) -> None:
    """Print in the chosen language, or in English where the output cannot hold its letters."""
    try:
        print(message, flush=True)
    except UnicodeEncodeError:
        encoding = sys.stdout.encoding
        print(message.worded("en").encode(encoding, "backslashreplace").decode(encoding))


if __name__ == "__main__":
    main()
