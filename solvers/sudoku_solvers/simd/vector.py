"""Vectors for Numba: a row of unsigned integers that one instruction works on together.

A vector is a row of a table in a NumPy record, and has that table's width and type of integer.
Python's operators apply lane by lane, and a plain integer stands for itself in every lane. A
comparison gives a vector of flags, for `where` and `flagged`. Each becomes one instruction of
LLVM, which maps it to whatever the processor has. Nothing here knows about Sudoku.
"""

import operator
from collections.abc import Callable
from itertools import product
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core.cgutils import get_or_insert_function
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, models, register_model, type_callable

intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic

Vector = Any
"""It exists only in compiled code, where Numba checks the types."""

_, _, _FEATURES = cpu_target.target_context.codegen().magic_tuple()
LANES = 32 if "+avx512bw" in _FEATURES.split(",") else 16
"""How many 16-bit integers fill one register of AVX-512 or AVX2, or two of NEON or SSE."""


class _VectorType(types.Type):  # type: ignore[misc]
    """Flags remember the size of the integers that were compared, which `where` then gives."""

    def __init__(self, bits: int, lanes: int, is_flags: bool = False) -> None:
        self.bits, self.lanes, self.is_flags = bits, lanes, is_flags
        super().__init__(f"{'flags' if is_flags else 'vector'}{bits}x{lanes}")


def _words(like: Any) -> _VectorType:
    """The type of a table's rows, or of the integers that go with a vector."""
    if isinstance(like, _VectorType):
        return _VectorType(like.bits, like.lanes)
    return _VectorType(like.dtype.bitwidth, like.shape[-1])


def _flags(like: Any) -> _VectorType:
    return _VectorType(_words(like).bits, _words(like).lanes, is_flags=True)


def _in_llvm(kind: _VectorType) -> Any:
    return ir.VectorType(ir.IntType(1 if kind.is_flags else kind.bits), kind.lanes)


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, _in_llvm(kind))


def _spread(context: Any, builder: Any, value: Any, kind: Any, words: _VectorType) -> Any:
    """Put a plain integer in every lane."""
    if isinstance(kind, _VectorType):
        return value
    word = context.cast(builder, value, kind, types.Integer.from_bitwidth(words.bits, False))
    first = builder.insert_element(_in_llvm(words)(None), word, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), words.lanes)(None))


def _lanewise(
    function: Any, count: int, emit: Callable[..., Any], result: Callable[[Any], Any] = _words
) -> Callable[..., Any]:
    """Teach Numba a function of `count` operands, of which at least one is a vector."""

    def first_vector(kinds: Any) -> Any:
        return next((kind for kind in kinds if isinstance(kind, _VectorType)), None)

    def result_type(a: Any, b: Any = None, c: Any = None) -> Any:
        vector = first_vector((a, b, c))
        return None if vector is None else result(vector)

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = _words(first_vector(signature.args))
        operands = zip(values, signature.args)
        return emit(builder, *(_spread(context, builder, *one, words) for one in operands))

    typers = [lambda a: result_type(a), lambda a, b: result_type(a, b), result_type]
    type_callable(function)(lambda _: typers[count - 1])
    for kinds in product((_VectorType, types.Integer), repeat=count):
        if _VectorType in kinds:
            lower_builtin(function, *kinds)(lower)
    return function  # type: ignore[no-any-return]


def _compare(relation: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.icmp_unsigned(relation, a, b)


def _call(name: str, *constants: Any) -> Callable[..., Any]:
    def emit(builder: Any, *vectors: Any) -> Any:
        words, operands = vectors[0].type, [*vectors, *constants]
        kind = ir.FunctionType(words, [operand.type for operand in operands])
        full_name = f"llvm.{name}.v{words.count}{words.element}"
        return builder.call(get_or_insert_function(builder.module, kind, full_name), operands)

    return emit


for _operators, _emit in [
    ((operator.and_, operator.iand), ir.IRBuilder.and_),
    ((operator.or_, operator.ior), ir.IRBuilder.or_),
    ((operator.xor,), ir.IRBuilder.xor),
    ((operator.add, operator.iadd), ir.IRBuilder.add),
    ((operator.sub, operator.isub), ir.IRBuilder.sub),
    ((operator.mul,), ir.IRBuilder.mul),
    ((operator.lshift,), ir.IRBuilder.shl),
    ((operator.rshift,), ir.IRBuilder.lshr),
]:
    for _operator in _operators:
        _lanewise(_operator, 2, _emit)
for _operator, _relation in (operator.eq, "=="), (operator.ne, "!="), (operator.gt, ">"):
    _lanewise(_operator, 2, _compare(_relation), _flags)
_lanewise(operator.invert, 1, ir.IRBuilder.not_)

# Each lambda only gives Numba a function to know the operation by.
where = _lanewise(lambda: None, 3, ir.IRBuilder.select)
minimum = _lanewise(lambda: None, 2, _call("umin"))
popcount = _lanewise(lambda: None, 1, _call("ctpop"))
trailing_zeros = _lanewise(lambda: None, 1, _call("cttz", ir.IntType(1)(0)))
reverse_bits = _lanewise(lambda: None, 1, _call("bitreverse"))
flagged = _lanewise(
    lambda: None,
    1,
    lambda builder, up: builder.zext(
        builder.bitcast(up, ir.IntType(up.type.count)), ir.IntType(64)
    ),
    lambda _: types.int64,
)
"""The set of lanes whose flag is up, as the bits of an integer."""


@intrinsic
def flags(_: Any, table: Any, lanes: Any) -> Any:
    """The opposite of `flagged`, for the rows of a table."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.trunc(args[1], ir.IntType(table.shape[-1]))
        return builder.bitcast(bits, _in_llvm(_flags(table)))

    return _flags(table)(table, types.int64), lower


@intrinsic
def splat(_: Any, table: Any, value: Any) -> Any:
    """A vector like the rows of a table, with one value in every lane."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _spread(context, builder, args[1], types.int64, _words(table))

    return _words(table)(table, types.int64), lower


def _row(context: Any, builder: Any, kind: Any, table: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, table).data
    rows = builder.bitcast(data, _in_llvm(_words(kind)).as_pointer())
    return builder.gep(rows, [row], inbounds=True)


@intrinsic
def load(_: Any, table: Any, row: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_row(context, builder, table, *args), align=2)

    return _words(table)(table, types.intp), lower


@intrinsic
def store(_: Any, table: Any, row: Any, words: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _row(context, builder, table, *args[:2]), align=2)
        return context.get_dummy_value()

    return types.none(table, types.intp, _words(table)), lower


@intrinsic
def lowest(_: Any, bits: Any) -> Any:
    """The position of the lowest bit of a plain, non-zero integer."""
    return types.int64(types.int64), lambda _, builder, __, args: builder.cttz(
        args[0], ir.IntType(1)(1)
    )
