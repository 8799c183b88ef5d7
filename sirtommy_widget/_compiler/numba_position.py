"""Teaches Numba about `Position`, so that a strategy compiles just as it was written.

Its fields stay real tuples, except that each pile is a `Pile`: a pointer and a length, read like
a tuple. An array slice would differ from a tuple in truth, `==` and `+`. What `Pile` does not
define fails to compile, so nothing can quietly mean something else.
"""

import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import (
    intrinsic,
    lower_builtin,
    make_attribute_wrapper,
    models,
    overload,
    overload_attribute,
    overload_method,
    register_model,
)

from .._rules.position import Position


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
        super().__init__(manager, kind, [("ranks", _RANKS), ("size", types.int64)])


@register_model(PileIteratorType)
class _PileIteratorModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        members = [("pile", PILE), ("index", types.EphemeralPointer(types.int64))]
        super().__init__(manager, kind, members)


make_attribute_wrapper(PileType, "ranks", "_ranks")
make_attribute_wrapper(PileType, "size", "_size")


@intrinsic
def piles_of(_: Any, cards: Any, heights: Any) -> Any:
    """A tuple of piles over the rows of `cards`, as tall as the tuple `heights` says."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(cards)(context, builder, arguments[0])
        piles = []
        for row, height in enumerate(cgutils.unpack_tuple(builder, arguments[1])):
            start = [context.get_constant(types.intp, at) for at in (row, 0)]
            pile = context.make_helper(builder, PILE)
            pile.ranks = cgutils.get_item_pointer(context, builder, cards, array, start)
            pile.size = height
            piles.append(pile._getvalue())
        return context.make_tuple(builder, signature.return_type, piles)

    return types.UniTuple(PILE, len(heights))(cards, heights), generate


@intrinsic
def _part(_: Any, pile: Any, start: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        part = context.make_helper(builder, PILE, arguments[0])
        part.ranks, part.size = builder.gep(part.ranks, [arguments[1]]), arguments[2]
        return part._getvalue()

    return PILE(pile, types.int64, types.int64), generate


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


def _total(pile: Any) -> int:
    total = 0
    for rank in pile:
        total += rank
    return total


_for_piles(sum, _total)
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

    if pile != PILE:
        return None
    if isinstance(index, types.Integer):
        return card
    return part if index == types.slice2_type else None


@overload(operator.contains, strict=False)
def _contains(pile: Any, rank: Any) -> Any:
    return (lambda pile, rank: pile.count(rank) > 0) if pile == PILE else None


@overload_method(PileType, "count", strict=False)
def _count(pile: Any, rank: Any) -> Any:
    def count(pile: Any, rank: Any) -> Any:
        found = 0
        for card in pile:
            found += card == rank
        return found

    return count


def _is_position(kind: Any) -> bool:
    return getattr(kind, "instance_class", None) is Position


@overload_method(types.NamedTuple, "fits", strict=False)
def _fits(position: Any, card: Any) -> Any:
    def fits(position: Any, card: Any) -> Any:
        return card - 1 in position.foundations and card < len(position.unseen)

    return fits if _is_position(position) and isinstance(card, types.Integer) else None


@overload_method(types.NamedTuple, "buries", strict=False)
def _buries(position: Any, pile: Any) -> Any:
    def buries(position: Any, pile: Any) -> Any:
        if pile < 0:
            raise IndexError("there is no such pile")
        lower = 0
        for rank in position.piles[pile]:
            lower += rank < position.card
        return lower

    return buries if _is_position(position) else None


@overload_attribute(types.NamedTuple, "stock_size", strict=False)
def _stock_size(position: Any) -> Any:
    return (lambda position: sum(position.unseen)) if _is_position(position) else None


@overload_attribute(types.NamedTuple, "score", strict=False)
def _score(position: Any) -> Any:
    return (lambda position: sum(position.foundations)) if _is_position(position) else None


def pile_in(answer: Any) -> int:
    """The pile in a strategy's answer, or -1 if there is none. Only compiled code calls this."""
    raise NotImplementedError


@overload(pile_in, strict=False)
def _pile_in(answer: Any) -> Any:
    if isinstance(answer, types.Integer):
        return lambda answer: answer
    if isinstance(answer, types.Optional):
        return lambda answer: -1 if answer is None else pile_in(answer + 0)
    if isinstance(answer, types.BaseTuple) and len(answer) == 2:
        return lambda answer: pile_in(answer[0])
    return lambda answer: -1
