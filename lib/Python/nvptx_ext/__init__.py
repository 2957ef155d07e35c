"""Compiles LLVM IR to PTX, with exact floating point and fp8, fp6 and fp4 on every GPU."""

from . import triton
from ._compile import Options, compile
from ._diagnostics import CompileError, CompileWarning, Diagnostic
from ._support import Support, query_conversion, query_module

__all__ = [
    "CompileError",
    "CompileWarning",
    "Diagnostic",
    "Options",
    "Support",
    "compile",
    "query_conversion",
    "query_module",
    "triton",
]
