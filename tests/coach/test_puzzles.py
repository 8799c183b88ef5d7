import numpy as np
import pytest

import sirtommy_widget as st
from sirtommy_widget._players.coach.puzzles import LEVELS, all_puzzles, puzzle_themes
from sirtommy_widget.strategies import champion, closest


@pytest.mark.long
def test_each_puzzle_has_one_clear_move_that_is_not_the_obvious_one():
    for seed in range(len(all_puzzles())):
        puzzle = st.puzzle(seed)
        best, second, *_ = st.advise(puzzle.game)
        assert (best.moves[0], best.chance - second.chance >= 0.15) == (puzzle.best, True)
        assert puzzle.game.step(closest).moves[0] != puzzle.best


@pytest.mark.slow
def test_the_margins_hold_on_fresh_shuffles():
    def chance(game, move):
        game = game.copy()
        game.push(move)
        return st.simulate(champion, 300, start=game, first_deal=9_000_001, compiled=True).win_rate

    margins = []
    for puzzle in map(st.puzzle, range(0, len(all_puzzles()), 25)):
        second = st.advise(puzzle.game)[1].moves[0]
        margins.append(chance(puzzle.game, puzzle.best) - chance(puzzle.game, second))
    assert (min(margins) > 0.1, np.median(margins) > 0.2) == (True, True)


def test_seeds_in_a_row_differ_and_a_theme_or_a_level_is_kept():
    assert len({st.puzzle(seed).game.position for seed in range(100)}) == 100
    assert [st.puzzle(5, theme).theme for theme in puzzle_themes()] == puzzle_themes()
    assert tuple(st.puzzle(5, level=level).level for level in LEVELS) == LEVELS
    with pytest.raises(ValueError, match="'easy'"):
        st.puzzle(1, level="simple")


def test_a_puzzle_is_a_question_in_a_worksheet():
    puzzle = st.puzzle(4)
    sheet, variant = st.Worksheet("Puzzles", [puzzle]), puzzle.for_student("Ann")
    wrong = next(choice for choice in variant.choices if choice != variant.answer)
    lines = sheet.hand_in("Ann", [variant.answer]), sheet.hand_in("Bo", [wrong])
    marked = st.collect(lines, worksheet=sheet).answers
    assert [(answer.name, answer.right) for answer in marked] == [("Ann", True), ("Bo", False)]
    assert variant.choices.index(variant.answer) == puzzle.game.legal_moves.index(puzzle.best)
