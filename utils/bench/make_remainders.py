#!/usr/bin/env python3
"""Writes LLVM IR for the functions that remainder-check runs.

A pattern is a name as Remainder.h describes it, where each part may list
alternatives: fmod_rz,rn_f32_,ftz stands for four functions. The tag by:0.1 is
short for byHEX. The label says how the remainder is written:

  frem       the instruction          fmod       llvm.nvvm.fmod
  strict     constrained.frem         libdevice  __nv_fmod or __nv_remainder
"""

import math
import struct
from dataclasses import dataclass

from patterns import ROUNDINGS, alternatives, join_module, make_parser

NEGATIVE = {"ninf", "nnorm", "nsub", "nzero"}
# The classes of value that a tag rules out, for each parameter.
PROMISES = {"x": {"xpos": NEGATIVE}, "y": {"ypos": NEGATIVE, "yfinite": {"ninf", "pinf"}}}
# LLVM writes the mode of results first, and then that of operands.
DENORMAL_MODES = {
    "ftz": "preserve-sign",
    "ftzin": "ieee,preserve-sign",
    "ftzout": "preserve-sign,ieee",
    "pzin": "positive-zero",
}


@dataclass(frozen=True)
class Type:
    ir: str
    bits: int
    struct_code: str

    def encode(self, value: float) -> str:
        """The bits of a value in hex; a bfloat is a float cut short."""
        try:
            packed = struct.pack(">" + self.struct_code, value)
        except OverflowError:
            return self.encode(math.copysign(math.inf, value))
        return packed.hex()[: self.bits // 4].upper()


TYPES = {
    "f16": Type("half", 16, "e"),
    "bf16": Type("bfloat", 16, "f"),
    "f32": Type("float", 32, "f"),
    "f64": Type("double", 64, "d"),
}


def expand(pattern: str) -> list[str]:
    names = []
    for parts in alternatives(pattern):
        tags = []
        for tag in parts[3:]:
            if tag.startswith("by:"):
                value = float.fromhex(tag[3:]) if "0x" in tag else float(tag[3:])
                tag = "by" + TYPES[parts[2]].encode(value)
            tags.append(tag)
        names.append("_".join([*parts[:3], *tags]))
    return names


def define(name: str) -> list[str]:
    """The definition of one function, and the declaration that it needs."""
    label, rounding, type_name, *tags = name.split("_")
    scalar = TYPES[type_name]
    length = next((tag[1:] for tag in tags if tag.startswith("v")), "")
    t = f"<{length} x {scalar.ir}>" if length else scalar.ir
    suffix = f"v{length}{type_name}" if length else type_name

    y = "%y"
    if bits := next((tag[2:] for tag in tags if tag.startswith("by")), ""):
        y = f"bitcast (i{scalar.bits} u0x{bits} to {scalar.ir})"
        y = f"splat ({scalar.ir} {y})" if length else y
    parameters = []
    for parameter, promises in PROMISES.items():
        never = " ".join(sorted({c for tag in tags for c in promises.get(tag, ())}))
        parameters.append(f"{t} {f'nofpclass({never}) ' if never else ''}%{parameter}")
    attributes = "".join(
        f'"denormal-fp-math-f32"="{DENORMAL_MODES[tag]}" ' for tag in tags if tag in DENORMAL_MODES
    )

    callee, extra = "", []
    if label == "fmod":
        callee, extra = f"llvm.nvvm.fmod.{suffix}", [("i8", str(ROUNDINGS.index(rounding)))]
    elif label == "strict":
        callee = f"llvm.experimental.constrained.frem.{suffix}"
        extra = [("metadata", '!"round.dynamic"'), ("metadata", '!"fpexcept.strict"')]
        attributes += "strictfp "
    elif label == "libdevice":
        callee = {"rz": "__nv_fmod", "rn": "__nv_remainder"}[rounding]
        callee += {"f32": "f", "f64": ""}[type_name]
    elif label != "frem":
        raise ValueError(f"{name} has an unknown label")

    arguments = [(t, "%x"), (t, y), *extra]
    value = f"frem {t} %x, {y}"
    pieces = []
    if callee:
        value = f"call {t} @{callee}({', '.join(map(' '.join, arguments))})"
        value += " strictfp" if label == "strict" else ""
        pieces.append(f"declare {t} @{callee}({', '.join(a[0] for a in arguments)})")
    header = f"define {t} @{name}({', '.join(parameters)}) {attributes}"
    return [*pieces, f"{header}{{\n  %r = {value}\n  ret {t} %r\n}}"]


def make_module(names: list[str]) -> str:
    return join_module(map(define, names))


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("patterns", nargs="+", metavar="PATTERN")
    patterns = parser.parse_args().patterns
    print(make_module([name for p in patterns for name in expand(p)]), end="")


if __name__ == "__main__":
    main()
