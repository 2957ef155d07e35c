"""LLVM 23, which Triton 3.9 has, spells floats in ways that our LLVM cannot read."""

from __future__ import annotations

import math
import re
import struct
from fractions import Fraction

# The bits of each type's significand, and the exponent of its least subnormal.
_FORMATS = {"half": (11, -24), "bfloat": (8, -133), "float": (24, -149), "double": (53, -1074)}


def _round_decimal(decimal: str, type: str) -> float:
    """Rounds once. By way of a double, 7.038531e-26 would become another float."""
    precision, least = _FORMATS[type]
    step = Fraction(2) ** max(math.frexp(float(decimal))[1] - precision, least)
    return math.copysign(round(Fraction(decimal) / step) * step, float(decimal))


def respell_number(operand: str) -> str | None:
    """Takes a type and a value, as "float 3.000000e-01". Returns them as our LLVM reads them.

    Returns None unless the value is a number, or a splat of one.
    """
    if splat := re.fullmatch(r"(<.*>) splat \((.*)\)", operand):
        element = respell_number(splat[2])
        return element and f"{splat[1]} splat ({element})"
    type, value = operand.split(" ", 1)
    if value.startswith("0x"):
        return operand
    if value.startswith("f0x"):
        digits = value.removeprefix("f0x")
        return f"{type} bitcast (i{4 * len(digits)} {int(digits, 16)} to {type})"
    if re.fullmatch(r"-?\d\.\d+e[-+]\d+", value):
        return f"{type} 0x{struct.pack('>d', _round_decimal(value, type)).hex()}"
    return None
