"""Casts of fp8 with the bits of sm_90, as inline asm that we then retarget.

Triton's own casts for older GPUs mishandle NaNs, ties and overflows, or round twice. They are
replaced only after Triton has optimized the kernel, so it still folds those of constants.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

import triton

# The first GPU with fp8.
NATIVE = 89
E4M3 = "f8E4M3FN"
# By their names in MLIR: those in PTX, and the bits of an element.
_FP8 = {E4M3: ("e4m3", 8), "f8E5M2": ("e5m2", 8)}
_TYPES = {**_FP8, **{name: (name, int(name[-2:])) for name in ("f16", "bf16", "f32", "f64")}}
# An asm converts this many elements, unless the tensor has fewer.
_COUNT = 4

_CAST = re.compile(
    r"tt\.fp_to_fp (?P<operand>%[^\s,]+)(?: \{[^}]*\})?(?:, rounding = (?P<rounding>\w+))?"
    r"(?: \{[^}]*\})? : (?P<source>.*?) -> (?P<result>.*?)(?= loc\(|$)",
    re.MULTILINE,
)


def _get_element(mlir_type: str) -> str:
    return re.sub(r"^tensor<(\d+x)*", "", mlir_type).split(",")[0].rstrip(">")


def _needs_replacing(cast: re.Match[str], capability: int) -> bool:
    source, result = _get_element(cast["source"]), _get_element(cast["result"])
    if not {source, result} <= _TYPES.keys() or {source, result}.isdisjoint(_FP8):
        return False
    # Triton truncates to e5m2 in the same way for every GPU.
    if cast["rounding"] == "rtz" and result != E4M3 and source in ("f16", "f32"):
        return False
    if capability >= NATIVE:
        # Before 3.9, Triton goes by way of fp16 for sm_89, and so rounds twice.
        is_before_3_9 = int(triton.__version__.split(".")[1]) < 9
        return capability == NATIVE and source == "f32" and is_before_3_9
    # That cast differs only in the payload of a NaN, which a product drops.
    return (source, result) != ("f8E5M2", "f16") or "dot_op" not in cast["result"]


def _widen(source: str, result: str, codes: str, outputs: list[str]) -> str:
    if result in ("f16", "bf16"):
        return f"cvt.rn.{result}x2.{source}x2 {outputs[0]}, {codes};"
    return (
        f"cvt.rn.f16x2.{source}x2 x0, {codes}; mov.b32 {{h0, h1}}, x0; "
        f"cvt.{result}.f16 {outputs[0]}, h0; cvt.{result}.f16 {outputs[1]}, h1;"
    )


def _narrow(source: str, result: str, rounding: str, inputs: list[str], codes: str) -> str:
    cvt = f"cvt.{rounding}.satfinite.{result}x2"
    if source in ("f16", "bf16"):
        return f"{cvt}.{source}x2 {codes}, {inputs[0]};"
    if source == "f32":
        return f"{cvt}.f32 {codes}, {inputs[1]}, {inputs[0]};"
    # Round to odd first, which prevents double rounding.
    odd = (
        f"cvt.rz.f32.f64 x{i}, {each}; cvt.f64.f32 back, x{i}; "
        f"setp.neu.f64 inexact, back, {each}; @inexact or.b32 x{i}, x{i}, 1; "
        for i, each in enumerate(inputs)
    )
    return f"{''.join(odd)}{cvt}.f32 {codes}, x1, x0;"


def _convert_four(cast: re.Match[str], inputs: list[str], outputs: list[str]) -> Iterator[str]:
    source, source_bits = _TYPES[_get_element(cast["source"])]
    result, result_bits = _TYPES[_get_element(cast["result"])]
    rounding = "rz" if cast["rounding"] == "rtz" else "rn"
    yield ".reg .b16 c<2>, h<2>; .reg .b32 x<2>; .reg .b64 back; .reg .pred inexact;"
    if source_bits == 8:
        yield f"mov.b32 {{c0, c1}}, {inputs[0]};"
    for pair, codes in enumerate(("c0", "c1")):
        ins, outs = (each[pair * len(each) // 2 :][: len(each) // 2] for each in (inputs, outputs))
        if source_bits == result_bits:
            yield _widen(source, "f16", codes, ["x0"])
            yield _narrow("f16", result, rounding, ["x0"], codes)
        elif source_bits == 8:
            yield _widen(source, result, codes, outs)
        else:
            yield _narrow(source, result, rounding, ins, codes)
    if result_bits == 8:
        yield f"mov.b32 {outputs[0]}, {{c0, c1}};"


def _list_constraints(prefix: str, bits: int, count: int) -> list[str]:
    letter = "l" if bits == 64 else "r" if bits * count >= 32 else "h"
    return [prefix + letter] * max(count * min(bits, 32) // 32, 1)


def _build_asm(cast: re.Match[str]) -> str:
    source_bits, result_bits = (
        _TYPES[_get_element(cast[side])][1] for side in ("source", "result")
    )
    # Elements below 32 bits share a register.
    num_inputs, num_outputs = (_COUNT * min(bits, 32) // 32 for bits in (source_bits, result_bits))
    if math.prod(map(int, re.findall(r"(\d+)x", cast["source"].split(",")[0]))) >= _COUNT:
        count = _COUNT
        operands = [f"${index}" for index in range(num_outputs + num_inputs)]
        lines = list(_convert_four(cast, operands[num_outputs:], operands[:num_outputs]))
    else:
        # The one element stands for all four, and the other results are dropped.
        count, wide_in, wide_out = 1, max(source_bits, 32), max(result_bits, 32)
        lines = [
            f".reg .b{wide_in} one; .reg .b{wide_out} out<4>;",
            f"cvt.u{wide_in}.u{max(source_bits, 16)} one, $1;",
            *_convert_four(cast, ["one"] * num_inputs, [f"out{i}" for i in range(num_outputs)]),
            f"cvt.u{max(result_bits, 16)}.u{wide_out} $0, out0;",
        ]
    constraints = ",".join(
        [*_list_constraints("=", result_bits, count), *_list_constraints("", source_bits, count)]
    )
    return (
        f'tt.elementwise_inline_asm "{{ {" ".join(lines)} }}" '
        f'{{constraints = "{constraints}", packed_element = {count} : i32, pure = true}} '
        f"{cast['operand']} : {cast['source']} -> {cast['result']}"
    )


def replace_casts(ttgir: str, capability: int) -> str:
    return _CAST.sub(
        lambda cast: _build_asm(cast) if _needs_replacing(cast, capability) else cast[0], ttgir
    )
