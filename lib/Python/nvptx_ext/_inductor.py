"""Keeps PyTorch's Inductor, which writes the kernels of torch.compile, in step with our backend."""

from __future__ import annotations

from contextlib import ExitStack
from functools import cache
from typing import Any

from _nvptx_ext_startup import INDUCTOR, call_after_import

from ._library import hash_package
from ._patches import patch

# Closing it gives Inductor its own behaviour back.
_patches = ExitStack()


def _hide_emulated_fp8() -> None:
    """From PyTorch 2.13 on, Inductor asks Triton which fp8 types a GPU has.

    Told of our e4m3, it would still pass that as bytes below sm_89, and get wrong results. It would
    also stop leaving comparisons of e4m3 to eager PyTorch, and Triton cannot compile those.
    """
    from torch._inductor import utils
    from triton.backends.compiler import GPUTarget
    from triton.backends.nvidia.compiler import CUDABackend

    if not hasattr(utils, "_triton_supported_fp8_dtypes"):
        return
    ask = utils._triton_supported_fp8_dtypes

    @cache
    def ask_without_us(backend: str, arch: object, warp_size: int) -> object:
        if backend != "cuda":
            return ask(backend, arch, warp_size)
        target = GPUTarget(backend, arch, warp_size)
        return tuple(CUDABackend(target).parse_options({}).supported_fp8_dtypes)

    patch(_patches, utils, "_triton_supported_fp8_dtypes", ask_without_us)


def _add_to_cache_keys() -> None:
    from torch._inductor.codecache import FxGraphHashDetails

    describe = FxGraphHashDetails.__init__

    def describe_with_us(self: Any, *arguments: object, **keywords: object) -> None:  # noqa: ANN401
        """Each attribute goes into the key under which a compiled graph is cached on disk."""
        describe(self, *arguments, **keywords)
        self.nvptx_ext = hash_package()

    patch(_patches, FxGraphHashDetails, "__init__", describe_with_us)


def follow_backend(is_ours: bool) -> None:
    """Call it after each change of Triton's backend."""

    def follow() -> None:
        from torch._inductor.async_compile import shutdown_compile_workers
        from torch.utils._triton import triton_backend, triton_hash_with_backend

        _patches.close()
        if is_ours:
            _hide_emulated_fp8()
            _add_to_cache_keys()
        # The source of each kernel holds the backend's hash, and so is cached under it.
        triton_backend.cache_clear()
        triton_hash_with_backend.cache_clear()
        # They have the other backend. Inductor starts new ones when it needs them.
        shutdown_compile_workers()

    call_after_import(INDUCTOR, follow)
