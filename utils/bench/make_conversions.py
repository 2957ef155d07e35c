#!/usr/bin/env python3
"""Writes LLVM IR for the functions that conversion-check runs.

A name is FROM_to_TO_ROUNDING[_TAG...][_vN], as float_to_e4m3_rn_sat_v2, and in a
pattern each part may list alternatives: half_to_e4m3,e5m2_rn_,relu_sat. The
rounding is none, rz, rn, rp, rm, rna or rs. Scales or random bits are a second
parameter. A vector of e2m1 is passed as the integer that has its bits.

  relu, sat    the flags, and so is pzo
  scaled       a scale for each element
  block        one scale for all
  ftz          the same, and a subnormal operand counts as zero
  nnan         no operand is a NaN
  clamped      the operand is first clamped to the range of the result
  interleaved  the two halves of each word of operands take turns
  scrambled    element i of the result comes from element 11 i + 3, modulo N
  late         that shuffle follows the conversion
"""

import re
import sys

from patterns import ROUNDINGS, alternatives, join_module, make_parser

TYPES = {"tf32": "i32", "e2m1": "i4"} | dict.fromkeys(
    ["e4m3", "e5m2", "e2m3", "e3m2", "ue8m0", "s2f6", "ue5m3"], "i8"
)

LARGEST = {"e4m3": 448.0, "e5m2": 57344.0, "e2m3": 7.5, "e3m2": 28.0, "e2m1": 6.0}


def expand(pattern: str) -> list[str]:
    return ["_".join(parts) for parts in alternatives(pattern)]


def cast(value: str, old: str, new: str) -> str:
    """To the same bits, or to a vector of bytes of another length."""
    lengths = [int(n) for n in re.findall(r"<(\d+) x i8>", old + new)]
    if old == new or len(lengths) < 2:
        return f"bitcast {old} {value} to {new}"
    mask = ", ".join(f"i32 {min(i, lengths[0])}" for i in range(lengths[1]))
    return f"shufflevector {old} {value}, {old} zeroinitializer, <{lengths[1]} x i32> <{mask}>"


def get_order(source: str, length: int, tags: list[str]) -> list[int]:
    """The mask of the shuffle that the tags ask for. Empty if there is none."""
    if "scrambled" in tags:
        return [(11 * i + 3) % length for i in range(length)]
    if "interleaved" not in tags:
        return []
    word = 8 if source == "e2m1" else 4
    return [i // word * word + i % word // 2 + i % 2 * word // 2 for i in range(length)]


def shuffle(value: str, ir_type: str, order: list[int]) -> str:
    mask = ", ".join(f"i32 {i}" for i in order)
    return f"shufflevector {ir_type} {value}, {ir_type} poison, <{len(order)} x i32> <{mask}>"


def bound(intrinsic: str, value: str, ir_type: str, limit: float) -> str:
    scalar = ir_type.split()[-1].rstrip(">")
    constant = limit if scalar == ir_type else f"splat ({scalar} {limit})"
    return f"call {ir_type} @llvm.{intrinsic}({ir_type} {value}, {ir_type} {constant})"


def define(name: str, pads_bytes: bool) -> list[str]:
    """The definition of one function, and the declaration that it needs."""
    source, _, result, rounding, *tags = name.split("_")
    length = next((int(tag[1:]) for tag in tags if tag.startswith("v")), 0)

    def inner(format_name: str) -> str:
        scalar = TYPES.get(format_name, format_name)
        return f"<{length} x {scalar}>" if length else scalar

    def outer(format_name: str) -> str:
        if length > 1 and pads_bytes and TYPES.get(format_name) == "i8":
            return f"<{max(4, 1 << (length - 1).bit_length())} x i8>"
        return f"i{4 * length}" if length and format_name == "e2m1" else inner(format_name)

    family, second = "", ""
    flags = [f"i8 {('sat' in tags) + 2 * ('pzo' in tags)}", f"i1 {int('relu' in tags)}"]
    is_number = "nnan" in tags and source not in TYPES
    order = get_order(source, length, tags)
    lines: list[str] = []

    def emit(instruction: str) -> str:
        lines.append(f"%v{len(lines)} = {instruction}")
        return f"%v{len(lines) - 1}"

    value = "%x"
    if outer(source) != inner(source):
        value = emit(cast(value, outer(source), inner(source)))
    if order and "late" not in tags:
        value = emit(shuffle(value, inner(source), order))
    if "clamped" in tags:
        value = emit(bound("maximum", value, inner(source), -LARGEST[result]))
        value = emit(bound("minimum", value, inner(source), LARGEST[result]))
    operands = [f"{inner(source)} {'nofpclass(nan) ' * is_number}{value}"]
    if rounding == "rs":
        family, second = ".rs", ", i32 %y"
        operands.append("i32 %y")
    else:
        flags.insert(0, f"i8 {ROUNDINGS.index(rounding)}")
    if "scaled" in tags:
        family, second = ".scaled", f", {outer('ue8m0')} %y"
        operands.append(f"{inner('ue8m0')} {emit(cast('%y', outer('ue8m0'), inner('ue8m0')))}")
    if "block" in tags or "ftz" in tags:
        family, second = ".scaled" + ".ftz" * ("ftz" in tags), ", i8 %y"
        operands.append("i8 %y")

    # A call can say nnan only if it gives floating-point numbers.
    call = "call nnan" if "nnan" in tags and result not in TYPES else "call"

    suffix = f"v{length}{'.block' * ('block' in tags)}"
    callee = f"{inner(result)} @llvm.nvvm.cvt{family}.{source}.to.{result}.{suffix}"
    value = emit(f"{call} {callee}({', '.join(operands + flags)})")
    if order and "late" in tags:
        value = emit(shuffle(value, inner(result), order))
    value = emit(cast(value, inner(result), outer(result)))
    lines.append(f"ret {outer(result)} {value}")
    types = ", ".join(operand.rsplit(" ", 1)[0] for operand in operands + flags)
    types = types.replace(" nofpclass(nan)", "")
    head = f"define {outer(result)} @{name}({outer(source)} %x{second}) {{"
    return [f"declare {callee}({types})", "\n  ".join([head, *lines]) + "\n}"]


def make_module(names: list[str], pads_bytes: bool = False) -> str:
    return join_module(define(name, pads_bytes) for name in names)


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("patterns", nargs="*", metavar="PATTERN", help="by default, from the input")
    parser.add_argument("--append", default="", help="more parts for each pattern, as v2,v3")
    parser.add_argument(
        "--pad-bytes", action="store_true", help="for LLVM 19, which spreads short vectors out"
    )
    args = parser.parse_args()
    patterns = args.patterns or sys.stdin.read().split()
    names = [name for pattern in patterns for name in expand(f"{pattern}_{args.append}")]
    print(make_module(names, args.pad_bytes), end="")


if __name__ == "__main__":
    main()
