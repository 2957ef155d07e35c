"""Compiles LLVM IR to PTX, with exact floating point and fp8, fp6 and fp4 on every GPU."""

from . import numba, triton
from ._compile import Options, RetargetOptions, compile, retarget
from ._diagnostics import CompileError, CompileWarning, Diagnostic
from ._library import api as _api
from ._support import Support, query_conversion, query_module

__version__: str = _api.NVPTXExtGetVersion().decode()

__all__ = [
    "CompileError",
    "CompileWarning",
    "Diagnostic",
    "Options",
    "RetargetOptions",
    "Support",
    "compile",
    "numba",
    "query_conversion",
    "query_module",
    "retarget",
    "triton",
]
