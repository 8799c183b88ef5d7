"""For the few functions whose quick Python form is not their quick compiled form."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])


def compiles_as(compiled_form: Callable[..., Any]) -> Callable[[Function], Function]:
    """Have the compiler take `compiled_form` wherever the decorated function is called."""

    def mark(function: Function) -> Function:
        function.__dict__["compiles_as"] = compiled_form
        return function

    return mark
