"""Shows a model in a notebook. The widget is made only then, so the model needs no Jupyter."""

from importlib import import_module
from typing import Any


class Shown:
    def _repr_mimebundle_(self, **options: Any) -> Any:
        return import_module("sirtommy_widget._widget.sheet").shown(self, **options)
