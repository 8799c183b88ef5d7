"""Registers the environment with Gymnasium, without importing Gymnasium, which is slow.

`gymnasium.make("sirtommy_widget:SirTommy-v0")` imports this package and then looks up the name. If
the package is loaded already, that import runs none of its code, but it does read the package's
spec. So the spec registers the environment. No other package's import is touched.
"""

import sys
from importlib.machinery import ModuleSpec

NAME = "SirTommy-v0"
MOST_STEPS = 1000  # A game takes at most 156, but a learner may ignore the mask.


class RegisteringSpec(ModuleSpec):
    def __getattribute__(self, name: str) -> object:
        gymnasium = sys.modules.get("gymnasium")
        if gymnasium and NAME not in getattr(gymnasium, "registry", [NAME]):  # It may be loading.
            entry = f"{__package__}.environment:SirTommyEnv"
            gymnasium.register(NAME, entry, max_episode_steps=MOST_STEPS)
        return super().__getattribute__(name)
