"""Triton's NVIDIA backend, with our remainders, and with what the GPU lacks retargeted.

Triton's own LLVM compiles every kernel, so one that needs nothing of ours keeps its PTX.
"""

from __future__ import annotations

import math
import re
import tempfile
from contextvars import ContextVar
from typing import Any

from triton._C.libtriton import ir, passes
from triton.backends.nvidia.compiler import CUDABackend, sm_arch_from_capability

from . import _triton_fp8 as fp8
from ._compile import retarget
from ._library import hash_package
from ._triton_remainders import keep_library_remainders, replace_remainders

# Triton's own code for an older GPU has instructions that this one is the first to have.
_FIRST_SUPPORTED = 80
# These GPUs have tensor cores on which we emulate the products of fp8.
_LACKING_FP8 = range(75, fp8.NATIVE)
# From this many sums in a thread on, a product that needs further registers for them would spill.
_MANY_SUMS = 128

# Triton 3.9 loads a product's next operands a round early, and keeps each of their bytes in a
# register of its own. Around an emulated product, that spills.
_skips_prefetch = ContextVar("skips_prefetch", default=False)
_add_prefetch = passes.ttgpuir.add_prefetch
passes.ttgpuir.add_prefetch = lambda pm: None if _skips_prefetch.get() else _add_prefetch(pm)


def _has_many_sums(ttgir: str, threads: int) -> bool:
    shapes = re.findall(r"= tt\.dot .* -> tensor<([\dx]+)xf32", ttgir)
    return any(math.prod(map(int, shape.split("x"))) >= _MANY_SUMS * threads for shape in shapes)


def _parse(ttgir: str, context: object) -> object:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write(ttgir)
        file.flush()
        module = ir.parse_mlir_module(file.name, context)
    module.context = context
    return module


class Backend(CUDABackend):  # type: ignore[misc]
    """Triton makes one for each compile, and calls the make_ functions in their order here."""

    _emulates_fp8 = False
    _has_inline_asm = False
    _sums_in_place = False

    def hash(self) -> str:
        """Part of the key of Triton's cache."""
        return f"{super().hash()}-nvptx-ext-{hash_package()}"

    def _lacks_fp8(self, options: Any) -> bool:  # noqa: ANN401
        return self._parse_arch(options.arch) in _LACKING_FP8

    def parse_options(self, opts: dict[str, Any]) -> Any:  # noqa: ANN401
        options = super().parse_options(opts)
        if opts.get("supported_fp8_dtypes") is not None or not self._lacks_fp8(options):
            return options
        types = tuple(sorted({*options.supported_fp8_dtypes, "fp8e4nv"}))
        return super().parse_options({**opts, "supported_fp8_dtypes": types})

    def make_ttgir(self, mod: object, metadata: object, opt: object, capability: int) -> object:
        if not self._lacks_fp8(opt) or fp8.E4M3 not in str(mod):
            return super().make_ttgir(mod, metadata, opt, capability)
        before = _skips_prefetch.set(True)
        try:
            return super().make_ttgir(mod, metadata, opt, fp8.NATIVE)
        finally:
            _skips_prefetch.reset(before)

    def make_llir(self, src: Any, metadata: object, options: Any, capability: int) -> object:  # noqa: ANN401
        original = str(src)
        text = fp8.replace_casts(original, capability)
        if text != original:
            src = _parse(text, src.context)
        self._has_inline_asm = "tt.elementwise_inline_asm" in text
        self._emulates_fp8 = self._lacks_fp8(options) and (
            fp8.E4M3 in text or f'"cuda:{fp8.NATIVE}"' in text
        )
        self._sums_in_place = _has_many_sums(text, 32 * options.num_warps)
        if self._emulates_fp8:
            capability = fp8.NATIVE
        with keep_library_remainders(text, options) as with_library:
            return super().make_llir(src, metadata, with_library, capability)

    def make_ptx(self, src: str, metadata: object, opt: object, capability: int) -> str:
        target = sm_arch_from_capability(capability)
        ptx: str = super().make_ptx(
            replace_remainders(src, target),
            metadata,
            opt,
            fp8.NATIVE if self._emulates_fp8 else capability,
        )
        if self._emulates_fp8 or self._has_inline_asm or capability < _FIRST_SUPPORTED:
            return retarget(ptx, target, sum_in_place=self._sums_in_place)
        return ptx
