"""Tells Gymnasium of the environment, whichever of the two is imported first.

Gymnasium has no plug-ins, and importing it here would slow down everybody who has it installed.
"""

import sys
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

NAME = "SirTommy-v0"
MOST_STEPS = 1000  # a game takes at most 156, but a learner may ignore the mask


def offer_environment() -> None:
    if gymnasium := sys.modules.get("gymnasium"):
        _register(gymnasium)
    else:
        sys.meta_path.insert(0, _Watcher())


def _register(gymnasium: Any) -> None:
    entry = f"{__package__}.environment:SirTommyEnv"
    if NAME not in gymnasium.registry:
        gymnasium.register(NAME, entry, max_episode_steps=MOST_STEPS)


class _Watcher:
    is_looking = False

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != "gymnasium" or self.is_looking:
            return None
        self.is_looking = True
        try:
            spec: Any = find_spec(name)
        finally:
            self.is_looking = False
        if not (spec and spec.loader):
            return None
        run = spec.loader.exec_module

        def run_and_register(module: ModuleType) -> None:
            run(module)
            if module.__name__ == name:
                _register(module)

        spec.loader.exec_module = run_and_register
        return spec  # type: ignore[no-any-return]
