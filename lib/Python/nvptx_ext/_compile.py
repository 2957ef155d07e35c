"""From IR to PTX or to a cubin."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterator, Sequence
from ctypes import byref, c_char_p, c_size_t, string_at
from itertools import count
from typing import TYPE_CHECKING, Literal, TypedDict, get_args, overload

from ._diagnostics import CompileError, CompileWarning, Diagnostic, Severity
from ._inputs import Module, PTXVersion, open_target, read_module
from ._library import DiagnosticFields, api, decode

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Options(TypedDict, total=False):
    """The keywords of `compile`. nvptx-ext/Compile.h says what each does."""

    name: str
    ptx: PTXVersion
    emulate: bool
    modules: Sequence[Module]
    libraries: Sequence[Module]
    opt: int
    fma: bool
    ftz: bool
    prec_div: bool
    prec_sqrt: bool
    fast_math: bool
    line_tables: bool
    short_pointers: bool
    libdevice: str | os.PathLike[str] | None
    ptxas: str | os.PathLike[str] | None
    ptxas_options: Sequence[str]


_SWITCHES = {
    "fma": "-fma",
    "ftz": "-ftz",
    "prec_div": "-prec-div",
    "prec_sqrt": "-prec-sqrt",
    "fast_math": "-use-fast-math",
    "line_tables": "-generate-line-info",
    "short_pointers": "-short-ptr",
}
_VALUES = {"opt": "-opt", "libdevice": "-libdevice", "ptxas": "-ptxas"}


def _to_strings(options: Options) -> Iterator[str]:
    for keyword, value in options.items():
        if keyword not in Options.__annotations__:
            raise TypeError(f"compile() got an unexpected keyword argument {keyword!r}")
        if keyword in ("modules", "libraries", "ptxas_options") and isinstance(value, (str, bytes)):
            raise TypeError(f"{keyword} takes a list; write {keyword}=[...]")
        if keyword in _SWITCHES:
            yield f"{_SWITCHES[keyword]}={int(bool(value))}"
        elif keyword in _VALUES and value is not None:
            text = os.fspath(value) if isinstance(value, os.PathLike) else value
            yield f"{_VALUES[keyword]}={text}"
    for argument in options.get("ptxas_options", ()):
        yield f"-Xptxas={argument}"


def _add_modules(program: int, ir: Module, options: Options) -> None:
    def add(function: str, module: Module, name: str) -> None:
        contents, label = read_module(module, name)
        getattr(api, function)(program, contents, len(contents), label)

    add("NVPTXExtAddModule", ir, options.get("name", "<ir>"))
    for index, module in enumerate(options.get("modules", ())):
        add("NVPTXExtAddModule", module, f"modules[{index}]")
    for index, module in enumerate(options.get("libraries", ())):
        add("NVPTXExtAddLibrary", module, f"libraries[{index}]")


def _get_diagnostics(program: int) -> Iterator[Diagnostic]:
    entry = DiagnosticFields()
    for index in count():
        if api.NVPTXExtGetDiagnostic(program, index, byref(entry)):
            return
        yield Diagnostic(
            get_args(Severity)[entry.severity],
            decode(entry.message),
            decode(entry.file),
            entry.line,
            entry.column,
            decode(entry.function),
        )


@overload
def compile(
    ir: Module, target: str, *, cubin: Literal[False] = False, **options: Unpack[Options]
) -> str: ...
@overload
def compile(
    ir: Module, target: str, *, cubin: Literal[True], **options: Unpack[Options]
) -> bytes: ...
def compile(
    ir: Module, target: str, *, cubin: bool = False, **options: Unpack[Options]
) -> str | bytes:
    """Returns PTX for a target such as "sm_80", or with `cubin` what ptxas makes of it.

    Raises CompileError. Threads may compile at once, and do so without the GIL.
    """
    strings = [os.fsencode(text) for text in [*_to_strings(options), f"-cubin={int(cubin)}"]]
    program = api.NVPTXExtCreateProgram()
    try:
        _add_modules(program, ir, options)
        with open_target(target, options.get("ptx"), options.get("emulate", False)) as handle:
            array = (c_char_p * len(strings))(*strings)
            if api.NVPTXExtCompileProgram(program, handle, len(strings), array):
                raise CompileError(_get_diagnostics(program))
        for diagnostic in _get_diagnostics(program):
            warnings.warn(str(diagnostic), CompileWarning, stacklevel=2)
        if not cubin:
            return decode(api.NVPTXExtGetPTX(program))
        size = c_size_t()
        return string_at(api.NVPTXExtGetCubin(program, byref(size)), size.value)
    finally:
        api.NVPTXExtDisposeProgram(program)
