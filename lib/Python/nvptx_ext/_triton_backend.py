"""Triton's NVIDIA backend, with our compiler for the step from LLVM IR to PTX."""

from __future__ import annotations

import hashlib
import re
import tempfile
from functools import cache
from typing import Any

from triton import knobs
from triton._C.libtriton import ir
from triton.backends.nvidia.compiler import (
    CUDABackend,
    get_ptx_version_from_options,
    sm_arch_from_capability,
)

from ._compile import compile
from ._library import PATH
from ._triton_fp8 import FP8, replace_casts

# From sm_89 on, Triton has fp8e4nv itself. Before sm_80 it has no product of fp8.
_WITH_EMULATED_FP8 = range(80, 89)


@cache
def _hash_package() -> str:
    digest = hashlib.sha256()
    for path in (PATH, *sorted(PATH.parent.glob("*.py"))):
        digest.update(path.read_bytes())
    return digest.hexdigest()


class Backend(CUDABackend):  # type: ignore[misc]
    def hash(self) -> str:
        """Part of the key of Triton's cache."""
        return f"{super().hash()}-nvptx-ext-{_hash_package()}"

    def parse_options(self, opts: dict[str, Any]) -> Any:  # noqa: ANN401
        options = super().parse_options(opts)
        if (
            opts.get("supported_fp8_dtypes") is not None
            or self._parse_arch(options.arch) not in _WITH_EMULATED_FP8
        ):
            return options
        types = tuple(sorted({*options.supported_fp8_dtypes, "fp8e4nv"}))
        return super().parse_options({**opts, "supported_fp8_dtypes": types})

    def make_llir(self, src: Any, metadata: object, options: object, capability: int) -> object:  # noqa: ANN401
        # By now a product of fp8 has become one of half, with casts in front.
        if capability in _WITH_EMULATED_FP8 and FP8 in (text := str(src)):
            context = src.context
            with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
                file.write(replace_casts(text))
                file.flush()
                src = ir.parse_mlir_module(file.name, context)
            src.context = context
        return super().make_llir(src, metadata, options, capability)

    def make_ptx(self, src: str, metadata: dict[str, Any], opt: Any, capability: int) -> str:  # noqa: ANN401
        ptx = compile(
            src,
            sm_arch_from_capability(capability),
            ptx=get_ptx_version_from_options(opt, self.target.arch),
            opt=3,
            emulate=True,
            fma=opt.enable_fp_fusion,
            short_pointers=True,
            line_tables=not knobs.compilation.dump_ir_extract_di_local_variables,
            libdevice=dict(opt.extern_libs)["libdevice"],
        )
        (metadata["name"],) = re.findall(r"^\.visible \.entry ([\w$]+)", ptx, re.M)
        if knobs.nvidia.dump_nvptx:
            print(ptx)
        return ptx
