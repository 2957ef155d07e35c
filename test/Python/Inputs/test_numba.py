"""Needs Numba-CUDA, nvptx_ext, CUDA_HOME, and ptx-launch on PATH. Prints counts and times."""

import math
import os
import re
import statistics
import subprocess
import sys
import time
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
import nvptx_ext
from numba import cuda
from numba.cuda.compiler import compile_cuda
from numba.cuda.cudadrv import nvvm
from numba.cuda.cudadrv.error import NvvmError
from numba_kernels import KERNELS

ROOT = Path(__file__).resolve().parents[3]
sys.path.append(str(ROOT / "utils/bench"))
from toolchain import Toolchain  # noqa: E402

TOOLS = Toolchain(Path(), Path(os.environ["CUDA_HOME"]), Path())


def build(name, with_ours=True, **more):
    (nvptx_ext.numba.enable if with_ours else nvptx_ext.numba.disable)()
    function, types, options = KERNELS[name]
    # For a kernel that calls functions, Numba asks the GPU what it is.
    device = mock.Mock(compute_capability=(8, 0))
    with mock.patch("numba.cuda.dispatcher.get_current_device", return_value=device):
        return cuda.compile_ptx(function, types, cc=(8, 0), **options, **more)[0]


def launch(name, *values, grid="1", block="64"):
    """Returns the first array as the kernel leaves it."""
    unfuse = ROOT / "test/Support/unfuse"
    ptx, arguments = subprocess.check_output(unfuse, input=build(name), text=True), []
    for value in values:
        type = f"x{8 * value.itemsize}"
        bits = ",".join(map(str, value.reshape(-1).view(f"u{value.itemsize}")))
        if value.ndim == 0:
            arguments.append(f"{type}={bits}")
            continue
        # Numba passes an array as its two owners, its sizes, its data, its shape and its strides.
        arguments += [f"u64={number}" for number in (0, 0, value.size, value.itemsize)]
        arguments.append(f"{type}:{value.size}={bits}")
        arguments += [f"u64={number}" for number in (*value.shape, *value.strides)]
    entry = re.search(r"\.entry (\w+)", ptx)[1]
    command = ["ptx-launch", f"--grid={grid}", f"--block={block}", "-", entry, *arguments]
    words = subprocess.check_output(command, input=ptx, text=True).splitlines()[0].split()[1:]
    out = values[0]
    return np.array([int(word, 16) for word in words], f"u{out.itemsize}").view(out.dtype)


class Results(unittest.TestCase):
    def setUp(self):
        self.random = np.random.default_rng(1)
        self.integers = self.random.integers(0, 1000, 64, dtype="i4")

    def check(self, name, expected, *inputs, **options):
        results = launch(name, np.zeros_like(expected), *inputs, **options)
        np.testing.assert_array_equal(results, expected.reshape(-1), name)

    def test_memory(self):
        x = self.integers.astype("f4")
        self.check("saxpy", 3 * x[:50], x, np.array(3, "f4"))
        self.check(
            "sort_eight", np.sort(self.integers.reshape(8, 8)).ravel(), self.integers, block="8"
        )
        self.check("search", np.searchsorted(np.sort(x), x + 1), np.sort(x), x + 1)
        a, b = self.random.integers(-9, 9, (2, 16, 16)).astype("f4")
        self.check("tiled_product", a @ b, a, b, grid="2,2", block="8,8")

    def test_warps(self):
        warps = self.integers.reshape(2, 32)
        self.check("warp_scan", warps.cumsum(1, dtype="i4").ravel(), self.integers)
        self.check("warp_sum", warps.sum(1, dtype="f8").repeat(32), self.integers.astype("f8"))
        ballots = (warps % 2 << np.arange(32)).sum(1) + 1
        self.check("votes", ballots.astype("u4").repeat(32), self.integers)

    def test_atomics(self):
        x = self.integers
        self.check("histogram", np.bincount(x % 7).astype("i4"), x)
        self.check("block_sum", np.array([2 * x.sum()], "f4"), np.tile(x, 2).astype("f4"), grid="2")
        self.check("add_doubles", np.array([x.sum()], "f8"), x.astype("f8"))
        self.check("maximum", np.array([x.max()], "f4"), x.astype("f4"))

    def test_math(self):
        x, y = (self.random.normal(size=(2, 64)) * [[1e12], [1]]).astype("f4")
        self.check("remainder", np.fmod(x, y), x, y)
        self.check(
            "greatest_divisor",
            np.gcd(self.integers, 360).astype("i8"),
            self.integers.astype("i8"),
            np.full(64, 360),
        )
        results = launch("gaussian", np.zeros(64, "f4"), y)
        np.testing.assert_allclose(results, np.exp(-y * y / 2) / math.sqrt(2 * math.pi), rtol=1e-6)

    def test_debug_info(self):
        for options, target in [
            ({"lineinfo": True}, ".target sm_80\n"),
            ({"debug": True, "opt": False}, ".target sm_80, debug\n"),
        ]:
            for name in ("warp_scan", "gaussian"):
                ptx = build(name, **options)
                self.assertIn(target, ptx)
                self.assertIn(".loc", ptx)
                TOOLS.assemble(ptx, "sm_80")

    def test_linking_with_default_lto(self):
        """A launch would link in this way."""
        function, types, _ = KERNELS["remainder"]
        nvptx_ext.numba.enable()
        library = compile_cuda(function, None, types, cc=(8, 0), lto=True).library
        with mock.patch.object(nvvm, "compile_ir", wraps=nvvm.compile_ir) as spy:
            library.get_cubin(cc=(8, 0))
        self.assertNotIn("gen-lto", spy.call_args.kwargs)
        self.assertIn("fmod.rz.f32", library.get_asm_str(cc=(8, 0)))

    def test_error_has_our_message(self):
        nvptx_ext.numba.enable()
        self.assertRaisesRegex(NvvmError, "has no option -what", nvvm.compile_ir, " ", what=None)


class Recipes(unittest.TestCase):
    def test_preloading_serves_cuda_bindings(self):
        script = (
            "from cuda.bindings import nvvm; nvvm.version(); print(open('/proc/self/maps').read())"
        )
        environment = {**os.environ, "LD_PRELOAD": str(nvptx_ext.numba.LIBRARY)}
        maps = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
        self.assertEqual(set(re.findall(r"\S*libnvvm\S*", maps)), {str(nvptx_ext.numba.LIBRARY)})

    def test_nvrtc(self):
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/guides/jit.md").read_text(), re.S)
        names = {}
        exec(next(block for block in blocks if "nvrtc" in block), names)
        self.assertEqual(names["cubin"][:4], b"\x7fELF")
        ptx = nvptx_ext.retarget(names["ptx"], "compute_80")
        command = ["ptx-launch", "-", "widen", "x32:1", "x16=0xFE38"]
        self.assertIn("DF003C00", subprocess.check_output(command, input=ptx, text=True))


class Comparison(unittest.TestCase):
    def measure(self, name, with_ours):
        """The SASS instructions, and the seconds in the library."""
        with mock.patch.object(nvvm, "compile_ir", wraps=nvvm.compile_ir) as spy:
            ptx = build(name, with_ours)
        self.assertEqual("NVIDIA NVVM Compiler" not in ptx, with_ours)
        seconds = math.inf
        for _ in range(3):
            start = time.perf_counter()
            nvvm.compile_ir(*spy.call_args.args, **spy.call_args.kwargs)
            seconds = min(seconds, time.perf_counter() - start)
        (kernel,) = TOOLS.assemble(ptx, "sm_80").values()
        return len(kernel.opcodes), seconds

    def test_beside_libnvvm(self):
        theirs, ours = ({name: self.measure(name, on) for name in KERNELS} for on in (False, True))
        ratios = {name: ours[name][0] / theirs[name][0] for name in KERNELS}
        for name in KERNELS:
            print(f"{name}: {theirs[name][0]} / {ours[name][0]} SASS instructions")
        mean, worst = statistics.geometric_mean(ratios.values()), max(ratios.values())
        times = (f"{1000 * sum(each[1] for each in side.values()):.0f}" for side in (theirs, ours))
        print(f"{len(KERNELS)} kernels: mean {mean:.2f}, worst {worst:.2f}; {' / '.join(times)} ms")
        self.assertLessEqual(mean, 0.8)
        self.assertLessEqual(worst, 1.1)


if __name__ == "__main__":
    unittest.main()
