"""Needs Triton, nvptx_ext, CUDA_HOME, and ptx-compare on PATH. Prints the SASS counts."""

import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import nvptx_ext
import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource, CompilationError

sys.path.append(str(Path(__file__).resolve().parents[3] / "utils/bench"))
from toolchain import Toolchain  # noqa: E402

TOOLS = Toolchain(Path(), Path(os.environ["CUDA_HOME"]), Path())


@triton.jit
def softmax(out, rows, length):
    columns = tl.arange(0, 1024)
    at, inside = tl.program_id(0) * length + columns, columns < length
    row = tl.load(rows + at, mask=inside, other=-float("inf"))
    powers = tl.exp(row - tl.max(row, axis=0))
    tl.store(out + at, powers / tl.sum(powers, axis=0), mask=inside)


@triton.jit
def product(out, left, right, depth):
    i, k = tl.arange(0, 64), tl.arange(0, 32)
    total = tl.zeros((64, 64), tl.float32)
    for start in range(0, depth, 32):
        a = tl.load(left + i[:, None] * depth + start + k[None, :])
        b = tl.load(right + (start + k[:, None]) * 64 + i[None, :])
        total = tl.dot(a, b, total)
    tl.store(out + i[:, None] * 64 + i[None, :], total)


@triton.jit
def remainder(out, x, y):
    i = tl.arange(0, 128)
    tl.store(out + i, tl.load(x + i) % tl.load(y + i))


@triton.jit
def cast(out, x):
    i = tl.arange(0, 512)
    tl.store(out + i, tl.load(x + i).to(out.dtype.element_ty))


KERNELS = {
    "Softmax": (softmax, "*fp32 *fp32 i32"),
    "Product of fp16": (product, "*fp32 *fp16 *fp16 i32"),
    "`%`": (remainder, "*fp32 *fp32 *fp32"),
    "fp32 to fp8e5": (cast, "*fp8e5 *fp32"),
    "fp32 to fp8e4nv": (cast, "*fp8e4nv *fp32"),
    "fp8e4nv to fp16": (cast, "*fp16 *fp8e4nv"),
    "Product of fp8e4nv": (product, "*fp32 *fp8e4nv *fp8e4nv i32"),
}


def build(kernel, types, sm, with_ours):
    (nvptx_ext.triton.enable if with_ours else nvptx_ext.triton.disable)()
    signature = dict(zip(kernel.arg_names, types.split()))
    aligned = {(i,): [["tt.divisibility", 16]] for i in range(len(signature))}
    return triton.compile(ASTSource(kernel, signature, attrs=aligned), GPUTarget("cuda", sm, 32))


def count_sass(*arguments):
    ptx = build(*arguments).asm["ptx"]
    (kernel,) = TOOLS.assemble(ptx, re.search(r"\.target (\w+)", ptx)[1]).values()
    return len(kernel.opcodes)


def find_conversions(ir):
    """Each asm that converts, as a function of its own."""
    calls = re.findall(r'call ([^@\n]+?) asm ("[^"]*cvt[^"]*", "[^"]*")\((.*?)\)', ir)
    functions = set()
    for result, asm, operands in calls:
        types = [operand.rsplit(" ", 1)[0] for operand in operands.split(", ")]
        values = ", ".join(f"{name} %x{i}" for i, name in enumerate(types))
        body = f"%r = call {result} asm {asm}({values}) ret {result} %r"
        functions.add(f"define {result} @NAME({values}) {{ {body} }}\n")
    return "".join(text.replace("NAME", f"f{i}") for i, text in enumerate(sorted(functions)))


class Triton(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        triton.knobs.cache.dir = str(self.folder)

    def test_no_more_sass(self):
        for name, (kernel, types) in KERNELS.items():
            cells = []
            for sm in (80, 90):
                ours = count_sass(kernel, types, sm, True)
                if sm == 80 and "fp8e4nv" in types:
                    self.assertRaises(CompilationError, build, kernel, types, sm, False)
                    cells.append(f"refused / {ours}")
                    continue
                theirs = count_sass(kernel, types, sm, False)
                cells.append(f"{theirs} / {ours}")
                with self.subTest(name, sm=sm):
                    self.assertLessEqual(ours, theirs)
            print("|", " | ".join([name, *cells]), "|")

    def test_caches_are_apart(self):
        for with_ours in (False, True, False, True):
            ptx = build(*KERNELS["`%`"], 80, with_ours).asm["ptx"]
            self.assertEqual("fmod.rz.f32" in ptx, with_ours)
        self.assertEqual(len(list(self.folder.glob("*/remainder.cubin"))), 2)

    def test_fp8_on_sm_80_has_the_bits_of_sm_90(self):
        """Triton asks both targets for the same asm, and our emulation of that is exact."""
        for other in ("fp32", "fp16", "bf16"):
            for types in (f"*fp8e4nv *{other}", f"*{other} *fp8e4nv"):
                with self.subTest(types):
                    self.compare_conversions(types)

    def compare_conversions(self, types):
        files = []
        for sm in (80, 90):
            ir = find_conversions(build(cast, types, sm, with_ours=sm == 80).asm["llir"])
            ptx = nvptx_ext.compile(ir, f"sm_{sm}", emulate=sm == 80)
            self.assertEqual(bool(re.search(r"^[^/]*cvt\S*e4m3x2", ptx, re.M)), sm == 90)
            files.append(self.folder / f"{sm}.ptx")
            files[-1].write_text(ptx)
        subprocess.run(["ptx-compare", *files], check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    unittest.main()
