"""Rows of 32 floats that kernels treat as one number, so that a row stays in vector registers.

Each lane gets only +, -, x, / and the square root, which IEEE 754 rounds one way on every machine.
Nothing is fused or reordered, so the results do not depend on the processor's vector width.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 32
Lanes: TypeAlias = Any

_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
_FLOAT_BYTES = 4


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, kind: Any, row: Any) -> Any:
    return builder.bitcast(
        context.make_array(kind)(context, builder, row).data, _VECTOR.as_pointer()
    )


def _load(_typing: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, row, args[0]), align=_FLOAT_BYTES)

    return _LANES(row), emit


def _store(_typing: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> None:
        builder.store(args[1], _address(context, builder, row, args[0]), align=_FLOAT_BYTES)

    return types.none(row, _LANES), emit


def _spread(_typing: Any, number: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        first = builder.insert_element(_VECTOR(None), args[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), WIDTH)(None))

    return _LANES(types.float32), emit


def _sqrt(_typing: Any, lanes: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(_VECTOR, [_VECTOR])
        name = f"llvm.sqrt.v{WIDTH}f32"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)

    return _LANES(_LANES), emit


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    def result(left: Any, right: Any) -> Any:
        return _LANES if left == right == _LANES else None

    type_callable(operation)(lambda _typing: result)
    lower_builtin(operation, _LANES, _LANES)(
        lambda _context, builder, _signature, args: getattr(builder, instruction)(*args)
    )


load: Callable[[Any], Lanes] = intrinsic(_load)
store: Callable[[Any, Lanes], None] = intrinsic(_store)
spread: Callable[[float], Lanes] = intrinsic(_spread)  # The same number in every lane.
sqrt: Callable[[Lanes], Lanes] = intrinsic(_sqrt)
_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
