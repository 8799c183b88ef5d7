"""Serves the modules that the pickles of earlier releases name, wherever today's classes live."""

import sys
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

# For each private package, without its underscore: the namespace in `migrations` that stands for
# it and for the modules that it had. `_rules` and `_game` are named too, and are still there.
_OLD_PACKAGES = {
    "experiments": ("RELEASE_21B76CB", ("comparison", "deals", "questions", "results", "run")),
    "questions": ("RELEASE_9BCA5C4", ("answers", "comparison", "difference", "results")),
    "running": ("RELEASE_9BCA5C4", ("deals", "options")),
}
_RELEASES = {
    f"sirtommy_widget._{package}{module}": release
    for package, (release, modules) in _OLD_PACKAGES.items()
    for module in ("", *(f".{each}" for each in modules))
}


class _OldModules(Loader):
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if name in _RELEASES else None

    def exec_module(self, module: ModuleType) -> None:
        migrations = import_module(".migrations", __package__)
        vars(module).update(getattr(migrations, _RELEASES[module.__name__]))


def serve_old_modules() -> None:
    """It is asked last, so it never hides a real module."""
    sys.meta_path.append(_OldModules())
