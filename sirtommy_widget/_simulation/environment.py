"""A thin wrapper around `Game`. Imports Gymnasium."""

import io
from collections.abc import Callable
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .._core.errors import BadInput, quoted, whole_number
from .._core.game import Game
from .._core.position import Position
from .._core.rules import BUILD, BUILD_FROM, DRAW, PLACE, STANDARD, Move, Rules, checked_rules
from .._core.strategy import StrategyFunction, every_move, name_of

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]

_TRAINING_DEALS = 2**62, 2**63  # far from those that `simulate` plays


class SirTommyEnv(gymnasium.Env[Observation, Any]):
    """Action `n` makes `moves[n]` in `game`. The reward is 1 for each card that goes up."""

    metadata = {"render_modes": ["svg", "rgb_array", "ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(self, rules: Rules = STANDARD, render_mode: str | None = "svg") -> None:
        modes = self.metadata["render_modes"]
        if render_mode not in (None, *modes):
            raise BadInput("environment.render_mode", value=quoted(render_mode), modes=modes)
        self.game, self.render_mode = Game(1, rules=checked_rules(rules)), render_mode
        self.moves = _moves(rules)
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        most = [rules.ranks] * (1 + rules.suits) + [rules.suits] * rules.ranks
        most += np.repeat([rules.ranks, rules.suits], rules.piles * rules.cards).tolist()
        self.observation_space = gymnasium.spaces.Box(0, np.array(most, np.float32))

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        if options and options.keys() != {"deal"}:
            raise BadInput("environment.options", value=quoted(options))
        deal = options["deal"] if options else int(self.np_random.integers(*_TRAINING_DEALS))
        self.game.new_deal(deal)
        self.game.draw()
        return _observed(self.game.position), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """An action that is masked out changes nothing. A draw that is forced makes itself."""
        move, before = _move_of(action, self.moves), self.game.score
        if move in self.game.legal_moves:
            self.game.push(move)
        if self.game.legal_moves == (DRAW,):
            self.game.draw()
        position = self.game.position
        is_over = position.locked or position.status != "playing"
        return _observed(position), float(position.score - before), is_over, False, self._info()

    def action_masks(self) -> Mask:
        """Which actions are legal, under the name that sb3-contrib looks for."""
        return _mask(self.game.position, self.moves)

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return _pixels(self.game)
        if self.render_mode == "svg":
            return _Picture(self.game._repr_svg_())
        return repr(self.game) if self.render_mode else None

    def strategy(self, policy: Callable[[Observation, Mask], Any]) -> StrategyFunction:
        """A strategy from a function that takes an observation and a mask, and gives an action."""
        moves, rules = self.moves, self.game.rules

        def play(position: Position) -> Move:
            if position.rules != rules:
                raise BadInput("environment.other_rules", rules=repr(rules))
            if position.legal_moves == (DRAW,):
                return DRAW
            return _move_of(policy(_observed(position), _mask(position, moves)), moves)

        play.__name__ = name_of(policy)
        return every_move(play)

    def _info(self) -> Info:
        mask = self.action_masks().astype(np.int8)  # as `action_space.sample` takes it
        return {"action_mask": mask, "is_success": self.game.status == "won"}


class _Picture(str):
    def _repr_svg_(self) -> str:
        return str(self)


def _moves(rules: Rules) -> tuple[Move, ...]:
    return (*PLACE[: rules.piles], *BUILD_FROM[: rules.piles], BUILD, DRAW)


def _move_of(action: Any, moves: tuple[Move, ...]) -> Move:
    return moves[whole_number("action", action, 0, len(moves) - 1)]


def _mask(position: Position, moves: tuple[Move, ...]) -> Mask:
    legal = position.legal_moves
    return np.array([move in legal for move in moves])


def _observed(position: Position) -> Observation:
    rows = np.zeros((2 * len(position.piles), position.rules.cards))
    for row, cards in zip(rows, position.piles + position.deadlines, strict=True):
        row[: len(cards)] = cards[::-1]
    counts = position.card, *position.foundations, *position.unseen[1:]
    return np.concatenate([counts, rows.ravel()]).astype(np.float32)


def _pixels(game: Game) -> NDArray[np.uint8]:
    """Every frame has one size, as a video needs, though a tall pile makes the picture taller."""
    import resvg_py
    from PIL import Image, ImageOps

    png = resvg_py.svg_to_bytes(svg_string=game._repr_svg_())
    picture = Image.open(io.BytesIO(bytes(png))).convert("RGB")
    return np.array(ImageOps.pad(picture, (640, 480), centering=(0.5, 0)))
