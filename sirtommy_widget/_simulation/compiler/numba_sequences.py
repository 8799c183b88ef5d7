"""Lists and tuples as Python has them. Numba checks no list's index, and rounds its items."""

from typing import Any

from numba import types
from numba.core.errors import TypingError
from numba.extending import intrinsic

from .numba_guards import compiled_only, present

_LONGEST_PLAIN_SUM = 7  # NumPy adds more floats than this in pairs, and Numba in a row


@intrinsic(prefer_literal=True)
def as_tuple(_: Any, array: Any, length: Any) -> Any:
    """Numba's own `to_fixed_tuple` copies in a loop, which doubles the time of a game."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        places = [context.get_constant(types.intp, at) for at in range(length.literal_value)]
        items = [builder.load(builder.gep(data, [place])) for place in places]
        return context.make_tuple(builder, signature.return_type, items)

    return types.UniTuple(array.dtype, length.literal_value)(array, length), generate


@compiled_only
def holding(items: Any, index: Any) -> Any:
    """`items`, once it is known to have this index."""

    def checked(items: Any, index: Any) -> Any:
        if not -len(items) <= index < len(items):
            raise IndexError
        return items

    if items == types.none:  # so far: Numba asks again once it has seen the variable's other value
        return None
    if isinstance(items, types.Optional):
        return lambda items, index: holding(present(items), index)
    return checked if isinstance(items, types.List) else lambda items, index: items


@compiled_only
def item(items: Any, index: Any) -> Any:
    return lambda items, index: holding(items, index)[index]


@compiled_only
def put(items: Any, index: Any, value: Any) -> Any:
    def put_item(items: Any, index: Any, value: Any) -> None:
        holding(items, index)[index] = value

    def put_slice(items: Any, index: Any, value: Any) -> None:
        items[index] = value

    if isinstance(items, types.Array) and not items.mutable:
        raise TypingError("advice_to_compile.memory")
    is_slice = isinstance(index, types.SliceType)
    if isinstance(items, types.List):
        given = getattr(value, "dtype", value) if is_slice else types.unliteral(value)
        given = getattr(given, "type", given) if isinstance(given, types.Optional) else given
        widening = (types.boolean, types.int64, types.float64)
        are_numbers = given in widening and items.dtype in widening
        if are_numbers and widening.index(given) > widening.index(items.dtype):
            raise TypingError("advice_to_compile.mixed_list")
    return put_slice if is_slice else put_item


@compiled_only
def count(items: Any, wanted: Any) -> Any:
    def count_items(items: Any, wanted: Any) -> int:
        found = 0
        for each in items:
            found += each == wanted
        return found

    if isinstance(items, types.UnicodeType):
        return lambda items, wanted: items.count(wanted)
    return (lambda items, wanted: 0) if items == types.Tuple(()) else count_items


@compiled_only
def contains(items: Any, wanted: Any) -> Any:
    if isinstance(items, types.UnicodeType):
        return lambda items, wanted: wanted in items
    return lambda items, wanted: count(items, wanted) > 0


@compiled_only
def index(items: Any, wanted: Any) -> Any:
    def find(items: Any, wanted: Any) -> int:
        for at, each in enumerate(items):
            if each == wanted:
                return at
        raise ValueError

    def find_without_jumps(items: Any, wanted: Any) -> int:
        found = -1
        for at in range(len(items) - 1, -1, -1):
            found = at if items[at] == wanted else found
        if found < 0:
            raise ValueError
        return found

    if isinstance(items, types.UniTuple) and isinstance(items.dtype, types.Number):
        return find_without_jumps
    is_text = isinstance(items, types.UnicodeType)
    return (lambda items, wanted: items.index(wanted)) if is_text else find


@compiled_only
def remove(items: Any, wanted: Any) -> Any:
    def remove_item(items: Any, wanted: Any) -> None:
        items.pop(index(items, wanted))

    return remove_item


@compiled_only
def summable(array: Any) -> Any:
    def checked(array: Any) -> Any:
        if array.size > _LONGEST_PLAIN_SUM:
            raise ValueError
        return array

    has_floats = isinstance(array, types.Array) and isinstance(array.dtype, types.Float)
    return checked if has_floats else lambda array: array
