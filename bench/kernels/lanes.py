"""Sixteen float32 values that kernels handle as one: a cache line, and a few vector registers.

numba does not vectorise a short inner loop by itself. With this type, one pass over a sparse
document serves all the members of a committee, or all the points of a curve.
`+`, `-`, `*` and `/` work lane by lane. Positions count the elements of a C-contiguous array, which
holds float32 or small integers.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model
from numpy.typing import DTypeLike, NDArray

LANES = 16
HALF = LANES // 2
_LINE = 64  # bytes
# Callers pass no typing context, which the types that numba declares do not allow for.
intrinsic: Callable[[Any], Any] = extending.intrinsic
_INT, _BYTE = ir.IntType(32), ir.IntType(8)
_VECTOR, _BITS = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(_INT, LANES)
_HALF = ir.VectorType(_INT, HALF)


def aligned_zeros(rows: int, length: int = LANES, dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """An array of shape (rows, length) whose rows start at cache lines."""
    padded = np.zeros(rows * length + _LINE, dtype)
    first = -padded.ctypes.data % _LINE // padded.itemsize
    return padded[first : first + rows * length].reshape(rows, length)


class LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_LANES = LanesType()


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes_type: LanesType) -> None:
        super().__init__(manager, lanes_type, _VECTOR)


def _address(context: Any, builder: Any, signature: Any, args: Any, target: Any = None) -> Any:
    """The address of element `args[1]` of the array `args[0]`."""
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    element = builder.gep(data, [args[1]])
    return element if target is None else builder.bitcast(element, target.as_pointer())


def _call(builder: Any, name: str, returns: Any, *args: Any) -> Any:
    function_type = ir.FunctionType(returns, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, function_type, name), args)


def _splat(builder: Any, vector: Any, value: Any) -> Any:
    first = builder.insert_element(vector(None), value, _INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT, vector.count)(None))


def _stored(context: Any, array: Any) -> Any:
    return ir.VectorType(context.get_data_type(array.dtype), LANES)


@intrinsic
def load(_: Any, array: Any, position: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        stored = _stored(context, array)
        lanes = builder.load(_address(context, builder, signature, args, stored), align=1)
        return lanes if stored == _VECTOR else builder.sitofp(lanes, _VECTOR)

    return _LANES(array, types.intp), generate


@intrinsic
def store(_: Any, array: Any, position: Any, lanes: Any) -> Any:
    """An array of integers gets the nearest ones."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        stored, values = _stored(context, array), args[2]
        if stored != _VECTOR:
            whole = _call(builder, f"llvm.rint.v{LANES}f32", _VECTOR, values)
            values = builder.fptosi(whole, stored)
        builder.store(values, _address(context, builder, signature, args, stored), align=1)

    return types.void(array, types.intp, _LANES), generate


@intrinsic
def spread(_: Any, value: Any) -> Any:
    """The value in every lane."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _splat(builder, _VECTOR, args[0])

    return _LANES(types.float32), generate


def _any_against_zero(comparison: str) -> Any:
    @intrinsic
    def holds_anywhere(_: Any, lanes: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            holds = builder.fcmp_ordered(comparison, args[0], _VECTOR(None))
            mask = builder.bitcast(holds, ir.IntType(LANES))
            return builder.icmp_unsigned("!=", mask, mask.type(0))

        return types.boolean(_LANES), generate

    return holds_anywhere


any_not_positive, any_not_zero = _any_against_zero("<="), _any_against_zero("!=")


@intrinsic
def if_less(_: Any, left: Any, right: Any, then: Any, otherwise: Any) -> Any:
    """`then if left < right else otherwise`, lane by lane."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", *args[:2]), *args[2:])

    return _LANES(_LANES, _LANES, _LANES, _LANES), generate


def _magnitudes(builder: Any, lanes: Any) -> Any:
    """Absolute values as bits, which sort as the floats do and compare faster."""
    return builder.and_(builder.bitcast(lanes, _BITS), _BITS([0x7FFFFFFF] * LANES))


@intrinsic
def nearer_zero(_: Any, magnitudes: Any, lanes: Any) -> Any:
    """min(magnitudes, |lanes|), lane by lane."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.bitcast(args[0], _BITS), _magnitudes(builder, args[1])
        return builder.bitcast(_call(builder, f"llvm.smin.v{LANES}i32", _BITS, *bits), _VECTOR)

    return _LANES(_LANES, _LANES), generate


@intrinsic
def least(_: Any, magnitudes: Any) -> Any:
    """The smallest of values that are not negative."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.bitcast(args[0], _BITS)
        smallest = _call(builder, f"llvm.vector.reduce.smin.v{LANES}i32", _INT, bits)
        return builder.bitcast(smallest, ir.FloatType())

    return types.float32(_LANES), generate


@intrinsic
def first_with_magnitude(_: Any, lanes: Any, magnitude: Any) -> Any:
    """The first lane whose absolute value is that of `magnitude`'s lane, or LANES if none is."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        equal = builder.icmp_signed("==", *(_magnitudes(builder, arg) for arg in args))
        first = builder.cttz(builder.bitcast(equal, ir.IntType(LANES)), ir.IntType(1)(0))
        return builder.zext(first, context.get_value_type(types.intp))

    return types.intp(_LANES, _LANES), generate


@intrinsic
def bits_below(_: Any, array: Any, position: Any, limit: Any) -> Any:
    """A bit for each of HALF elements of 32 bits, set if that one is below `limit`."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        elements = builder.load(_address(context, builder, signature, args, _HALF), align=4)
        below = builder.icmp_signed("<", elements, _splat(builder, _HALF, args[2]))
        return builder.zext(builder.bitcast(below, _BYTE), ir.IntType(64))

    return types.int64(array, types.intp, types.uint32), generate


@intrinsic
def move_permuted(_: Any, array: Any, source: Any, target: Any, order: Any) -> Any:
    """array[target + i] = array[source + the i-th octal digit of `order`], for i < HALF."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        elements = builder.load(_address(context, builder, signature, args, _HALF), align=4)
        shifted = builder.lshr(_splat(builder, _HALF, args[3]), _HALF([*range(0, 3 * HALF, 3)]))
        digits, moved = builder.and_(shifted, _HALF([7] * HALF)), _HALF(None)
        for lane in map(_INT, range(HALF)):  # LLVM makes one instruction of this, if there is one
            element = builder.extract_element(elements, builder.extract_element(digits, lane))
            moved = builder.insert_element(moved, element, lane)
        builder.store(moved, _address(context, builder, signature, args[::2], _HALF), align=4)

    return types.void(array, types.intp, types.intp, types.uint32), generate


@intrinsic
def prefetch(_: Any, array: Any, position: Any) -> Any:
    """Start to bring an element into the cache. A position past the end does no harm."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _address(context, builder, signature, args, _BYTE)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, _INT(0), _INT(3), _INT(1))

    return types.void(array, types.intp), generate


@intrinsic
def fence(_: Any) -> Any:
    """Keep reads and writes on their side of this point, as other threads see them."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.fence("acq_rel")

    return types.void(), generate


def _define(operation: Any, instruction: str) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return getattr(builder, instruction)(*args)

        return _LANES(_LANES, _LANES), generate

    def choose(left, right):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202
        # numba wants this signature and the lambda's to be equal, annotations included.
        return (lambda left, right: apply(left, right)) if left == right == _LANES else None

    overload(operation, jit_options={"forceinline": True})(choose)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
