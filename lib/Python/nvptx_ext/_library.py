"""The C API of nvptx-ext-c/NVPTXExt.h. ctypes releases the GIL during each call."""

from __future__ import annotations

import ctypes
import hashlib
import os
import weakref
from collections.abc import Callable, Sequence
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint, c_void_p
from functools import cache
from pathlib import Path

PATH = Path(__file__).with_name("libNVPTXExtPython.so")


@cache
def hash_package() -> str:
    """Our identity in the keys of others' caches."""
    digest = hashlib.sha256()
    for path in (PATH, *sorted(PATH.parent.glob("*.py"))):
        digest.update(path.read_bytes())
    return digest.hexdigest()


class DiagnosticFields(ctypes.Structure):
    _fields_ = [
        ("severity", c_int),
        ("file", c_char_p),
        ("line", c_uint),
        ("column", c_uint),
        ("function", c_char_p),
        ("message", c_char_p),
    ]


def _load() -> ctypes.CDLL:
    library = ctypes.CDLL(str(PATH))
    out_text = strings = POINTER(c_char_p)
    module = [c_void_p, c_char_p, c_size_t, c_char_p]
    signatures: dict[str, tuple[type | None, list[type]]] = {
        "DisposeMessage": (None, [c_char_p]),
        "CreateTarget": (c_void_p, [c_char_p, c_uint, out_text]),
        "SetEmulation": (None, [c_void_p, c_int]),
        "GetVersion": (c_char_p, []),
        "UseInPython": (None, [c_void_p, strings]),
        "DisposeTarget": (None, [c_void_p]),
        "CreateProgram": (c_void_p, []),
        "DisposeProgram": (None, [c_void_p]),
        "AddModule": (c_int, [*module]),
        "AddLibrary": (c_int, [*module]),
        "CompileProgram": (c_int, [c_void_p, c_void_p, c_size_t, strings]),
        "RetargetProgramWithOptions": (c_int, [c_void_p, c_void_p, c_size_t, strings]),
        "CancelProgram": (None, [c_void_p]),
        "LowerText": (None, [c_void_p, c_char_p, out_text]),
        "RunCommand": (c_int, [strings] * 3),
        "GetPTX": (c_char_p, [c_void_p]),
        "GetCubin": (c_void_p, [c_void_p, POINTER(c_size_t)]),
        "GetDiagnostic": (c_int, [c_void_p, c_size_t, POINTER(DiagnosticFields)]),
        "QueryConversion": (c_int, [c_void_p, *[c_int] * 6, out_text]),
        "QueryModule": (c_int, [c_void_p, c_char_p, c_size_t, out_text]),
    }
    for name, (result, parameters) in signatures.items():
        function = getattr(library, f"NVPTXExt{name}")
        function.restype, function.argtypes = result, parameters
    return library


api = _load()


class Handle:
    """An object of the C API, which lives as long as any thread refers to it."""

    def __init__(self, address: int, dispose: Callable[[int], None]) -> None:
        self._as_parameter_ = address
        # At exit, a daemon thread may still be using it.
        weakref.finalize(self, dispose, address).atexit = False


def to_array(strings: Sequence[str]) -> ctypes.Array[c_char_p]:
    """The array ends in a null."""
    return (c_char_p * (len(strings) + 1))(*map(os.fsencode, strings))


def decode(text: bytes) -> str:
    """A message may quote IR, whose names can hold any bytes."""
    return text.decode(errors="backslashreplace")


def take_message(message: c_char_p) -> str:
    text = decode(message.value or b"")
    api.NVPTXExtDisposeMessage(message)
    return text
