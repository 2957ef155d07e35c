#!/usr/bin/env python3
"""Writes LLVM IR for the functions that conversion-check runs.

A name is FROM_to_TO_ROUNDING[_relu][_sat][_scaled][_vN], as
float_to_e4m3_rn_sat_v2, and in a pattern each part may list alternatives:
half_to_e4m3,e5m2_rn_,relu_sat. The rounding is none, rz, rn, rp, rm, rna or rs.
Scales or random bits are a second parameter. A vector of e2m1 is passed as the
integer that has its bits.
"""

import re
import sys

from patterns import ROUNDINGS, alternatives, join_module, make_parser

TYPES = {"tf32": "i32", "e2m1": "i4"} | dict.fromkeys(
    ["e4m3", "e5m2", "e2m3", "e3m2", "ue8m0", "s2f6"], "i8"
)


def expand(pattern: str) -> list[str]:
    return ["_".join(parts) for parts in alternatives(pattern)]


def cast(value: str, old: str, new: str) -> str:
    """To the same bits, or to a vector of bytes of another length."""
    lengths = [int(n) for n in re.findall(r"<(\d+) x i8>", old + new)]
    if old == new or len(lengths) < 2:
        return f"bitcast {old} {value} to {new}"
    mask = ", ".join(f"i32 {min(i, lengths[0])}" for i in range(lengths[1]))
    return f"shufflevector {old} {value}, {old} zeroinitializer, <{lengths[1]} x i32> <{mask}>"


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
    flags = [f"i8 {int('sat' in tags)}", f"i1 {int('relu' in tags)}"]
    operands, lines = (
        [f"{inner(source)} %in"],
        [f"%in = {cast('%x', outer(source), inner(source))}"],
    )
    if rounding == "rs":
        family, second = ".rs", ", i32 %y"
        operands.append("i32 %y")
    else:
        flags.insert(0, f"i8 {ROUNDINGS.index(rounding)}")
    if "scaled" in tags:
        family, second = ".scaled", f", {outer('ue8m0')} %y"
        lines.append(f"%scales = {cast('%y', outer('ue8m0'), inner('ue8m0'))}")
        operands.append(f"{inner('ue8m0')} %scales")

    callee = f"{inner(result)} @llvm.nvvm.cvt{family}.{source}.to.{result}.v{length}"
    lines += [
        f"%out = call {callee}({', '.join(operands + flags)})",
        f"%r = {cast('%out', inner(result), outer(result))}",
        f"ret {outer(result)} %r",
    ]
    types = ", ".join(operand.rsplit(" ", 1)[0] for operand in operands + flags)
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
