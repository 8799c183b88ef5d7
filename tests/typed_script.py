"""A user's script that touches every public result. `.ci/run` checks it with `mypy --strict`."""

from fractions import Fraction
from typing import assert_type

import sirtommy_widget as st
from sirtommy_widget import types
from sirtommy_widget.strategies import closest, patient

Interval = tuple[float, float] | None


def first_pile(position: st.Position) -> int:
    return 0


@st.every_move
def eager(position: st.Position) -> st.Move:
    return position.legal_moves[0]


def first_ace(ranks: tuple[int, ...]) -> int:
    return ranks.index(1) + 1


game = st.Game(7)
assert_type(eager(game.position), st.Move)
assert_type(assert_type(game.step(eager), types.Step).reason, str)
assert_type(assert_type(st.SirTommy(game, undo=False).tally, types.Tally).won, int)

advice = assert_type(st.advise(game), types.Advice)
assert_type(assert_type(advice[0], types.Option).chance, float)
assert_type(assert_type(st.solve(game), types.Solution).moves, tuple[st.Move, ...])
story = assert_type(st.review(game, seconds=0), types.Review)
assert_type(assert_type(story.decisions[0], types.Decision).luck, float)
lost = st.review(st.Game(7).finish(closest), seconds=0)
assert_type(assert_type(lost.mistakes[0], types.Mistake).better, st.Move)

odds = assert_type(st.odds.win(st.Game(1, rules=st.Rules(1, 3, 1))), types.Odds)
assert_type(odds.working, str)
waits = assert_type(st.odds.wait_distribution(game, "A"), types.WaitDistribution)
assert_type(waits.mean.working, str)

results = assert_type(st.simulate(first_pile, deals=range(20)), types.Results)
assert_type(results.win_rate, float | Fraction)
assert_type(results.game(results.deals[0]), st.Game)
split = assert_type(results.by(first_ace, bins=[10]), types.Split)
assert_type(assert_type(split.groups[0], types.Group).interval, Interval)
comparison = assert_type(st.compare([closest, patient], 20), types.Comparison)
assert_type(assert_type(comparison.differences["patient"], types.Difference).gained, int)
assert_type(assert_type(st.chance(lambda ranks: ranks[0] == 1), types.Estimate).hits, int)
assert_type(assert_type(st.sample(first_ace), types.Sample).interval, Interval)
diagnosis = assert_type(st.diagnose(closest, 2), types.Diagnosis)
assert_type(assert_type(diagnosis.causes[0], types.Weakness).game, st.Game)
assert_type(assert_type(diagnosis.positions[0], types.CostlyPosition).advice, types.Advice)
race = assert_type(st.tournament({"Ann": closest, "Bo": lambda _: 9}, 5), types.Tournament)
assert_type(assert_type(race.standings[0], types.Place).wins, int)
assert_type(assert_type(race.problems[0], types.Failure).deal, int | None)

ann = st.hand_in("Ann", [st.Game(7).finish(closest)])
bo = st.hand_in("Bo", [st.Game(7).finish(first_pile)])
work = assert_type(st.collect(f"{ann}\n{bo}\n{bo[:30]}"), types.Classwork)
assert_type(assert_type(work.finished[0], types.Entry).game(), st.Game)
assert_type(assert_type(work.leaderboard[0], types.Standing).cards, int)
assert_type(assert_type(work.problems[0], types.Problem).cause, str)
assert_type(assert_type(work.disagreements()[0], types.Disagreement).choices, dict[st.Move, int])
assert_type(st.hand_in("Ann", [game]), str)
assert_type(assert_type(st.check("1.1", "1/7"), types.Verdict).right, bool | None)

question = st.Question("What is the chance of a heart?", answer="1/4")
assert_type(assert_type(question.for_student("Ann"), types.Variant).text, str)
sheet = st.Worksheet("Suits", [question, assert_type(st.puzzle(1), types.Puzzle)])
marked = st.collect(sheet.hand_in("Ann", ["25%", None]), worksheet=sheet)
assert_type(assert_type(marked.answers[0], types.Answer).question, int)
tuning = st.tune(lambda p, pile=0: pile, {"pile": range(4)}, 5, candidates=2, compiled=False)
assert_type(assert_type(tuning, types.Tuning).flattery, float)

try:
    game.build()
except st.SirTommyError as error:
    assert_type(error.key, str)
