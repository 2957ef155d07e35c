"""Hands our remainders to Triton's LLVM, as functions of inline asm that it inlines.

Our LLVM never reads Triton's IR, which is of another release.
"""

from __future__ import annotations

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_char_p
from dataclasses import replace
from typing import Any

from ._float_literals import respell_number
from ._inputs import create_target
from ._library import api, take_message

_IN_LIBDEVICE = {
    "__nv_fmodf": "float",
    "__nv_fmod": "double",
    "__nv_remainderf": "float",
    "__nv_remainder": "double",
}
# Linked before libdevice, this leaves a call that can still be recognised after inlining.
_STAND_IN = """
declare {type} @nvptx_ext.{name}({type}, {type}) memory(none) nounwind willreturn
define {type} @{name}({type} %x, {type} %y) alwaysinline {{
  %r = call {type} @nvptx_ext.{name}({type} %x, {type} %y)
  ret {type} %r
}}"""

_TYPE = r"(?P<type><\d+ x \w+>|\w+)"
# A NaN may have its payload in parentheses.
_SCALAR = r"[^\s,()]+(?:\(\w+\))?"
_OPERAND = rf"<[^>]*>|splat \(\w+ {_SCALAR}\)|{_SCALAR}"
_REMAINDERS = [
    re.compile(rf"= frem (?:[a-z]+ )*?{_TYPE} (?P<x>{_OPERAND}), (?P<y>{_OPERAND})"),
    re.compile(
        rf"= (?:tail )?call {_TYPE} @nvptx_ext\.(?P<name>\w+)"
        rf"\(\w+ (?P<x>{_OPERAND}), \w+ (?P<y>{_OPERAND})\)"
    ),
]
# From this many on, they share their loop for large quotients.
_MANY = 4


@contextmanager
def keep_library_remainders(ttgir: str, options: Any) -> Iterator[object]:  # noqa: ANN401
    """Yields options under which Triton does not inline libdevice's remainders."""
    called = {name: type for name, type in _IN_LIBDEVICE.items() if f'"{name}"' in ttgir}
    if not called:
        yield options
        return
    with tempfile.NamedTemporaryFile("w", suffix=".ll") as file:
        file.writelines(_STAND_IN.format(name=name, type=type) for name, type in called.items())
        file.flush()
        yield replace(options, extern_libs={"nvptx-ext": file.name, **dict(options.extern_libs)})


def _lower(ir: str, target: str) -> str:
    """Returns only definitions, with their attributes written out, so they can be appended."""
    result = c_char_p()
    api.NVPTXExtLowerText(create_target(target, None), ir.encode(), byref(result))
    lowered = take_message(result)
    groups: dict[str, str] = dict(re.findall(r"^attributes (#\d+) = \{ (.*) \}$", lowered, re.M))
    definitions = "\n".join(re.findall(r"^@[^\n]*|^define.*?^\}", lowered, re.M | re.S))
    return re.sub(r"#\d+", lambda group: groups[group[0]], definitions)


def replace_remainders(llir: str, target: str) -> str:
    # The index of each function, by its type and its one instruction.
    functions: dict[tuple[str, str], int] = {}
    count = 0

    def call_ours(match: re.Match[str]) -> str:
        nonlocal count
        type, name = match["type"], match.groupdict().get("name")
        count += int(type[1:].split()[0]) if type.startswith("<") else 1
        # A constant divisor has shorter code.
        y = respell_number(f"{type} {match['y']}") or f"{type} %y"
        if name:
            body = f"call {type} @{name}({type} %x, {y})"
        else:
            body = f"frem {type} %x,{y.removeprefix(type)}"
        index = functions.setdefault((type, body), len(functions))
        return (
            f"= call {type} @nvptx_ext_remainder{index}({type} {match['x']}, {type} {match['y']})"
        )

    for pattern in _REMAINDERS:
        llir = pattern.sub(call_ours, llir)
    if not functions:
        return llir
    attributes = 'alwaysinline "nvptx-ext-shared-loop"' if count >= _MANY else "alwaysinline"
    ours = ['target triple = "nvptx64-nvidia-cuda"']
    ours += [f"declare {type} @{name}({type}, {type})" for name, type in _IN_LIBDEVICE.items()]
    ours += [
        f"define internal {type} @nvptx_ext_remainder{index}({type} %x, {type} %y) {attributes}"
        f"{{ %r = {body} ret {type} %r }}"
        for (type, body), index in functions.items()
    ]
    return f"{llir}\n{_lower(' '.join(ours), target)}\n"
