"""`python -m sirtommy_widget FOLDER` copies the lessons out."""

import argparse
from pathlib import Path

from ._classroom.lessons import copy_lessons
from ._errors import set_language
from ._language import LANGUAGES, say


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
        written, kept = copy_lessons(arguments.folder, languages, not arguments.no_answers)
    except OSError as error:
        parser.exit(1, say("lessons.failed", folder=arguments.folder, cause=error.strerror) + "\n")
    print(say("lessons.copied", folder=arguments.folder, written=written, kept=kept))


if __name__ == "__main__":
    main()
