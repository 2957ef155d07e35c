"""From Python's values to targets and modules of the C API."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_char_p
from pathlib import Path
from typing import Union

from ._diagnostics import CompileError, Diagnostic
from ._library import api, take_message

# IR as text, text or bitcode as bytes, or the path of a file with either.
Module = Union[str, bytes, bytearray, memoryview, "os.PathLike[str]"]
# 78, "7.8" and "78" are PTX 7.8. None is the lowest version that the target allows.
PTXVersion = Union[int, str, None]


def read_module(module: Module, name: str) -> tuple[bytes, bytes]:
    """Returns the contents, and the name for messages, which for a file is its path."""
    if isinstance(module, os.PathLike):
        return Path(module).read_bytes(), os.fsencode(module)
    if isinstance(module, str) and os.path.isfile(module):
        raise TypeError(f"a str is taken for IR; to read the file, pass pathlib.Path({module!r})")
    contents = module.encode() if isinstance(module, str) else memoryview(module).tobytes()
    return contents, os.fsencode(name)


def _to_number(ptx: PTXVersion) -> int:
    if ptx is None:
        return 0
    if not re.fullmatch(r"\d{1,2}\.?\d|\d", str(ptx)):
        raise CompileError([Diagnostic("error", f"{ptx!r} is no PTX version; write it as 78")])
    return int(str(ptx).replace(".", ""))


@contextmanager
def open_target(name: str, ptx: PTXVersion, emulate: bool = False) -> Iterator[int]:
    error = c_char_p()
    target = api.NVPTXExtCreateTarget(os.fsencode(name), _to_number(ptx), byref(error))
    if not target:
        raise CompileError([Diagnostic("error", take_message(error))])
    try:
        api.NVPTXExtSetEmulation(target, bool(emulate))
        yield target
    finally:
        api.NVPTXExtDisposeTarget(target)
