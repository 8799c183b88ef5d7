"""Piles, lists and tuples in compiled code, which behave there as they do in Python.

A pile is a pointer and a length, read like a tuple. An array slice would differ from a tuple in
truth, `==` and `+`. What `Pile` does not define fails to compile, so nothing can quietly mean
something else. New piles are cut from an arena, whose first number says how much of it is used, so
looking ahead allocates nothing.

Lists and tuples need help too, since Numba checks no list's index, and rounds its items.
"""

import operator
from typing import Any

from numba import njit, types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import RefType, iternext_impl
from numba.extending import (
    intrinsic,
    lower_builtin,
    make_attribute_wrapper,
    models,
    overload,
    register_model,
)

from .numba_guards import compiled_only, present

ARENA_SIZE = 2**20


class PileType(types.IterableType):
    @property
    def iterator_type(self) -> Any:
        return PileIteratorType()


class PileIteratorType(types.SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("iter(Pile)", types.int64)


PILE = PileType("Pile")
_RANKS = types.CPointer(types.int64)


@register_model(PileType)
class _PileModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(
            manager, kind, [("ranks", _RANKS), ("size", types.int64), ("arena", _RANKS)]
        )


@register_model(PileIteratorType)
class _PileIteratorModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        members = [("pile", PILE), ("index", types.EphemeralPointer(types.int64))]
        super().__init__(manager, kind, members)


make_attribute_wrapper(PileType, "ranks", "_ranks")
make_attribute_wrapper(PileType, "size", "_size")
make_attribute_wrapper(PileType, "arena", "_arena")


@intrinsic
def piles_of(_: Any, cards: Any, heights: Any, arena: Any) -> Any:
    """A tuple of piles over the rows of `cards`, as tall as the tuple `heights` says."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(cards)(context, builder, arguments[0])
        piles = []
        for row, height in enumerate(cgutils.unpack_tuple(builder, arguments[1])):
            start = [context.get_constant(types.intp, at) for at in (row, 0)]
            pile = context.make_helper(builder, PILE)
            pile.ranks = cgutils.get_item_pointer(context, builder, cards, array, start)
            pile.size = height
            pile.arena = context.make_array(arena)(context, builder, arguments[2]).data
            piles.append(pile._getvalue())
        return context.make_tuple(builder, signature.return_type, piles)

    return types.UniTuple(PILE, len(heights))(cards, heights, arena), generate


@intrinsic
def _part(_: Any, pile: Any, start: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        part = context.make_helper(builder, PILE, arguments[0])
        part.ranks, part.size = builder.gep(part.ranks, [arguments[1]]), arguments[2]
        return part._getvalue()

    return PILE(pile, types.int64, types.int64), generate


@intrinsic
def _whole_arena(_: Any, pile: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        whole = context.make_helper(builder, PILE, arguments[0])
        whole.ranks = whole.arena
        return whole._getvalue()

    return PILE(pile), generate


@njit(forceinline=True)
def fresh_pile(beside: Any, size: int) -> Any:
    """A pile to be filled in, from the arena of another."""
    used = beside._arena[0]
    if not 0 < used < ARENA_SIZE - size:
        raise MemoryError
    beside._arena[0] = used + size
    return _part(_whole_arena(beside), used, size)


@njit
def _joined(beside: Any, lower: Any, upper: Any) -> Any:
    pile = fresh_pile(beside, len(lower) + len(upper))
    for at in range(len(lower)):
        pile._ranks[at] = lower[at]
    for at in range(len(upper)):
        pile._ranks[len(lower) + at] = upper[at]
    return pile


@lower_builtin("getiter", PileType)
def _iterate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.pile = arguments[0]
    iterator.index = cgutils.alloca_once_value(builder, context.get_constant(types.int64, 0))
    return iterator._getvalue()


@lower_builtin("iternext", PileIteratorType)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    iterator = context.make_helper(builder, signature.args[0], arguments[0])
    pile, index = context.make_helper(builder, PILE, iterator.pile), builder.load(iterator.index)
    within = builder.icmp_signed("<", index, pile.size)
    result.set_valid(within)
    with builder.if_then(within):
        result.yield_(builder.load(builder.gep(pile.ranks, [index])))
        builder.store(cgutils.increment_index(builder, index), iterator.index)


@lower_builtin(bool, PileType)  # Numba types `bool` by `operator.truth`, but lowers it apart
def _is_not_empty(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return cgutils.is_true(builder, context.make_helper(builder, PILE, arguments[0]).size)


def _for_piles(operation: Any, implementation: Any) -> None:
    overload(operation, strict=False)(lambda pile: implementation if pile == PILE else None)


_for_piles(len, lambda pile: pile._size)
_for_piles(operator.truth, lambda pile: pile._size > 0)
_for_piles(operator.not_, lambda pile: pile._size == 0)


@overload(operator.getitem, strict=False)
def _item(pile: Any, index: Any) -> Any:
    def card(pile: Any, index: Any) -> Any:
        if not -pile._size <= index < pile._size:
            raise IndexError("tuple index out of range")
        return pile._ranks[index + pile._size if index < 0 else index]

    def part(pile: Any, index: Any) -> Any:
        start, stop, _ = index.indices(pile._size)
        return _part(pile, start, max(0, stop - start))

    def stepped_part(pile: Any, index: Any) -> Any:
        places = range(*index.indices(pile._size))
        part = fresh_pile(pile, len(places))
        for at, place in enumerate(places):
            part._ranks[at] = pile._ranks[place]
        return part

    if pile != PILE:
        return None
    if isinstance(index, types.Integer):
        return card
    return {types.slice2_type: part, types.slice3_type: stepped_part}.get(index)


def _are_ranks(one: Any, other: Any) -> bool:
    """Whether one is a pile, and the other a pile or a tuple of whole numbers."""
    rest = other if one == PILE else one
    is_tuple = isinstance(rest, types.BaseTuple)
    is_whole = is_tuple and all(isinstance(item, types.Integer) for item in rest)
    return PILE in (one, other) and (rest == PILE or is_whole)


@overload(operator.add, strict=False)
@overload(operator.iadd, strict=False)
def _add(one: Any, other: Any) -> Any:
    if not _are_ranks(one, other):
        return None
    if one == PILE:
        return lambda one, other: _joined(one, one, other)
    return lambda one, other: _joined(other, one, other)


@overload(operator.eq, strict=False)
def _equals(one: Any, other: Any) -> Any:
    def equals(one: Any, other: Any) -> bool:
        if len(one) != len(other):
            return False
        at = 0
        while at < len(one) and one[at] == other[at]:
            at += 1
        return at == len(one)

    if not _are_ranks(one, other):
        return None
    if types.Tuple(()) in (one, other):
        return lambda one, other: len(one) == len(other)
    return equals


@overload(operator.ne, strict=False)
def _differs(one: Any, other: Any) -> Any:
    return (lambda one, other: not one == other) if _are_ranks(one, other) else None  # noqa: SIM201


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
