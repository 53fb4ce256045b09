"""A cursor for Numba: a position in an array of 32-bit integers, which moves on as it is read.

A `for` loop over a cursor reads up to the next END, and leaves the cursor after it. LLVM cannot
tell how long such a loop is, and so does not unroll it, which would slow down a loop over three
cells. A cursor may be passed to a function, but not returned from one.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import alloca_once_value
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model

from sudoku_solvers.simd.entries import END
from sudoku_solvers.simd.vector import intrinsic

Cursor = Any
"""It exists only in compiled code."""


class _CursorType(types.SimpleIteratorType):  # type: ignore[misc]
    pass


_CURSOR = _CursorType("cursor", types.int64)


@register_model(_CursorType)
class _CursorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _CursorType) -> None:
        super().__init__(manager, kind, ir.IntType(32).as_pointer().as_pointer())


def _advance(builder: Any, cursor: Any, items: Any) -> Any:
    """Move on, and return the position before."""
    position = builder.load(cursor)
    builder.store(builder.gep(position, [items], inbounds=True), cursor)
    return position


def _read(builder: Any, cursor: Any) -> Any:
    position = _advance(builder, cursor, ir.IntType(64)(1))
    return builder.sext(builder.load(position), ir.IntType(64))


@intrinsic
def start_of(_: Any, array: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return alloca_once_value(builder, context.make_array(array)(context, builder, *args).data)

    return _CURSOR(array), lower


@intrinsic
def copy(_: Any, cursor: Any) -> Any:
    """Another cursor at the same position."""
    return _CURSOR(_CURSOR), lambda _, builder, __, args: alloca_once_value(
        builder, builder.load(*args)
    )


@intrinsic
def read(_: Any, cursor: Any) -> Any:
    return types.int64(_CURSOR), lambda _, builder, __, args: _read(builder, *args)


@intrinsic
def skip(_: Any, cursor: Any, items: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        _advance(builder, *args)
        return context.get_dummy_value()

    return types.none(_CURSOR, types.int64), lower


def _next(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    item = _read(builder, *args)
    result.set_valid(builder.icmp_signed("!=", item, item.type(END)))
    result.yield_(item)


lower_builtin("iternext", _CursorType)(iternext_impl(RefType.UNTRACKED)(_next))
