"""Needs Triton, the installed wheel, CUDA_HOME, and ptx-launch on PATH."""

import bisect
import math
import os
import random
import re
import struct
import subprocess
import sys
import tempfile
import unittest
from itertools import product
from operator import mul
from pathlib import Path
from unittest import mock

import nvptx_ext
import triton
import triton_kernels as kernels
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

ROOT = Path(__file__).resolve().parents[3]
sys.path.append(str(ROOT / "utils/bench"))
from toolchain import Toolchain  # noqa: E402

TOOLS = Toolchain(Path(), Path(os.environ["CUDA_HOME"]), Path())


def list_magnitudes(fraction_bits, bias, count):
    one = 1 << fraction_bits
    return [
        (code % one + one * (code >= one)) * 2.0 ** (max(code // one, 1) - bias - fraction_bits)
        for code in range(count)
    ]


# The finite values that have no sign, by their codes.
E4M3, E5M2, E2M1 = list_magnitudes(3, 7, 127), list_magnitudes(2, 15, 124), list_magnitudes(1, 1, 8)
FP8 = {"fp8e4nv": E4M3, "fp8e5": E5M2}


def build(kernel, types, sm, with_ours=True, options=None, **constants):
    (nvptx_ext.triton.enable if with_ours else nvptx_ext.triton.disable)()
    signature = dict(zip(kernel.arg_names, types.split() + ["constexpr"] * len(constants)))
    aligned = {(i,): [["tt.divisibility", 16]] for i in range(len(types.split()))}
    source = ASTSource(kernel, signature, constants, aligned)
    return triton.compile(source, GPUTarget("cuda", sm, 32), options)


def launch(compiled, *arguments, grid=1):
    """Returns the first buffer. ptx-launch says how to write an argument."""
    ptx = subprocess.check_output(
        ROOT / "test/Support/unfuse", input=compiled.asm["ptx"], text=True
    )
    scratch = ["u64=0"] * (
        len(set(re.findall(rf"{compiled.name}_param_\d+", ptx))) - len(arguments)
    )
    options = [f"--grid={grid}", "--block=128", f"--shared={compiled.metadata.shared}"]
    command = ["ptx-launch", *options, "-", compiled.name, *arguments, *scratch]
    return subprocess.check_output(command, input=ptx, text=True).splitlines()[0].split()[1:]


def to_buffer(type, values):
    return f"{type}:{len(values)}={','.join(map(str, values))}"


def to_float(value):
    return struct.unpack("f", struct.pack("f", value))[0]


def normalize(text):
    """Spells a float that ptx-launch has printed as Python does."""
    return repr(to_float(float(text)))


def decode(code, values=E4M3):
    magnitude = code & 127
    if magnitude >= len(values) and not (values is E5M2 and magnitude == len(values)):
        return math.nan
    return math.copysign([*values, math.inf][magnitude], 127 - code)


def encode(value, values=E4M3):
    """To nearest even, saturated, as the PTX ISA says."""
    if math.isnan(value):
        return 127
    size = min(abs(value), values[-1])
    above = bisect.bisect_left(values, size)
    nearest = min(above, max(above - 1, 0), key=lambda code: (abs(values[code] - size), code & 1))
    return nearest | 128 * (math.copysign(1, value) < 0)


def multiply(left, right, depth):
    """Each result of an exact product, as text, so that two NaNs are equal."""
    rows, columns = (
        [each[i : i + depth] for i in range(0, len(each), depth)] for each in (left, right)
    )
    return [repr(float(sum(map(mul, row, column)))) for row in rows for column in columns]


def run_python(script, **variables):
    """In a new process, which has the modules of this folder."""
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parent), **variables}
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, env=environment, text=True, stderr=subprocess.STDOUT)


class Test(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        triton.knobs.cache.dir = str(self.folder)
        random.seed(1)


class Enabling(Test):
    def test_other_kernels_keep_their_ptx(self):
        for kernel, types, targets in [
            (kernels.attention, "*fp32 *fp16 *fp16 *fp16 i32", (80, 90)),
            (kernels.layer_norm, "*fp16 *fp16 *fp32 i32", (75, 80)),
            (kernels.persistent_product, "*fp32 *fp16 *fp16 i32 i32", (86, 100)),
            (kernels.persistent_product, "*fp32 *fp8e4nv *fp8e4nv i32 i32", (89, 90)),
            (kernels.persistent_product, "*fp32 *fp8e5 *fp8e5 i32 i32", (90,)),
            (kernels.cast, "*fp8e5 *fp32", (90,)),
            (kernels.mixture_of_experts, "*bf16 *bf16 *bf16 *i32 *i32 *fp32 i32", (80, 90, 100)),
            (kernels.math_functions, "*fp32 *fp32", (80,)),
        ]:
            for sm in targets:
                with self.subTest(kernel.__name__, sm=sm):
                    ours, theirs = (build(kernel, types, sm, on).asm["ptx"] for on in (True, False))
                    self.assertEqual(ours, theirs)

    def test_caches_are_apart(self):
        for with_ours in (False, True, False, True):
            compiled = build(kernels.remainder, "*fp32 " * 3, 80, with_ours, length=128, how="%")
            self.assertEqual("fmod.rz.f32" in compiled.asm["ptx"], with_ours)
        self.assertEqual(len(list(self.folder.glob("*/remainder.cubin"))), 2)

    def test_unknown_release(self):
        for version in ("3.3.1", "3.40.0"):
            with mock.patch("triton.__version__", version):
                self.assertRaisesRegex(RuntimeError, "one of 3.4, ", nvptx_ext.triton.enable)

    def test_variable_with_an_unknown_release(self):
        package = self.folder / "triton"
        package.mkdir()
        (package / "__init__.py").write_text('__version__ = "4.0.0"')
        script = "import triton, nvptx_ext; print('enabled:', nvptx_ext.triton.is_enabled())"
        output = run_python(script, NVPTX_EXT_TRITON="1", PYTHONPATH=str(self.folder))
        self.assertEqual(output.count("is ignored: nvptx_ext cannot serve Triton 4.0.0"), 1)
        self.assertIn("enabled: False", output)

    def test_is_enabled(self):
        script = "import nvptx_ext; print(nvptx_ext.triton.is_enabled())"
        for change, expected in (nvptx_ext.triton.enable, True), (nvptx_ext.triton.disable, False):
            change()
            self.assertEqual(nvptx_ext.triton.is_enabled(), expected)
            self.assertEqual(run_python(script), f"{expected}\n", "in a child process")

    def test_variable_reaches_spawned_workers(self):
        script = """if True:
            import importlib.util, multiprocessing, sys
            assert importlib.util.find_spec("triton") and "nvptx_ext" not in sys.modules
            question = "__import__('triton').backends.backends['nvidia'].compiler.__module__"
            print(multiprocessing.get_context("spawn").Pool(1).apply(eval, [question]))"""
        for value in ("1", "true", "ON"):
            self.assertIn("nvptx_ext", run_python(script, NVPTX_EXT_TRITON=value))
        self.assertNotIn("nvptx_ext", run_python(script, NVPTX_EXT_TRITON="0"))


class Remainders(Test):
    def test_results(self):
        ways = {
            "%": math.fmod,
            "% 7": lambda x, _: math.fmod(x, 7),
            "fmod": math.fmod,
            "remainder": math.remainder,
        }
        for how, reference in ways.items():
            for bits, length in [(32, 128), (32, 1024), (64, 512)]:
                with self.subTest(how, bits=bits, length=length):
                    x, y = (
                        [
                            to_float(random.gauss() * 2.0 ** random.randint(-60, 60))
                            for _ in range(length)
                        ]
                        for _ in "xy"
                    )
                    compiled = build(
                        kernels.remainder, f"*fp{bits} " * 3, 80, length=length, how=how
                    )
                    self.assertIn("// fmod.r", compiled.asm["ptx"])
                    f = f"f{bits}"
                    results = launch(compiled, f"{f}:{length}", to_buffer(f, x), to_buffer(f, y))
                    results = (
                        map(float, results) if bits == 64 else map(to_float, map(float, results))
                    )
                    self.assertEqual(list(results), list(map(reference, x, y)))

    def test_constant_divisors(self):
        """Triton's LLVM spells these in several ways, which differ among its releases."""
        beside_a_tie = struct.unpack("f", struct.pack("I", 0x15AE43FD))[0]
        divisors = [0.3, -1 / 3, 1e-40, beside_a_tie, math.inf, math.nan]
        types = [("f", 32, False), ("f", 32, True), ("d", 64, False), ("e", 16, False)]
        for divisor, (code, bits, by_library) in product(divisors, types):
            (divisor,) = struct.unpack(code, struct.pack(code, divisor))
            with self.subTest(divisor, bits=bits, by_library=by_library):
                constants = {"divisor": divisor, "by_library": by_library}
                compiled = build(kernels.remainder_by_constant, f"*fp{bits} " * 2, 80, **constants)
                results = launch(compiled, f"f{bits}:512", f"f{bits}:512=1,2")
                self.assertEqual(len(results), 512)
                for x, text in enumerate(results, 1):
                    result = repr(float(text)) if bits == 64 else normalize(text)
                    self.assertEqual(result, repr(math.fmod(x, divisor or math.nan)))

    def test_vectors_that_llvm_forms(self):
        compiled = build(kernels.remainder, "*fp16 " * 3, 80, length=1024, how="%")
        results = launch(compiled, "f16:1024", "f16:1024=32,64", "f16:1024=0.375")
        self.assertEqual(list(map(float, results)), [32 * (i + 1) % 0.375 for i in range(1024)])

    def test_shorter_at_every_count(self):
        for count in (1, 2, 4, 8, 32):
            sizes = []
            for with_ours in (False, True):
                compiled = build(
                    kernels.remainder, "*fp32 " * 3, 90, with_ours, length=128 * count, how="%"
                )
                sizes.append(
                    len(TOOLS.assemble(compiled.asm["ptx"], "sm_90a")["remainder"].opcodes)
                )
            print(f"{count} remainders: {sizes[0]} / {sizes[1]} SASS instructions")
            self.assertLess(sizes[1], sizes[0])


class NarrowFloats(Test):
    def test_widening(self):
        types = {"fp16": "f16", "bf16": "bf16", "fp32": "f32", "fp64": "f64"}
        for sm, (fp8, values), (name, type) in product((75, 86), FP8.items(), types.items()):
            with self.subTest(f"{fp8} to {name}", sm=sm):
                results = launch(
                    build(kernels.cast, f"*{name} *{fp8}", sm), f"{type}:512", "u8:512=0,1"
                )
                self.assertEqual(
                    list(map(normalize, results)),
                    [repr(decode(code & 255, values)) for code in range(512)],
                )

    def test_every_input_of_16_bits(self):
        halves = struct.unpack("65536e", struct.pack("65536H", *range(65536)))
        bfloats = struct.unpack("65536f", struct.pack("65536I", *range(0, 1 << 32, 1 << 16)))
        for (fp8, values), (name, inputs) in product(
            FP8.items(), {"fp16": halves, "bf16": bfloats}.items()
        ):
            expected = [str(encode(value, values)) for value in inputs]
            for sm in (75, 86, 90):
                with self.subTest(f"{name} to {fp8}", sm=sm):
                    compiled = build(kernels.cast, f"*{fp8} *{name}", sm)
                    results = launch(compiled, "u8:65536", "x16:65536=0,1", grid=128)
                    self.assertTrue(results == expected)

    def test_rounded_once(self):
        """A number just beside a tie shows whether it is rounded twice."""
        cases = [("fp32", -23, 75), ("fp32", -23, 86), ("fp32", -23, 89), ("fp64", -52, 80)]
        for (fp8, values), (name, ulp, sm) in product(FP8.items(), cases):
            inputs = [2.0**20, -math.inf, 0.0, -0.0, math.nan, 2.0**-100]
            for low, high in zip(values, values[1:]):
                tie = (low + high) / 2
                step = 2.0 ** (math.floor(math.log2(tie)) + ulp)
                inputs += [tie, -tie, tie + step, step - tie]
            inputs += [0.0] * (512 - len(inputs))
            with self.subTest(f"{name} to {fp8}", sm=sm):
                compiled = build(kernels.cast, f"*{fp8} *{name}", sm)
                results = launch(compiled, "u8:512", to_buffer(f"f{name[2:]}", inputs))
                self.assertEqual(list(map(int, results)), [encode(x, values) for x in inputs])

    def test_other_casts(self):
        compiled = build(kernels.cast_scalar, "*fp8e4nv *fp32", 80)
        self.assertEqual(launch(compiled, "u8:1", "f32:1=17.000002"), [str(encode(18))])
        for types, rounding, output, given, expected in [
            ("*fp8e5 *bf16", None, "u8:2", "bf16:2=1e6,1.125", [encode(x, E5M2) for x in (1e6, 1)]),
            ("*fp8e4nv *fp32", "rtz", "u8:2", "f32:2=17.9,-1e6", [encode(16), encode(-448)]),
            ("*fp8e4nv *fp8e5", None, "u8:2", "u8:2=60,252", [encode(1), encode(-448)]),
            ("*fp16 *fp8e4nv", None, "f16:2", "u8:2=56,254", [1, -448]),
            ("*fp64 *fp8e5", None, "f64:2", "u8:2=60,251", [1, -57344]),
        ]:
            with self.subTest(types):
                compiled = build(kernels.cast_few, types, 80, length=2, rounding=rounding)
                self.assertEqual(list(map(int, launch(compiled, output, given))), expected)

    def test_masked_product(self):
        """Triton still sees that the loads fill with zeros. The tile has many sums."""
        types, depth = "*fp32 *fp8e4nv *fp8e4nv i32", 144
        options = {"num_warps": 8, "num_stages": 4}
        ours, native = (
            build(kernels.masked_product, types, sm, sm < 89, options) for sm in (86, 89)
        )
        self.assertEqual(ours.metadata.shared, native.metadata.shared)
        self.assertLessEqual(ours.metadata.shared, 98304)

        left, right = ([random.randint(-8, 8) for _ in range(128 * depth)] for _ in "ab")
        left[3], right[-1] = -math.nan, math.nan
        codes = (
            to_buffer("u8", [255 if x != x else encode(x) for x in each]) for each in (left, right)
        )
        results = launch(
            build(kernels.masked_product, types, 80), "f32:16384", *codes, f"u32={depth}"
        )
        self.assertEqual(list(map(normalize, results)), multiply(left, right, depth))

    def test_scaled_product(self):
        scales = [random.randint(125, 129) for _ in range(64)]
        for (format, values), sm in product(
            {"e4m3": E4M3, "e5m2": E5M2, "e2m1": E2M1}.items(), (75, 80)
        ):
            numbers = [[random.choice([-6, -1.5, 0, 0.5, 1, 3]) for _ in range(2048)] for _ in "ab"]
            codes = [[encode(x, values) for x in each] for each in numbers]
            if format == "e2m1":
                nibbles = [[code & 7 | code >> 4 for code in each] for each in codes]
                codes = [[low | high << 4 for low, high in zip(n[::2], n[1::2])] for n in nibbles]
            with self.subTest(format, sm=sm):
                compiled = build(
                    kernels.scaled_product,
                    "*fp32 *u8 *u8 *u8",
                    sm,
                    format=format,
                    depth=len(codes[0]) // 32,
                )
                results = launch(
                    compiled, "f32:1024", *(to_buffer("u8", each) for each in (*codes, scales))
                )
                scaled = (
                    [x * 2.0 ** (scales[i // 32] - 127) for i, x in enumerate(n)] for n in numbers
                )
                self.assertEqual(list(map(normalize, results)), multiply(*scaled, 64))

    def test_product(self):
        size, depth = 128, 96
        left, right = ([encode(random.gauss(0, 8)) for _ in range(size * depth)] for _ in "ab")
        rows, columns = (
            [list(map(decode, codes[i * depth :][:depth])) for i in range(size)]
            for codes in (left, right)
        )
        for sm in (75, 80):
            compiled = build(kernels.persistent_product, "*fp32 *fp8e4nv *fp8e4nv i32 i32", sm)
            self.assertIn("mma.sync", compiled.asm["ptx"])
            buffers = f"f32:{size * size}", to_buffer("u8", left), to_buffer("u8", right)
            results = launch(compiled, *buffers, f"u32={size}", f"u32={depth}", grid=3)
            self.assertEqual(len(results), size * size)
            for index, result in enumerate(results):
                terms = [a * b for a, b in zip(rows[index // size], columns[index % size])]
                self.assertAlmostEqual(
                    float(result), sum(terms), delta=sum(map(abs, terms)) / 2**17
                )

    def test_asm(self):
        """Each of 0, 0.5, 1, 1.5 and so on, to fp4."""
        for conversion, unpack, codes in [
            ("rn.satfinite.e2m1x2.f32 b, 0f00000000, $1", "cvt.u32.u8 $0, b", "0123445666677"),
            # With these random bits, each is rounded down.
            ("rs.satfinite.e2m1x4.f32 h, {z, z, z, $1}, z", "cvt.u32.u16 $0, h", "0123445566667"),
        ]:
            registers = ".reg .b8 b; .reg .b16 h; .reg .b32 z; mov.b32 z, 0"
            text = f"{{ {registers}; cvt.{conversion}; {unpack}; }}"
            for sm in (80, 90):
                compiled = build(kernels.apply_asm, "*i32 *fp32", sm, text=text)
                self.assertEqual("".join(launch(compiled, "u32:128", "f32:128=0,0.5")[:13]), codes)


if __name__ == "__main__":
    unittest.main()
