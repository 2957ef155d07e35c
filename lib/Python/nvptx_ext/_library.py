"""The C API of nvptx-ext-c/NVPTXExt.h. ctypes releases the GIL during each call."""

from __future__ import annotations

import ctypes
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_uint, c_void_p
from pathlib import Path

PATH = Path(__file__).with_name("libNVPTXExtPython.so")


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
    out_text, module = POINTER(c_char_p), [c_void_p, c_char_p, c_size_t, c_char_p]
    signatures: dict[str, tuple[type | None, list[type]]] = {
        "DisposeMessage": (None, [c_char_p]),
        "CreateTarget": (c_void_p, [c_char_p, c_uint, out_text]),
        "SetEmulation": (None, [c_void_p, c_int]),
        "DisposeTarget": (None, [c_void_p]),
        "CreateProgram": (c_void_p, []),
        "DisposeProgram": (None, [c_void_p]),
        "AddModule": (c_int, [*module]),
        "AddLibrary": (c_int, [*module]),
        "CompileProgram": (c_int, [c_void_p, c_void_p, c_size_t, out_text]),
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


def decode(text: bytes) -> str:
    """A message may quote IR, whose names can hold any bytes."""
    return text.decode(errors="backslashreplace")


def take_message(message: c_char_p) -> str:
    text = decode(message.value or b"")
    api.NVPTXExtDisposeMessage(message)
    return text
