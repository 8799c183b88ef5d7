"""Decides a game with known order as a satisfiability problem. Needs python-sat.

Every card is thought of as put on a pile: going straight up is being put down and lifted at
once. Cards are numbered in the order they are put down, those already in piles first.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import combinations, count, islice, pairwise, permutations, product

from pysat.solvers import Glucose42

from .._core.position import Position
from .._core.rules import BUILD, BUILD_FROM, DRAW, PLACE, Move

_CLAUSES_A_SLICE = 10_000
_CONFLICTS_A_SLICE = 500


def sat_search(
    position: Position, stock: Sequence[int]
) -> Generator[None, None, list[Move] | None]:
    """Winning moves, or None once it is proved that there are none. It yields as it works."""
    formula = _Formula(position, stock)
    clauses = formula.clauses()
    with Glucose42() as solver:
        while batch := list(islice(clauses, _CLAUSES_A_SLICE)):
            solver.append_formula(batch)
            yield
        while True:
            solver.conf_budget(_CONFLICTS_A_SLICE)
            # Without `expect_interrupt`, python-sat takes over Ctrl-C and then leaves it blocked.
            solved = solver.solve_limited(expect_interrupt=True)
            if solved is not None:
                return formula.moves(set(solver.get_model())) if solved else None
            yield


class _Formula:
    def __init__(self, position: Position, stock: Sequence[int]) -> None:
        self.position = position
        self.laid = [pile for pile, ranks in enumerate(position.piles) for _ in ranks]
        waiting = [position.card] if position.card else []
        self.ranks = [*(rank for ranks in position.piles for rank in ranks), *waiting, *stock]
        self.cards = cards = range(len(self.ranks))
        fresh = count(1)

        self.on_pile = [[next(fresh) for _ in position.piles] for _ in cards]
        # The k-th card of a rank to go up follows the k-th of the rank below.
        tops = sorted(position.foundations, reverse=True)
        self.kth = [{k: next(fresh) for k, top in enumerate(tops) if top < r} for r in self.ranks]
        self.before = [[0] * len(cards) for _ in cards]  # [i][j]: i goes up before j does
        self.gone = [[0] * len(cards) for _ in cards]  # [i][j]: i goes up before j is put down
        for i, j in combinations(cards, 2):
            self.before[i][j], self.gone[i][j] = next(fresh), next(fresh)
            self.before[j][i] = -self.before[i][j]

    def clauses(self) -> Iterator[list[int]]:
        yield from self._piles()
        yield from self._foundations()
        yield from self._timing()
        yield from self._empty_piles_in_order()

    def _piles(self) -> Iterator[list[int]]:
        yield from self.on_pile
        for card, pile in enumerate(self.laid):
            yield [self.on_pile[card][pile]]
            yield from ([-self.gone[earlier][card]] for earlier in range(card))
        for i, j in combinations(self.cards, 2):
            for one, other in zip(self.on_pile[i], self.on_pile[j], strict=True):
                yield [-one, -other, -self.before[i][j], self.gone[i][j]]

    def _foundations(self) -> Iterator[list[int]]:
        yield from (list(places.values()) for places in self.kth)
        for i, j in permutations(self.cards, 2):
            step = self.ranks[j] - self.ranks[i]
            for (k, one), (m, other) in product(self.kth[i].items(), self.kth[j].items()):
                if step == 0 and k == m:
                    yield [-one, -other]
                elif (step == 0 and k < m) or (step == 1 and k == m):
                    yield [-one, -other, self.before[i][j]]

    def _timing(self) -> Iterator[list[int]]:
        before, gone = self.before, self.gone
        for i, j in combinations(self.cards, 2):
            yield [-gone[i][j], before[i][j]]
            if j + 1 < len(self.cards):
                yield [-gone[i][j], gone[i][j + 1]]
        for i, j, k in combinations(self.cards, 3):
            yield [-before[i][j], -before[j][k], before[i][k]]
            yield [before[i][j], before[j][k], -before[i][k]]
            yield [-gone[j][k], -before[i][j], gone[i][k]]
            yield [-gone[i][k], -before[j][i], gone[j][k]]

    def _empty_piles_in_order(self) -> Iterator[list[int]]:
        """Empty piles are all alike, so a proof need not try them in every order."""
        empty = [pile for pile, ranks in enumerate(self.position.piles) if not ranks]
        for (left, right), card in product(pairwise(empty), self.cards):
            yield [-self.on_pile[card][right], *(names[left] for names in self.on_pile[:card])]

    def moves(self, true: set[int]) -> list[Move]:
        piles = [next(p for p, name in enumerate(names) if name in true) for names in self.on_pile]
        piles[: len(self.laid)] = self.laid
        rising = sorted(
            self.cards, key=lambda card: sum(name in true for name in self.before[card])
        )
        moves: list[Move] = []

        def lift() -> None:
            pile = piles[rising.pop()]
            if moves and moves[-1] == PLACE[pile]:
                moves[-1] = BUILD
            else:
                moves.append(BUILD_FROM[pile])

        for card in self.cards[len(self.laid) :]:
            while self.gone[rising[-1]][card] in true:
                lift()
            if card > len(self.laid) or not self.position.card:
                moves.append(DRAW)
            moves.append(PLACE[piles[card]])
        while rising:
            lift()
        return moves
