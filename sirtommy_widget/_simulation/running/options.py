"""How a run is carried out."""

from concurrent.futures import Executor
from dataclasses import dataclass

from ..._base.errors import WrongType, quoted


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """The arguments of `simulate` that change how quickly a result comes, and never the result."""

    jobs: int | None = None
    executor: Executor | None = None
    progress: bool | None = None
    compiled: bool | None = None

    def __post_init__(self) -> None:
        for name in ("progress", "compiled"):
            if getattr(self, name) not in (None, True, False):
                raise WrongType("settings.switch", name=name, value=quoted(getattr(self, name)))
