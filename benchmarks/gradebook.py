"""A large class's gradebook: python -m benchmarks.gradebook"""

import json
import random
import sqlite3
import time
from contextlib import closing, contextmanager
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

import sirtommy_widget as st

STUDENTS, WORKSHEETS, QUESTIONS = 300, 10, 20


def question(sheet, number):
    text = f"Sheet {sheet}, part {number}: what is the chance of one card in {{n}}?"
    return st.Question(text, lambda n: Fraction(1, n), vary={"n": range(10, 20)})


def typed(dice, question, name):
    right = question.for_student(name).answer
    return dice.choice([str(right), f"{float(right):.4f}", f"1/{dice.randrange(2, 500)}"])


def main(folder):
    dice, path = random.Random(1), folder / "class.room"
    names = [f"Name{number} Surname{number}" for number in range(STUDENTS)]
    book = st.Gradebook(path, roster=names)
    for at in range(WORKSHEETS):
        sheet = st.Worksheet(f"Week {at}", [question(at, number) for number in range(QUESTIONS)])
        lines = [sheet.hand_in(it, [typed(dice, q, it) for q in sheet.questions]) for it in names]
        book.collect(lines, worksheet=sheet)

    started = time.perf_counter()
    with closing(sqlite3.connect(path)) as db:
        entries = [json.loads(text) for (text,) in db.execute("SELECT json FROM entries")]
    bare = time.perf_counter() - started
    print(f"Reading its {len(entries)} entries as JSON: {bare:.2f} s")

    @contextmanager
    def timed(what):
        started = time.perf_counter()
        yield
        seconds = time.perf_counter() - started
        print(f"{what}: {seconds:.1f} s, or {seconds / bare:.0f} times that")

    with timed("Opening it, and marking every answer"):
        book = st.Gradebook(path)
        assert len(book.answers) == STUDENTS * WORKSHEETS * QUESTIONS
    with timed("Showing it"):
        repr(book)
    with timed("to_excel"):
        book.to_excel(folder / "marks.xlsx")
    with timed("to_csv"):
        book.to_csv(folder / "marks.csv")
    with timed("feedback"):
        book.feedback(folder / "feedback")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
