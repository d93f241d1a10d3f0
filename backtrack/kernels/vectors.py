"""Machine instructions that numba does not offer, for use inside kernels.

`popcount` and `trailing_zeros` take any integer and give an int64.

A vector is a row of unsigned 32-bit lanes, held in registers. `& | ^ ~ + - * << >>` work lane by
lane, and an integer operand stands for that value in every lane. `==` and `!=` give all ones in the
lanes where they hold and zero elsewhere. All of it is plain LLVM, which compiles a vector of any
length for any processor: a kernel gives the same answers everywhere, and only its speed differs.

Each intrinsic below is called with the types of its arguments. It returns a signature and a
function that writes the instructions.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.extending import intrinsic as numba_intrinsic
from numba.extending import lower_builtin, models, register_model, type_callable

from .numba_internals import has_feature

BIT, LANE, WORD = (ir.IntType(width) for width in (1, 32, 64))


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    return numba_intrinsic(prefer_literal=True)(definition)  # pyright: ignore


def _call(builder: Any, name: str, result: ir.Type, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    function = builder.module.globals.get(name) or ir.Function(builder.module, signature, name)
    return builder.call(function, arguments)


def _bit_counter(instruction: str, *flags: ir.Constant) -> Callable[..., Any]:
    def count_bits(_: Any, integer: Any) -> Any:
        def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            name = f"llvm.{instruction}.i{integer.bitwidth}"
            return builder.zext(_call(builder, name, arguments[0].type, *arguments, *flags), WORD)

        return (types.int64(integer), write) if isinstance(integer, types.Integer) else None

    return intrinsic(count_bits)


popcount = _bit_counter("ctpop")
trailing_zeros = _bit_counter("cttz", BIT(0))  # For zero this is the width of its type.


class Vector(types.Type):
    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        self.machine_type = ir.VectorType(LANE, lanes)
        super().__init__(f"Vector{lanes}")


@register_model(Vector)
class _InRegisters(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, vector.machine_type)


def _constant(values: Any) -> ir.Constant:
    return ir.Constant(ir.VectorType(LANE, len(values)), list(values))


def _as_vector(context: Any, builder: Any, value: Any, kind: Any, vector: Vector) -> Any:
    if isinstance(kind, Vector):
        return value
    zeros = _constant([0] * vector.lanes)
    first = builder.insert_element(zeros, context.cast(builder, value, kind, types.uint32), LANE(0))
    return builder.shuffle_vector(first, zeros, zeros)


def _define_operator(instruction: Callable[..., Any], *spellings: Any) -> None:
    def result(left: Any, right: Any) -> Vector | None:
        fits = isinstance(left, Vector) and (right == left or isinstance(right, types.Integer))
        return left if fits else None

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, kind = signature.args
        right = _as_vector(context, builder, arguments[1], kind, vector)
        return instruction(builder, arguments[0], right)

    for spelling in spellings:
        type_callable(spelling)(lambda _: result)
        lower_builtin(spelling, Vector, Vector)(write)
        lower_builtin(spelling, Vector, types.Integer)(write)


def _comparison(relation: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.sext(builder.icmp_unsigned(relation, a, b), a.type)


_define_operator(ir.IRBuilder.and_, operator.and_, operator.iand)
_define_operator(ir.IRBuilder.or_, operator.or_, operator.ior)
_define_operator(ir.IRBuilder.xor, operator.xor, operator.ixor)
_define_operator(ir.IRBuilder.add, operator.add, operator.iadd)
_define_operator(ir.IRBuilder.sub, operator.sub, operator.isub)
_define_operator(ir.IRBuilder.mul, operator.mul)
_define_operator(ir.IRBuilder.shl, operator.lshift)  # A shift must be by less than 32.
_define_operator(ir.IRBuilder.lshr, operator.rshift)
_define_operator(_comparison("=="), operator.eq)
_define_operator(_comparison("!="), operator.ne)
type_callable(operator.invert)(lambda _: lambda v: v if isinstance(v, Vector) else None)
lower_builtin(operator.invert, Vector)(lambda _, builder, __, vectors: builder.not_(*vectors))


def _address(context: Any, builder: Any, signature: Any, arguments: Any, vector: Vector) -> Any:
    """The address of array[at], given as the first two arguments. Nothing checks bounds."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(
        builder.gep(array.data, [arguments[1]]), vector.machine_type.as_pointer()
    )


@intrinsic
def load(_: Any, array: Any, at: Any, lanes: Any) -> Any:
    """array[at : at + lanes], from a contiguous uint32 array. `lanes` is a constant."""
    if not isinstance(lanes, types.IntegerLiteral):
        return None
    vector = Vector(lanes.literal_value)

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _address(context, builder, signature, arguments, vector)
        return builder.load(address, align=4, typ=vector.machine_type)

    return vector(array, types.int64, lanes), write


@intrinsic
def store(_: Any, array: Any, at: Any, vector: Any) -> Any:
    """array[at : at + lanes] = vector."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments, vector), 4)

    return types.void(array, types.int64, vector), write


@intrinsic
def nonzero_lanes(_: Any, vector: Any) -> Any:
    """An integer whose bit i says whether lane i is not zero."""

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits = builder.icmp_unsigned("!=", arguments[0], _constant([0] * vector.lanes))
        return builder.zext(builder.bitcast(bits, ir.IntType(vector.lanes)), WORD)

    return types.int64(vector), write


def shuffler(sources: list[int]) -> Callable[..., Any]:
    """A function of one vector, whose result takes its lane i from lane sources[i]."""

    def shuffle(_: Any, vector: Any) -> Any:
        def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.shuffle_vector(arguments[0], arguments[0], _constant(sources))

        return Vector(len(sources))(vector), write

    return intrinsic(shuffle)


@intrinsic
def compress(_: Any, vector: Any, chosen: Any) -> Any:
    """The lanes whose bits are set in `chosen`, moved to the front. The rest are arbitrary.

    AVX-512 has an instruction for this. AVX2 permutes by a table with a row for each choice of
    lanes. Elsewhere LLVM moves a lane at a time, without branches.
    """

    def write(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        values, bits = arguments
        if vector.lanes == 8 and has_feature("avx2"):
            order = builder.load(builder.gep(_compress_orders(builder.module), [WORD(0), bits]))
            return _call(builder, "llvm.x86.avx2.permd", values.type, values, order)
        mask = builder.trunc(bits, ir.IntType(vector.lanes))
        mask = builder.bitcast(mask, ir.VectorType(BIT, vector.lanes))
        rest, suffix = values.type(ir.Undefined), f"compress.v{vector.lanes}i32"
        if binding.llvm_version_info[0] >= 19:
            name = f"llvm.experimental.vector.{suffix}"
            return _call(builder, name, values.type, values, mask, rest)
        # numba 0.61 has an older LLVM, which does not know that instruction.
        if vector.lanes == 16 and has_feature("avx512f"):
            return _call(builder, f"llvm.x86.avx512.mask.{suffix}", values.type, values, rest, mask)
        packed, at = values, LANE(0)
        for lane in map(LANE, range(vector.lanes)):
            packed = builder.insert_element(packed, builder.extract_element(values, lane), at)
            at = builder.add(at, builder.zext(builder.extract_element(mask, lane), LANE))
        return packed

    return vector(vector, types.int64), write


def _compress_orders(module: Any) -> Any:
    """A constant table. For each choice of 8 lanes it lists the chosen lanes, and then the rest."""
    if "compress_orders" not in module.globals:
        orders = [sorted(range(8), key=lambda i: ~row >> i & 1) for row in range(256)]
        rows = ir.Constant.literal_array([_constant(order) for order in orders])
        table: Any = ir.GlobalVariable(module, rows.type, "compress_orders")
        table.linkage, table.global_constant, table.initializer = "internal", True, rows
    return module.globals["compress_orders"]
