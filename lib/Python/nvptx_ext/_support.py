"""What a target can do."""

from __future__ import annotations

import re
from ctypes import byref, c_char_p
from dataclasses import dataclass
from typing import Literal, get_args

from ._inputs import Module, PTXVersion, create_target, read_module
from ._library import api, take_message

# The position of each name is its value in the C API, which never changes.
Format = Literal[
    "double",
    "float",
    "half",
    "bfloat",
    "tf32",
    "e4m3",
    "e5m2",
    "e2m3",
    "e3m2",
    "e2m1",
    "ue8m0",
    "s2f6",
    "ue5m3",
]
Rounding = Literal["none", "rz", "rn", "rp", "rm", "rna"]
Kind = Literal["plain", "scaled", "stochastic"]
Level = Literal["native", "emulated", "unsupported"]


@dataclass(frozen=True)
class Support:
    """What is "emulated" compiles with emulate=True. The reason is the error without that."""

    level: Level
    reason: str


def _to_value(name: str, literal: object) -> int:
    names = get_args(literal)
    if name.lower() not in names:
        raise ValueError(f"{name!r} is none of {', '.join(names)}")
    return names.index(name.lower())


def _name_keywords(reason: str) -> str:
    """Puts the keywords of `query_conversion` in the place of the intrinsics' flags."""
    rounding = r"(?:rounding (?:ROUND_)?|ROUND_)(R[A-Z]+|NONE)\b"
    reason = re.sub(rounding, lambda m: f'rounding="{m[1].lower()}"', reason)
    return re.sub(
        r"(?:saturation )?\b(SATFINITE|NONE)\b", lambda m: f"saturate={m[1] != 'NONE'}", reason
    )


def query_conversion(
    source: Format,
    result: Format,
    target: str,
    *,
    rounding: Rounding = "rn",
    saturate: bool = False,
    relu: bool = False,
    kind: Kind = "plain",
    ptx: PTXVersion = None,
) -> Support:
    """How the target does one of the intrinsics llvm.nvvm.cvt.*."""
    values = map(_to_value, [kind, source, result, rounding], [Kind, Format, Format, Rounding])
    reason = c_char_p()
    level = api.NVPTXExtQueryConversion(
        create_target(target, ptx), *values, bool(saturate), bool(relu), byref(reason)
    )
    return Support(get_args(Level)[level], _name_keywords(take_message(reason)))


def query_module(ir: Module, target: str, *, ptx: PTXVersion = None) -> Support:
    """Whether the module compiles as it is, only with emulate=True, or not at all."""
    contents, _ = read_module(ir, "")
    reason = c_char_p()
    level = api.NVPTXExtQueryModule(
        create_target(target, ptx), contents, len(contents), byref(reason)
    )
    return Support(get_args(Level)[level], take_message(reason))
