"""Reading and marking a class: python -m benchmarks.classroom"""

import random
import resource
import tempfile
from pathlib import Path

import openpyxl

import sirtommy_widget as st
from benchmarks.baseline import seconds


def student(number):
    """The champion with slips: the longer a game can be won, the more there is to review."""
    slips = random.Random(number)

    @st.every_move
    def play(position):
        is_slip = slips.random() < 0.05
        return slips.choice(position.legal_moves) if is_slip else st.strategies.champion(position)

    return st.hand_in(f"Student {number}", [st.Game(deal).finish(play) for deal in (1, 2, 3)])


def sixty_long_sheets(record):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Ann", record])
    for _ in range(60):
        workbook.create_sheet()["A200000"] = "the end"
    with tempfile.TemporaryDirectory() as folder:
        workbook.save(path := Path(folder) / "class.xlsx")
        return seconds(lambda: st.collect(path), repeats=1)


if __name__ == "__main__":
    records = [st.Game(deal).finish(st.strategies.closest).record() for deal in range(250)]
    taken = sixty_long_sheets(records[0])
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"sixty sheets of 200,000 rows: {taken:.1f} s, {megabytes:.0f} MB (target 300)")
    rows = [f"Player {row // 250},{records[row % 250]}" for row in range(10_000)]
    few, many = (
        seconds(lambda n=n: repr(st.collect("\n".join(rows[:n]))), repeats=1)
        for n in (1000, 10_000)
    )
    print(f"10,000 records read and shown in {many:.1f} s, {many / few:.1f} times as long as 1,000")
    work = st.collect("\n".join(map(student, range(40))))
    taken = seconds(lambda: work.leaderboard[0].accuracy, repeats=1)
    print(f"the accuracy of 40 students' 3 games: {taken:.1f} s (target 30)")
