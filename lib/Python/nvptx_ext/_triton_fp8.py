"""Gives Triton's casts of fp8e4nv to our emulation, on the targets where Triton refuses them.

Each becomes the inline asm of a GPU that has the instruction. Naming such a GPU to Triton would not
do: for sm_89 it rounds a float twice, and it keeps the first target's casts for the whole process.
"""

from __future__ import annotations

import re

from ._diagnostics import CompileError, Diagnostic

FP8 = "f8E4M3FN"


def _narrow(source: str, low: str, high: str) -> str:
    cvt = f"cvt.rn.satfinite.e4m3x2.{source}"
    return f".reg .b16 a, b; {cvt} a, {low}; {cvt} b, {high}; mov.b32 $0, {{a, b}};"


def _widen(result: str, low: str, high: str, word: str) -> str:
    cvt = f"cvt.rn.{result}.e4m3x2"
    return f".reg .b16 a, b; mov.b32 {{a, b}}, {word}; {cvt} {low}, a; {cvt} {high}, b;"


# By MLIR's names of the two types: the asm and the constraints for one word of four codes.
_ASM = {
    ("f32", FP8): (_narrow("f32", "$2, $1", "$4, $3"), "=r,r,r,r,r"),
    ("f16", FP8): (_narrow("f16x2", "$1", "$2"), "=r,r,r"),
    ("bf16", FP8): (_narrow("bf16x2", "$1", "$2"), "=r,r,r"),
    (FP8, "f16"): (_widen("f16x2", "$0", "$1", "$2"), "=r,=r,r"),
    (FP8, "bf16"): (_widen("bf16x2", "$0", "$1", "$2"), "=r,=r,r"),
    (FP8, "f32"): (
        ".reg .b32 low, high; .reg .b16 h0, h1, h2, h3; "
        + _widen("f16x2", "low", "high", "$4")
        + " mov.b32 {h0, h1}, low; mov.b32 {h2, h3}, high;"
        + "".join(f" cvt.f32.f16 ${i}, h{i};" for i in range(4)),
        "=r,=r,=r,=r,r",
    ),
}

_ELEMENT = r"(?:tensor<(?:\d+x)*)?(\w+)"
_CAST = re.compile(
    r"tt\.fp_to_fp (?P<operand>%[^\s,]+).*?(?:, rounding = (?P<rounding>\w+))?"
    r" : (?P<source>.+) -> (?P<result>.+?) (?=loc\()"
)


def _replace_cast(cast: re.Match[str]) -> str:
    source, result = (re.findall(_ELEMENT, cast[side])[0] for side in ("source", "result"))
    if FP8 not in (source, result):
        return cast[0]
    # Triton would abort the process on these, as it does for sm_90.
    if (source, result) not in _ASM or (result == FP8 and cast["rounding"] != "rtne"):
        message = (
            f"Triton has no such cast from {source} to {result}; "
            "cast fp8e4nv only to and from fp16, bf16 or fp32, with the default rounding"
        )
        raise CompileError([Diagnostic("error", message)])
    asm, constraints = _ASM[source, result]
    return (
        f'tt.elementwise_inline_asm "{{ {asm} }}" '
        f'{{constraints = "{constraints}", packed_element = 4 : i32, pure = true}} '
        f"{cast['operand']} : {cast['source']} -> {cast['result']} "
    )


def replace_casts(ttgir: str) -> str:
    """Takes and returns the text of a module of the TritonGPU dialect."""
    return _CAST.sub(_replace_cast, ttgir)
