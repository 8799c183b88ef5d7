"""Compiled arithmetic that raises wherever its answer might not be Python's.

An exception in compiled code is never shown: that game is played again in plain Python. Whole
numbers are kept within 2^53, so that they also survive being taken for floats.
"""

import math
import operator
import sys
from typing import Any

from numba import njit, types
from numba.extending import intrinsic, overload

from .program import LARGEST

_COMPENSATED_SUM = sys.version_info >= (3, 12)


def compiled_only(implement: Any) -> Any:
    """Make a function for compiled code from one that picks an implementation by types."""

    def stub(*arguments: Any) -> Any:
        raise NotImplementedError

    stub.__name__ = stub.__qualname__ = implement.__name__
    overload(stub, strict=False, jit_options={"forceinline": True})(implement)
    return stub


def is_whole(kind: Any) -> bool:
    return isinstance(getattr(kind, "type", kind), types.Integer | types.Boolean)


def _is_number(kind: Any) -> bool:
    return is_whole(kind) or isinstance(getattr(kind, "type", kind), types.Float)


def _whole_operation(instruction: str) -> Any:
    @intrinsic
    def operate(_: Any, one: Any, other: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            outcome = getattr(builder, f"{instruction}_with_overflow")(*arguments)
            value, wrapped = builder.extract_value(outcome, 0), builder.extract_value(outcome, 1)
            shifted = builder.add(value, value.type(LARGEST))
            is_large = builder.icmp_unsigned(">", shifted, value.type(2 * LARGEST))
            with builder.if_then(builder.or_(wrapped, is_large), likely=False):
                context.call_conv.return_user_exc(builder, OverflowError)
            return value

        return types.int64(types.int64, types.int64), generate

    return operate


@njit(forceinline=True)
def _exact(value: Any) -> Any:
    """This float may be an int in Python, where it would keep all its digits."""
    if LARGEST < abs(value) < math.inf:
        raise OverflowError
    return value


def _guarded(plain: Any, instruction: str) -> Any:
    exactly = _whole_operation(instruction)

    def operate(one: Any, other: Any) -> Any:
        if is_whole(one) and is_whole(other):
            return lambda one, other: exactly(one, other)
        if _is_number(one) and _is_number(other):
            return lambda one, other: _exact(plain(one, other))
        return lambda one, other: plain(one, other)

    return compiled_only(operate)


add, iadd = _guarded(operator.add, "sadd"), _guarded(operator.iadd, "sadd")
subtract, isubtract = _guarded(operator.sub, "ssub"), _guarded(operator.isub, "ssub")
multiply, imultiply = _guarded(operator.mul, "smul"), _guarded(operator.imul, "smul")


@compiled_only
def power(base: Any, exponent: Any) -> Any:
    def of_whole_numbers(base: Any, exponent: Any) -> Any:
        if not 0 <= exponent < 1000:  # a negative power is a float
            raise OverflowError
        value = 1
        for _ in range(exponent):
            value = multiply(value, base)
        return value

    if is_whole(base) and is_whole(exponent):
        return of_whole_numbers
    if _is_number(base) and _is_number(exponent):
        return lambda base, exponent: _exact(finite(math.pow(float(base), float(exponent))))
    return lambda base, exponent: base**exponent


@njit(forceinline=True)
def shift_left(value: Any, places: Any) -> Any:
    return multiply(value, power(2, places))


@njit(forceinline=True)
def shift_right(value: Any, places: Any) -> Any:
    if not 0 <= places < 64:
        raise OverflowError
    return (value + 0) >> places


@compiled_only
def number(value: Any) -> Any:
    """Numba's `-True` and `~True` are truth values, and Python's are numbers."""
    return (lambda value: value + 0) if isinstance(value, types.Boolean) else (lambda value: value)


@intrinsic
def present(_: Any, value: Any) -> Any:
    """A value that may be None, as the kind that it otherwise is. None raises."""
    return value.type(value.type), lambda context, builder, signature, arguments: arguments[0]


@compiled_only
def truth(value: Any) -> Any:
    """Numba's own version fails on a variable that may be None."""
    if value == types.none:
        return lambda value: False
    if isinstance(value, types.Optional):
        return lambda value: value is not None and truth(present(value))
    if isinstance(value, types.BaseTuple):
        return lambda value: len(value) > 0
    return lambda value: bool(value)


@compiled_only
def finite(value: Any) -> Any:
    """Where compiled code gives NaN or infinity, Python mostly raises."""

    def checked(value: Any) -> Any:
        if not math.isfinite(value):
            raise ValueError
        return value

    return checked if isinstance(value, types.Float) else lambda value: value


@compiled_only
def roundable(value: Any) -> Any:
    if isinstance(value, types.Float):
        return lambda value: _exact(finite(value))
    return lambda value: value


@compiled_only
def whole(value: Any) -> Any:
    is_int = isinstance(getattr(value, "type", value), types.Integer)
    return (lambda value: value + 0) if is_int else None


@compiled_only
def not_a_truth(value: Any) -> Any:
    """In a variable that also holds numbers, True would pass for pile 1."""

    def refuse(value: Any) -> Any:
        if value == value:  # always so, but Numba needs a way out to find a type
            raise TypeError
        return value

    return refuse if isinstance(value, types.Boolean) else lambda value: value


@njit(forceinline=True)
def lesser(one: Any, other: Any) -> Any:
    return other if other < one else one


@njit(forceinline=True)
def greater(one: Any, other: Any) -> Any:
    return other if other > one else one


@njit(forceinline=True)
def if_set(value: Any, is_set: bool) -> Any:
    if not is_set:
        raise UnboundLocalError
    return value


@njit(forceinline=True)
def counted(count: int, most: int) -> int:
    """Compiled code cannot be interrupted, and endless recursion would crash it."""
    if count >= most:
        raise RecursionError
    return count + 1


@compiled_only
def add_to_sum(total: Any, lost: Any, value: Any) -> Any:
    """The new total, and what rounding has lost so far: from 3.12 on, `sum` gives that back."""

    def compensated(total: Any, lost: Any, value: Any) -> Any:
        new = _exact(finite(total + value))
        if abs(total) >= abs(value):
            return new, lost + ((total - new) + value)
        return new, lost + ((value - new) + total)

    if _COMPENSATED_SUM and isinstance(value, types.Float):
        return compensated
    return lambda total, lost, value: (add(total, value), lost)
