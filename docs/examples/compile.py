"""Compiles IR or bitcode through the C API. Usage: libNVPTXExtC.so TARGET FILE [PTX]"""

import ctypes
import sys
from ctypes import POINTER, byref, c_char_p, c_size_t, c_uint, c_void_p
from pathlib import Path


class Compiler:
    def __init__(self, library: str) -> None:
        self.api = api = ctypes.CDLL(library)
        text = POINTER(c_char_p)
        api.NVPTXExtCreateTarget.argtypes = [c_char_p, c_uint, text]
        api.NVPTXExtCreateTarget.restype = c_void_p
        api.NVPTXExtDisposeTarget.argtypes = [c_void_p]
        api.NVPTXExtCompile.argtypes = [c_void_p, c_char_p, c_size_t, c_char_p, c_uint, text, text]

    def take(self, message: c_char_p) -> str:
        text = (message.value or b"").decode()
        self.api.NVPTXExtDisposeMessage(message)
        return text

    def compile(self, ir: bytes, name: str, arch: str, version: int = 0) -> str:
        """Returns the PTX, or raises ValueError with all errors."""
        ptx, errors = c_char_p(), c_char_p()
        target = self.api.NVPTXExtCreateTarget(arch.encode(), version, byref(errors))
        if not target:
            raise ValueError(self.take(errors))
        failed = self.api.NVPTXExtCompile(
            target, ir, len(ir), name.encode(), 2, byref(ptx), byref(errors)
        )
        self.api.NVPTXExtDisposeTarget(target)
        diagnostics = self.take(errors)
        if failed:
            raise ValueError(diagnostics.rstrip())
        return self.take(ptx)


if __name__ == "__main__":
    library, arch, file, *version = sys.argv[1:]
    try:
        print(Compiler(library).compile(Path(file).read_bytes(), file, arch, *map(int, version)))
    except ValueError as error:
        sys.exit(str(error))
