"""From IR to PTX or to a cubin, and from PTX to PTX."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from ctypes import byref, c_size_t, string_at
from functools import partial
from itertools import count
from threading import Thread
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Union, get_args, overload

from ._diagnostics import CompileError, CompileWarning, Diagnostic, Severity
from ._inputs import Module, PTXVersion, create_target, read_module
from ._library import DiagnosticFields, Handle, api, decode, to_array

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack
else:

    class Unpack:
        """Lets typing.get_type_hints read our hints without typing_extensions."""

        def __class_getitem__(cls, _: object) -> object:
            return Any


PTXOrCubin = Union[str, bytes]
OptionalPath = Union[str, os.PathLike[str], None]


class _SharedOptions(TypedDict, total=False):
    name: str
    ptx: PTXVersion
    ptxas: OptionalPath
    ptxas_options: Sequence[str]


class RetargetOptions(_SharedOptions, total=False):
    """The keywords of `retarget`. nvptx-ext/Compile.h says what each does."""

    skip_unsupported: bool
    sum_in_place: bool
    whole_program: bool


class Options(_SharedOptions, total=False):
    """The keywords of `compile`. nvptx-ext/Compile.h says what each does."""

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
    keep_libcalls: bool
    upgrade_conversions: bool
    libdevice: OptionalPath


_SWITCHES = {
    "fma": "-fma",
    "ftz": "-ftz",
    "prec_div": "-prec-div",
    "prec_sqrt": "-prec-sqrt",
    "fast_math": "-use-fast-math",
    "line_tables": "-generate-line-info",
    "short_pointers": "-short-ptr",
    "keep_libcalls": "-keep-libcalls",
    "upgrade_conversions": "-upgrade-conversions",
}
_FLAGS = {
    "skip_unsupported": "-skip-unsupported",
    "sum_in_place": "-sum-in-place",
    "whole_program": "-whole-program",
}
_VALUES = {"opt": "-opt", "libdevice": "-libdevice", "ptxas": "-ptxas"}
_PATHS = {"libdevice": 'a path, "auto" or "none"', "ptxas": "a path"}


def _to_strings(options: _SharedOptions, function: str, keywords: type) -> Iterator[str]:
    for keyword, value in options.items():
        if keyword not in keywords.__annotations__:
            raise TypeError(f"{function}() got an unexpected keyword argument {keyword!r}")
        if keyword in ("modules", "libraries", "ptxas_options") and isinstance(value, (str, bytes)):
            raise TypeError(f"{keyword} takes a list; write {keyword}=[...]")
        if keyword in _PATHS and not (value is None or isinstance(value, (str, os.PathLike))):
            raise TypeError(f"{keyword} takes {_PATHS[keyword]}, not {value!r}")
        if keyword in _SWITCHES and value is not None:
            yield f"{_SWITCHES[keyword]}={int(bool(value))}"
        elif keyword in _FLAGS and value:
            yield _FLAGS[keyword]
        elif keyword in _VALUES and value is not None:
            text = os.fspath(value) if isinstance(value, os.PathLike) else value
            yield f"{_VALUES[keyword]}={text}"
    for argument in options.get("ptxas_options", ()):
        yield f"-Xptxas={argument}"


def _create_program(ir: Module, options: Options) -> Handle:
    program = Handle(api.NVPTXExtCreateProgram(), api.NVPTXExtDisposeProgram)

    def add(function: str, module: Module, name: str) -> None:
        contents, label = read_module(module, name)
        getattr(api, function)(program, contents, len(contents), label)

    add("NVPTXExtAddModule", ir, options.get("name", "<ir>"))
    for index, module in enumerate(options.get("modules", ())):
        add("NVPTXExtAddModule", module, f"modules[{index}]")
    for index, module in enumerate(options.get("libraries", ())):
        add("NVPTXExtAddLibrary", module, f"libraries[{index}]")
    return program


def _get_diagnostics(program: Handle) -> Iterator[Diagnostic]:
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


def _report(program: Handle, has_failed: int) -> None:
    if has_failed:
        raise CompileError(_get_diagnostics(program))
    for diagnostic in _get_diagnostics(program):
        warnings.warn(str(diagnostic), CompileWarning, stacklevel=3)


def _call_interruptibly(call: Callable[[], int], program: Handle) -> int:
    """Python runs signal handlers only between calls, so another thread makes this one."""
    results = []
    thread = Thread(target=lambda: results.append(call()))
    try:
        thread.start()
        thread.join()
    except BaseException:
        api.NVPTXExtCancelProgram(program)
        raise
    return results[0]


def _get_result(program: Handle, cubin: bool) -> PTXOrCubin:
    if not cubin:
        return decode(api.NVPTXExtGetPTX(program))
    size = c_size_t()
    return string_at(api.NVPTXExtGetCubin(program, byref(size)), size.value)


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
) -> PTXOrCubin:
    """Returns PTX for a target such as "sm_80", or with `cubin` what ptxas makes of it.

    Raises CompileError. Threads may compile at once, and do so without the GIL.
    """
    strings = [*_to_strings(options, "compile", Options), f"-cubin={int(cubin)}"]
    program = _create_program(ir, options)
    handle = create_target(target, options.get("ptx"), options.get("emulate", False))
    call = partial(api.NVPTXExtCompileProgram, program, handle, len(strings), to_array(strings))
    _report(program, _call_interruptibly(call, program) if cubin else call())
    return _get_result(program, cubin)


@overload
def retarget(
    text: Module, target: str, *, cubin: Literal[False] = False, **options: Unpack[RetargetOptions]
) -> str: ...
@overload
def retarget(
    text: Module, target: str, *, cubin: Literal[True], **options: Unpack[RetargetOptions]
) -> bytes: ...
def retarget(
    text: Module, target: str, *, cubin: bool = False, **options: Unpack[RetargetOptions]
) -> PTXOrCubin:
    """Rewrites PTX for a newer GPU as PTX for `target`. With `cubin`, has ptxas assemble that.

    Raises CompileError. `ptx` is the version to write. With `skip_unsupported`, a kernel that
    cannot be retargeted traps, and gets a CompileWarning.
    """
    strings = [*_to_strings(options, "retarget", RetargetOptions), f"-cubin={int(cubin)}"]
    if (version := options.get("ptx")) is not None:
        strings.append(f"-ptx={version}")
    program = _create_program(text, {"name": options.get("name", "<ptx>")})
    handle = create_target(target, version)
    call = partial(
        api.NVPTXExtRetargetProgramWithOptions, program, handle, len(strings), to_array(strings)
    )
    _report(program, _call_interruptibly(call, program) if cubin else call())
    return _get_result(program, cubin)
