"""Vectors for Numba: LANES unsigned 16-bit integers that one instruction works on together.

Python's operators apply lane by lane, and a plain integer stands for itself in every lane. A
comparison gives a vector of flags, for `where` and `flagged`. Each becomes one instruction of
LLVM, which maps it to whatever the processor has. Nothing here knows about Sudoku.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core.registry import cpu_target
from numba.extending import models, overload, register_model

intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic

Vector = Any
"""It exists only in compiled code, where Numba checks the types."""

_, _, _FEATURES = cpu_target.target_context.codegen().magic_tuple()
LANES = 32 if "+avx512bw" in _FEATURES.split(",") else 16
"""One register of AVX-512 or AVX2, or two of NEON or SSE."""


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"vector{bits}")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        super().__init__(manager, kind, ir.VectorType(ir.IntType(kind.bits), LANES))


_WORDS, _FLAGS = _VectorType(16), _VectorType(1)
_LLVM_WORDS = ir.VectorType(ir.IntType(16), LANES)


def _lanewise(result: Any, emit: Callable[..., Any]) -> Any:
    """An intrinsic that spreads its integer arguments over the lanes, and then calls `emit`."""

    def lower(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
        def as_vector(kind: Any, value: Any) -> Any:
            if isinstance(kind, _VectorType):
                return value
            word = context.cast(builder, value, kind, types.uint16)
            first = builder.insert_element(_LLVM_WORDS(None), word, ir.IntType(32)(0))
            return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

        kinds = enumerate(signature.args[0])
        return emit(
            builder, *(as_vector(kind, builder.extract_value(packed[0], i)) for i, kind in kinds)
        )

    return intrinsic(lambda _, *operands: (result(types.StarArgTuple(operands)), lower))


def _overload(python_operator: Any, result: Any, emit: Callable[..., Any]) -> None:
    apply = _lanewise(result, emit)
    overload(python_operator, inline="never", jit_options={"forceinline": True})(
        lambda a, b: (lambda a, b: apply(a, b)) if _WORDS in (a, b) else None
    )


def _compare(relation: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.icmp_unsigned(relation, a, b)


for _operators, _result, _emit in [
    ((operator.and_,), _WORDS, ir.IRBuilder.and_),
    ((operator.or_, operator.ior), _WORDS, ir.IRBuilder.or_),
    ((operator.xor,), _WORDS, ir.IRBuilder.xor),
    ((operator.add, operator.iadd), _WORDS, ir.IRBuilder.add),
    ((operator.sub,), _WORDS, ir.IRBuilder.sub),
    ((operator.lshift,), _WORDS, ir.IRBuilder.shl),
    ((operator.eq,), _FLAGS, _compare("==")),
    ((operator.ne,), _FLAGS, _compare("!=")),
    ((operator.gt,), _FLAGS, _compare(">")),
]:
    for _operator in _operators:
        _overload(_operator, _result, _emit)

overload(operator.invert)(lambda a: (lambda a: a ^ 0xFFFF) if a == _WORDS else None)


def _popcount(builder: Any, words: Any) -> Any:
    name, kind = f"llvm.ctpop.v{LANES}i16", ir.FunctionType(_LLVM_WORDS, [_LLVM_WORDS])
    function = builder.module.globals.get(name) or ir.Function(builder.module, kind, name)
    return builder.call(function, [words])


splat = _lanewise(_WORDS, lambda builder, words: words)
where = _lanewise(_WORDS, ir.IRBuilder.select)
minimum = _lanewise(
    _WORDS, lambda builder, a, b: builder.select(_compare("<")(builder, a, b), a, b)
)
popcount = _lanewise(_WORDS, _popcount)
flagged = _lanewise(
    types.int64,
    lambda builder, flags: builder.zext(builder.bitcast(flags, ir.IntType(LANES)), ir.IntType(64)),
)
"""The set of lanes whose flag is up, as the bits of an integer."""


@intrinsic
def flags(_: Any, lanes: Any) -> Any:
    """The opposite of `flagged`."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.trunc(args[0], ir.IntType(LANES))
        return builder.bitcast(bits, context.get_value_type(_FLAGS))

    return _FLAGS(types.int64), lower


def _row(context: Any, builder: Any, kind: Any, array: Any, row: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.gep(builder.bitcast(data, _LLVM_WORDS.as_pointer()), [row], inbounds=True)


@intrinsic
def load(_: Any, array: Any, row: Any) -> Any:
    """Read one row of a (rows, LANES) uint16 array."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_row(context, builder, array, *args), align=2)

    return _WORDS(array, types.intp), lower


@intrinsic
def store(_: Any, array: Any, row: Any, words: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _row(context, builder, array, *args[:2]), align=2)
        return context.get_dummy_value()

    return types.none(array, types.intp, _WORDS), lower


@intrinsic
def lowest(_: Any, bits: Any) -> Any:
    """The position of the lowest bit of a plain, non-zero integer."""
    return types.int64(types.int64), lambda _, builder, __, args: builder.cttz(
        args[0], ir.IntType(1)(1)
    )
