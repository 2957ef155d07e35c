"""What Numba-CUDA calls of cuda.bindings.nvvm, for a library of our choice.

That module finds NVIDIA's library by itself, and keeps it for the whole process.
"""

from __future__ import annotations

from collections.abc import Sequence
from ctypes import CDLL, byref, c_char, c_int, c_size_t, c_void_p
from functools import partial

from ._library import to_array


class Binding:
    def __init__(self, library: CDLL) -> None:
        self._library = library
        self.version = partial(self._get_numbers, "Version", 2)
        self.ir_version = partial(self._get_numbers, "IRVersion", 4)
        self.add_module_to_program = partial(self._add, "AddModuleToProgram")
        self.lazy_add_module_to_program = partial(self._add, "LazyAddModuleToProgram")
        self.verify_program = partial(self._build, "VerifyProgram")
        self.compile_program = partial(self._build, "CompileProgram")
        self.get_compiled_result_size = partial(self._get_size, "GetCompiledResultSize")
        self.get_program_log_size = partial(self._get_size, "GetProgramLogSize")
        self.get_compiled_result = partial(self._fill, "GetCompiledResult")
        self.get_program_log = partial(self._fill, "GetProgramLog")

    def _call(self, name: str, *arguments: object) -> int:
        status: int = getattr(self._library, f"nvvm{name}")(*arguments)
        return status

    def create_program(self) -> c_void_p:
        program = c_void_p()
        self._call("CreateProgram", byref(program))
        return program

    def destroy_program(self, program: c_void_p) -> None:
        self._call("DestroyProgram", byref(program))

    def _get_numbers(self, name: str, count: int) -> tuple[int, ...]:
        numbers = [c_int() for _ in range(count)]
        self._call(name, *map(byref, numbers))
        return tuple(number.value for number in numbers)

    def _add(self, name: str, program: c_void_p, module: bytes, size: int, label: str) -> None:
        self._call(name, program, module, c_size_t(size), label.encode() or None)

    def _build(self, name: str, program: c_void_p, count: int, options: Sequence[str]) -> None:
        from numba.cuda.cudadrv.error import NvvmError

        if self._call(name, program, count, to_array(options)):
            log = bytearray(self.get_program_log_size(program))
            self.get_program_log(program, log)
            raise NvvmError(log.rstrip(b"\0").decode(errors="backslashreplace"))

    def _get_size(self, name: str, program: c_void_p) -> int:
        size = c_size_t()
        self._call(name, program, byref(size))
        return size.value

    def _fill(self, name: str, program: c_void_p, buffer: bytearray) -> None:
        self._call(name, program, (c_char * len(buffer)).from_buffer(buffer))
