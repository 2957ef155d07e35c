"""Needs Triton, nvptx_ext, CUDA_HOME, and ptx-compare on PATH. Prints the SASS counts."""

import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ProcessPoolExecutor
from functools import cache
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


# The executor runs functions, but no kernels.
@triton.jit(noinline=True)
def convert_four(a, b, c, d, to: tl.constexpr):
    ab, cd = tl.split(tl.join(tl.join(a, b), tl.join(c, d)).to(to))
    return tl.split(ab) + tl.split(cd)


@triton.jit(noinline=True)
def convert_one(a, to: tl.constexpr):
    """A narrower result would leave bits of its register open."""
    bits = a.to(to).to(tl.core.get_int_dtype(to.primitive_bitwidth, False), bitcast=True)
    return bits.to(tl.uint32)


@triton.jit
def cast_four(out, x):
    a, b, c, d = tl.load(x), tl.load(x + 1), tl.load(x + 2), tl.load(x + 3)
    results = convert_four(a, b, c, d, out.dtype.element_ty)
    for i in tl.static_range(4):
        tl.store(out + i, results[i])


@triton.jit
def cast_one(out, x):
    tl.store(out.to(tl.pointer_type(tl.uint32)), convert_one(tl.load(x), out.dtype.element_ty))


KERNELS = {
    "Softmax": (softmax, "*fp32 *fp32 i32"),
    "Product of fp16": (product, "*fp32 *fp16 *fp16 i32"),
    "`%`": (remainder, "*fp32 *fp32 *fp32"),
    "fp32 to fp8e5": (cast, "*fp8e5 *fp32"),
    "fp32 to fp8e4nv": (cast, "*fp8e4nv *fp32"),
    "fp8e4nv to fp16": (cast, "*fp16 *fp8e4nv"),
    "Product of fp8e4nv": (product, "*fp32 *fp8e4nv *fp8e4nv i32"),
}


def build_here(name, types, sm, with_ours, cache_folder):
    (nvptx_ext.triton.enable if with_ours else nvptx_ext.triton.disable)()
    triton.knobs.cache.dir = cache_folder
    kernel = globals()[name]
    signature = dict(zip(kernel.arg_names, types.split()))
    aligned = {(i,): [["tt.divisibility", 16]] for i in range(len(signature))}
    source = ASTSource(kernel, signature, attrs=aligned)
    return triton.compile(source, GPUTarget("cuda", sm, 32)).asm["ptx"]


@cache
def get_process(sm):
    """Triton keeps the fp8 casts of its first target for all later ones, so each has a process."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))


def build(kernel, types, sm, with_ours):
    arguments = kernel.__name__, types, sm, with_ours, triton.knobs.cache.dir
    return get_process(sm).submit(build_here, *arguments).result()


def count_sass(*arguments):
    ptx = build(*arguments)
    (kernel,) = TOOLS.assemble(ptx, re.search(r"\.target (\w+)", ptx)[1]).values()
    return len(kernel.opcodes)


def extract_function(ptx):
    """The one .func of a module, under a plain name and without its lines."""
    name, text = re.search(r"^\.func.* (\S+)\($", ptx, re.M)[1], re.sub(r"\t\.loc.*", "", ptx)
    return text[text.rindex("\n.func") : text.index("\t.file")].replace(name, "f")


class Triton(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        triton.knobs.cache.dir = str(self.folder)

    def test_no_more_sass(self):
        for name, (kernel, types) in KERNELS.items():
            cells = []
            for sm in (80, 90, 100):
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
            ptx = build(*KERNELS["`%`"], 80, with_ours)
            self.assertEqual("fmod.rz.f32" in ptx, with_ours)
        self.assertEqual(len(list(self.folder.glob("*/remainder.cubin"))), 2)

    def test_fp8_on_sm_80_has_the_bits_of_sm_90(self):
        for other in ("fp32", "fp16", "bf16"):
            for types in (f"*fp8e4nv *{other}", f"*{other} *fp8e4nv"):
                for kernel in (cast_one, cast_four):
                    with self.subTest(types, kernel=kernel.__name__):
                        self.compare_with_sm_90(kernel, types)

    def compare_with_sm_90(self, kernel, types):
        ours, theirs = self.folder / "ours.ptx", self.folder / "theirs.ptx"
        ours.write_text(extract_function(build(kernel, types, 80, with_ours=True)))
        theirs.write_text(extract_function(build(kernel, types, 90, with_ours=False)))
        subprocess.run(["ptx-compare", ours, theirs], check=True, stdout=subprocess.DEVNULL)

    def test_cast_that_triton_aborts_on(self):
        with self.assertRaisesRegex(nvptx_ext.CompileError, "from f64 to f8E4M3FN"):
            build(cast, "*fp8e4nv *fp64", 80, True)


if __name__ == "__main__":
    unittest.main()
