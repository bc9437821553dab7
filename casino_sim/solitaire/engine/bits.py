"""Sets of cards are 52-bit masks.

Kernels count ranks from the base, so bit 4 x rank + suit is in playing order. A pile descends,
which lets its mask stand for it: the top card is the lowest bit, the bottom card the highest.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

ALL_CARDS = (1 << 52) - 1
ONE_RANK = 0b1111
CLUBS = ALL_CARDS // ONE_RANK  # The lowest bit of every rank.
KINGS = ONE_RANK << 48  # With aces as the base.

_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)
_LAST_BIT = ir.Constant(ir.IntType(64), 63)


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    """Give kernels a processor instruction that Numba has no public name for."""

    def typed(context: Any, mask: Any) -> Any:
        return types.int64(types.int64), lambda _c, builder, _s, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


def _seldom(_typing: Any, condition: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        bit = ir.IntType(1)
        expect = builder.module.declare_intrinsic(
            "llvm.expect", [bit], ir.FunctionType(bit, [bit, bit])
        )
        return builder.call(expect, [args[0], bit(0)])

    return types.boolean(types.boolean), emit


# This gives back its condition, and keeps the code that depends on it out of Canfield's way.
seldom = cast(Callable[[Any], bool], intrinsic(_seldom))
count = _instruction(lambda llvm, mask: llvm.ctpop(mask))
lowest = _instruction(lambda llvm, mask: llvm.cttz(mask, _ZERO_IS_DEFINED))
highest = _instruction(lambda llvm, mask: llvm.sub(_LAST_BIT, llvm.ctlz(mask, _ZERO_IS_DEFINED)))
