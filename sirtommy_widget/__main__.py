"""`python -m sirtommy_widget FOLDER` copies the lessons out."""

import argparse
import sys
from pathlib import Path

from ._errors import set_language
from ._language import LANGUAGES, Message, say
from ._lessons.notebooks import copy_lessons


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m sirtommy_widget",
        description="Copy the probability lessons to a folder. No existing file is overwritten.",
    )
    parser.add_argument("folder", type=Path, nargs="?", default=Path("lessons"))
    parser.add_argument("--language", choices=LANGUAGES, help="only this language")
    parser.add_argument("--no-answers", action="store_true", help="leave out the teacher's files")
    arguments = parser.parse_args()
    set_language(arguments.language)
    languages = [arguments.language] if arguments.language else LANGUAGES
    try:
        written, kept = copy_lessons(
            arguments.folder, languages, with_answers=not arguments.no_answers
        )
    except OSError as error:
        parser.exit(1, say("lessons.failed", folder=arguments.folder, cause=error.strerror) + "\n")
    _tell(Message("lessons.copied", folder=arguments.folder, written=written, kept=kept))


def _tell(message: Message) -> None:
    """Print in the chosen language, or in English where the output cannot hold its letters."""
    try:
        print(message)
    except UnicodeEncodeError:
        encoding = sys.stdout.encoding
        print(message.worded("en").encode(encoding, "backslashreplace").decode(encoding))


if __name__ == "__main__":
    main()
