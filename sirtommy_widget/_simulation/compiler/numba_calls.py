"""Lets machine code that is kept on disk call a rating that is compiled later.

The rating reaches it as a handle, which is an array. The first item is the address of the rating's
machine code, and the rest are the bytes of its numbers. So all ratings have one type.
"""

from functools import lru_cache
from typing import Any

import numba
import numpy as np
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from ..._core.position import Position
from ..._core.rules import Rules
from .numba_sequences import PILE

_HANDLE = types.int64[::1]


def handle_of(choose: Any, numbers: tuple[object, ...], rules: Rules) -> NDArray[np.int64]:
    """Compile a rating. The handle points into the arrays among `numbers`, so keep those alive."""
    kind = numba.typeof(numbers)
    rate = _rating(choose, kind, rules)
    size = rate.target_context.get_abi_sizeof(rate.target_context.get_value_type(kind))
    handle = np.zeros(2 + size // 8, np.int64)
    handle[0] = rate.library.get_pointer_to_function(rate.fndesc.llvm_func_name)
    _fill(handle, numbers)
    return handle


@lru_cache(maxsize=32)
def _rating(choose: Any, kind: Any, rules: Rules) -> Any:
    tops, foundations, unseen = (
        types.UniTuple(types.int64, size) for size in (rules.piles, rules.suits, rules.ranks + 1)
    )
    fields = types.int64, tops, types.UniTuple(PILE, rules.piles), foundations, unseen
    signature = types.float64(types.NamedTuple(fields, Position), _HANDLE)

    @njit(signature, no_cpython_wrapper=True, no_cfunc_wrapper=True)
    def rate(position: Any, handle: Any) -> Any:
        return choose(0, position, _numbers_in(handle, kind))

    return rate.overloads[signature.args]


@njit(_nrt=False)  # With no counting of references, the bytes stay good after this call.
def _fill(handle: Any, numbers: Any) -> None:
    _put_numbers(handle, numbers)


def _place_of_numbers(context: Any, builder: Any, handle: Any, kind: Any) -> Any:
    items = context.make_array(_HANDLE)(context, builder, handle).data
    second = builder.gep(items, [context.get_constant(types.intp, 1)])
    return builder.bitcast(second, context.get_value_type(kind).as_pointer())


@intrinsic
def _put_numbers(_: Any, handle: Any, numbers: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[1], _place_of_numbers(context, builder, arguments[0], numbers))
        return context.get_dummy_value()

    return types.none(handle, numbers), generate


@intrinsic
def _numbers_in(_: Any, handle: Any, kind: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_place_of_numbers(context, builder, arguments[0], kind.instance_type))

    return kind.instance_type(handle, kind), generate


@intrinsic
def rated(_: Any, depth: Any, position: Any, handle: Any) -> Any:
    """The number that the handle's rating gives. What the rating raises is raised here."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        calls, kinds = context.call_conv, (position, handle)
        address = builder.load(context.make_array(handle)(context, builder, arguments[2]).data)
        rate = builder.inttoptr(address, calls.get_function_type(types.float64, kinds).as_pointer())
        status, number = calls.call_function(builder, rate, types.float64, kinds, arguments[1:])
        with cgutils.if_unlikely(builder, status.is_error):
            calls.return_status_propagate(builder, status)
        return number

    return types.float64(depth, position, handle), generate
