"""Writes the math functions as LLVM IR, or the same functions as CUDA."""

import argparse
from dataclasses import dataclass

from kernels import GLOBAL
from patterns import TRIPLE

NAMES = [
    *("sin", "cos", "tan", "sincos", "sincospi", "asin", "acos", "atan", "atan2"),
    *("sinh", "cosh", "tanh", "exp", "exp2", "exp10", "log", "log2", "log10", "pow"),
]
# Neither LLVM nor nvcc promises the bits of a NaN.
NAN_STAND_IN = 12345.0
FLUSHING = '"denormal-fp-math-f32"="preserve-sign"'


@dataclass(frozen=True)
class MathCall:
    """The function f_NAME and the kernel k_NAME make the call. Two results are subtracted."""

    function: str
    type: str

    @property
    def suffix(self) -> str:
        return "f32" if self.type == "float" else "f64"

    @property
    def name(self) -> str:
        return f"{self.function}_{self.suffix}"

    @property
    def operands(self) -> list[str]:
        return ["x", "y"] if self.function in ("atan2", "pow") else ["x"]

    @property
    def has_two_results(self) -> bool:
        return self.function.startswith("sincos")

    def in_llvm(self, flags: str, attributes: str) -> str:
        t = self.type
        callee = f"@llvm.{self.function}.{self.suffix}"
        callee += f"({', '.join(f'{t} %{x}' for x in self.operands)})"
        body = f"%r = call {flags} {t} {callee}"
        if self.has_two_results:
            body = f"""%both = call {flags} {{{t}, {t}}} {callee}
  %s = extractvalue {{{t}, {t}}} %both, 0
  %c = extractvalue {{{t}, {t}}} %both, 1
  %r = fsub {t} %s, %c"""
        return f"""define {t} @f_{self.name}({t} %x, {t} %y) {attributes} {{
  {body}
  %is_nan = fcmp uno {t} %r, %r
  %result = select i1 %is_nan, {t} {NAN_STAND_IN}, {t} %r
  ret {t} %result
}}
define ptx_kernel void @k_{self.name}({GLOBAL} %p, {t} %x, {t} %y) {attributes} {{
  {body}
  store {t} %r, {GLOBAL} %p
  ret void
}}
"""

    def in_cuda(self) -> str:
        """With map_f_NAME too, as kernels.map_kernel would write it."""
        t, name = self.type, self.name
        callee = self.function + "f" * (t == "float")
        body = f"{t} r = {callee}({', '.join(self.operands)});"
        if self.has_two_results:
            subtract = "__fsub_rn" if t == "float" else "__dsub_rn"
            body = f"{t} s, c; {callee}(x, &s, &c); {t} r = {subtract}(s, c);"
        return f"""
extern "C" __device__ __noinline__ {t} f_{name}({t} x, {t} y) {{
  {body}
  return r != r ? {NAN_STAND_IN} : r;
}}
extern "C" __global__ void k_{name}({t} *p, {t} x, {t} y) {{ {body} *p = r; }}
extern "C" __global__ void map_f_{name}(Word *x, Word *y, Word *out, int) {{
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  {t} a, b;
  memcpy(&a, x + i, sizeof a);
  memcpy(&b, y + i, sizeof b);
  a = f_{name}(a, b);
  out[i] = 0;
  memcpy(out + i, &a, sizeof a);
}}
"""


CALLS = [MathCall(function, t) for function in NAMES for t in ("float", "double")]


def make_module(flags: str = "", flushes: bool = False) -> str:
    functions = (call.in_llvm(flags, FLUSHING * flushes) for call in CALLS)
    return f'target triple = "{TRIPLE}"\n' + "".join(functions)


def make_cuda() -> str:
    return "using Word = unsigned long long;\n" + "".join(call.in_cuda() for call in CALLS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=["llvm", "cuda"])
    parser.add_argument("--ftz", action="store_true", help="flush subnormal floats, in IR")
    args = parser.parse_args()
    print(make_module(flushes=args.ftz) if args.language == "llvm" else make_cuda())


if __name__ == "__main__":
    main()
