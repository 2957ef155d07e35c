"""Has Numba-CUDA compile through our libNVVM. Importing this does not import Numba."""

import ctypes
import gc
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from ._nvvm_binding import Binding
from ._patches import patch

LIBRARY = Path(__file__).with_name("nvvm") / "libnvvm.so"

# Closing it undoes what enable() has done.
_patches = ExitStack()


def _forget_library() -> None:
    from numba.cuda.cudadrv import nvvm

    # A program that is left over must be destroyed by the library that made it.
    gc.collect()
    nvvm.NVVM._NVVM__INSTANCE = None


def enable() -> None:
    """Holds for this process. Call it before the first launch: a kernel keeps the code it has."""
    from numba.cuda.codegen import CUDACodeLibrary
    from numba.cuda.cudadrv import nvvm

    uses_bindings = hasattr(nvvm, "_nvvm")
    if not (uses_bindings or hasattr(nvvm, "open_cudalib")) or not hasattr(
        nvvm.NVVM, "_NVVM__INSTANCE"
    ):
        raise RuntimeError("nvptx_ext cannot serve this Numba-CUDA; install one from 0.5 to 0.30")
    disable()
    library = ctypes.CDLL(str(LIBRARY))
    if uses_bindings:
        patch(_patches, nvvm, "_nvvm", Binding(library))
    else:
        patch(_patches, nvvm, "open_cudalib", lambda _: library)

    get_cubin = CUDACodeLibrary.get_cubin

    def link_ptx(self: Any, *arguments: object, **keywords: object) -> object:  # noqa: ANN401
        """Numba asks for LTO by default, but only NVIDIA's library can write its format."""
        self._lto = False
        return get_cubin(self, *arguments, **keywords)

    patch(_patches, CUDACodeLibrary, "get_cubin", link_ptx)


def disable() -> None:
    """Later compiles use NVIDIA's libNVVM again."""
    _forget_library()
    _patches.close()
