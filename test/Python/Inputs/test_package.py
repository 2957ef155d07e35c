"""Needs nvptx_ext, CUDA_HOME, and ptx-run on PATH."""

import ctypes
import math
import os
import pickle
import re
import signal
import struct
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import get_args, get_type_hints

import nvptx_ext
from nvptx_ext import CompileError, CompileWarning, compile

ROOT = Path(__file__).resolve().parents[3]
sys.path.append(str(ROOT / "utils/bench"))
from toolchain import Toolchain  # noqa: E402

TOOLS = Toolchain(Path(), Path(os.environ["CUDA_HOME"]), Path())


def function(body, declarations=""):
    return f"{declarations}\ndefine float @f(float %x, float %y) {{ {body}\n ret float %r }}"


def call(name):
    return function(f"%r = call float @{name}(float %x)", f"declare float @{name}(float)")


REMAINDER = function("%r = frem float %x, %y")
EXPF = "declare float @__nv_expf(float)"
TF32 = """
declare i32 @llvm.nvvm.cvt.float.to.tf32(float, i8, i8, i1)
define i32 @f(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 0, i1 false)
  ret i32 %r
}"""
DEBUG_INFO = """
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "kernel.py", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "k", file: !1, line: 1, type: !DISubroutineType(types: !{}),
                            unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 7, column: 3, scope: !3)
"""


def located_kernel(instruction):
    return (
        f"define ptx_kernel void @k(ptr %p) !dbg !3 {{ {instruction}, !dbg !4\n ret void }}"
        + DEBUG_INFO
    )


def polynomial(degree):
    steps = "".join(
        f"%m{i} = fmul float %s{i}, %s0\n %s{i + 1} = fadd float %m{i}, {i + 2}.0\n"
        for i in range(degree)
    )
    return f"""define ptx_kernel void @k(ptr %p) !dbg !3 {{ %s0 = load float, ptr %p, !dbg !4
        {steps} store float %s{degree}, ptr %p, !dbg !4\n ret void }}{DEBUG_INFO}"""


def count_sass(ptx):
    return len(TOOLS.assemble(ptx, "sm_80")["k"].opcodes)


def execute(ptx, x, y=0.0):
    with tempfile.NamedTemporaryFile("w") as file:
        # The executor takes only what ptxas is not free to fuse.
        file.write(re.sub(r"\b(add|sub|mul)((\.ftz)?\.f32)", r"\1.rn\2", ptx))
        file.flush()
        output = subprocess.check_output(["ptx-run", file.name, "f", repr(x), repr(y)], text=True)
    return struct.unpack(">f", bytes.fromhex(re.search(r"0x(\w{8})", output)[1]))[0]


class Test(unittest.TestCase):
    def fail_to_compile(self, *arguments, **options):
        with self.assertRaises(CompileError) as caught:
            compile(*arguments, **options)
        (diagnostic,) = caught.exception.diagnostics
        self.assertEqual(str(pickle.loads(pickle.dumps(caught.exception))), str(diagnostic))
        return diagnostic


class Inputs(Test):
    def test_remainder_is_exact(self):
        self.assertEqual(execute(compile(REMAINDER, "sm_80"), 1e9, 7), math.fmod(1e9, 7))

    def test_forms_of_input(self):
        ptx = compile(REMAINDER, "sm_80")
        self.assertEqual(compile(REMAINDER.replace("\n", "\r\n").encode(), "SM_80"), ptx)
        self.assertEqual(compile(REMAINDER.encode("utf-8-sig"), "sm_80"), ptx)
        self.assertIn(".version 8.1", compile(REMAINDER, "sm_80", ptx="8.1"))
        stored = ROOT / "test/Compatibility/Inputs/version1-optimized-22.bc"
        self.assertRaisesRegex(TypeError, "pathlib.Path", compile, str(stored), "sm_90")
        self.assertEqual(
            compile(stored, "sm_90", emulate=True),
            compile(stored.read_bytes(), "sm_90", emulate=True),
        )

    def test_library_calls_can_be_kept(self):
        ir = function(
            "%r = call float @__nv_fmodf(float %x, float %y)",
            "declare float @__nv_fmodf(float, float)",
        )
        # Each thread has its own settings.
        choices = [False, True] * 8
        with ThreadPoolExecutor(4) as pool:
            results = pool.map(
                lambda keep: compile(ir, "sm_80", keep_libcalls=keep, libdevice="auto"), choices
            )
        for keep, ptx in zip(choices, results):
            self.assertEqual("// fmod.rz.f32" not in ptx, keep)
            self.assertEqual(execute(ptx, 1e9, 7), 6)

    def test_conversions_can_be_upgraded(self):
        ir = """
            declare i32 @llvm.nvvm.f2tf32.rna(float)
            define i32 @f() { %r = call i32 @llvm.nvvm.f2tf32.rna(float 1.0) ret i32 %r }"""
        self.assertIn("cvt.rna.tf32", compile(ir, "sm_80"))
        self.assertNotIn("cvt.rna.tf32", compile(ir, "sm_80", upgrade_conversions=True))

    def test_linking(self):
        twice = "define float @twice(float %x) { %r = fadd float %x, %x ret float %r }"
        other = twice + "define void @unused() { ret void }"
        self.assertIn("unused", compile(call("twice"), "sm_80", modules=[other]))
        ptx = compile(call("twice"), "sm_80", libraries=[other])
        self.assertNotIn("unused", ptx)
        self.assertEqual(execute(ptx, 21), 42)
        self.assertIn(
            "multiply defined", self.fail_to_compile(twice, "sm_80", modules=[twice]).message
        )

    def test_libraries_that_use_each_other(self):
        """Both functions of the first must see one variable."""
        first = """
            @sum = internal global float 1.0
            declare float @middle(float)
            define float @outer(float %x) noinline {
              store volatile float %x, ptr @sum  %r = call float @middle(float %x)  ret float %r }
            define float @inner(float %x) noinline {
              %s = load volatile float, ptr @sum  %r = fadd float %s, %x  ret float %r }"""
        second = call("inner").replace("@f(float %x, float %y)", "@middle(float %x)")
        for libraries in ([first, second], [second, first]):
            ptx = compile(call("outer"), "sm_80", libraries=libraries)
            self.assertEqual(execute(ptx, 21), 42)

    def test_libdevice(self):
        with self.assertWarnsRegex(CompileWarning, '__nv_cbrtf .* use libdevice="auto"'):
            self.assertIn(".extern", compile(call("__nv_cbrtf"), "sm_80"))
        with self.assertRaisesRegex(CompileError, 'use libdevice="auto"'):
            compile(located_kernel("call float @__nv_expf(float 1.0)") + EXPF, "sm_80", cubin=True)
        for libdevice in ("auto", TOOLS.libdevice):
            self.assertEqual(
                execute(compile(call("__nv_cbrtf"), "sm_80", libdevice=libdevice), 27), 3
            )
        error = self.fail_to_compile(call("llvm.exp.f32"), "sm_80", libdevice="none")
        self.assertIn("libdevice=", error.message)

    def test_libdevice_is_found_in_packages(self):
        """Each place holds a file that is not libdevice, so that the error names it."""
        for variable, path in [
            ("PYTHONPATH", "nvidia/cu13/nvvm/libdevice"),
            ("PYTHONPATH", "nvidia/cuda_nvcc/nvvm/libdevice"),
            ("PYTHONPATH", "triton/backends/nvidia/lib"),
            ("CONDA_PREFIX", "nvvm/libdevice"),
        ]:
            with tempfile.TemporaryDirectory() as folder:
                file = Path(folder, path, "libdevice.10.bc")
                file.parent.mkdir(parents=True)
                file.touch()
                environment = {
                    "PATH": folder,
                    "PYTHONPATH": str(Path(nvptx_ext.__file__).parents[1]),
                }
                environment[variable] = os.pathsep.join(
                    filter(None, [folder, environment.get(variable)])
                )
                for arguments in [
                    ["-m", "nvptx_ext", "compile", "--arch=sm_80", "-"],
                    ["-c", "import nvptx_ext, sys; nvptx_ext.compile(sys.stdin.read(), 'sm_80')"],
                ]:
                    result = subprocess.run(
                        [sys.executable, *arguments],
                        input=call("llvm.exp.f32"),
                        env=environment,
                        capture_output=True,
                        text=True,
                    )
                    self.assertIn(f"'{file}' is not libdevice", result.stderr)

    def test_version_of_a_later_toolkit(self):
        self.assertIn(".version 9.3", compile(REMAINDER, "sm_80", ptx="9.3"))
        self.assertIn(".version 10.0", compile(TF32, "sm_80", ptx=100, emulate=True))

    def test_package_describes_itself(self):
        self.assertIn(f"VERSION {nvptx_ext.__version__} ", (ROOT / "CMakeLists.txt").read_text())
        for name in nvptx_ext.__all__:
            get_type_hints(getattr(nvptx_ext, name))
        self.assertIs(get_type_hints(compile)["target"], str)


class Options(Test):
    def test_contraction(self):
        ir = function("%m = fmul float %x, %x\n %r = fadd float %m, %y")
        x, y = 1 + 2**-12, -(1 + 2**-11)
        self.assertEqual(execute(compile(ir, "sm_80"), x, y), 0)
        self.assertEqual(execute(compile(ir, "sm_80", fma=True), x, y), 2**-24)

    def test_flushing(self):
        ir = function("%r = fmul float %x, %y")
        self.assertEqual(execute(compile(ir, "sm_80"), 2.0**-130, 2), 2**-129)
        self.assertEqual(execute(compile(ir, "sm_80", ftz=True), 2.0**-130, 2), 0)

    def test_approximations(self):
        divide, sqrt = function("%r = fdiv float %x, %y"), call("llvm.sqrt.f32")
        sincos = function(
            "%s = call {float, float} @llvm.sincos.f32(float %x)\n"
            "%r = extractvalue {float, float} %s, 1"
        )
        for ir, options, instruction in [
            (divide, {}, "div.rn.f32"),
            (divide, {"prec_div": False}, "div.full.f32"),
            (divide, {"fast_math": True}, "div.approx.ftz.f32"),
            (sqrt, {}, "sqrt.rn.f32"),
            (sqrt, {"prec_sqrt": False}, "sqrt.approx.f32"),
            (call("__nv_sqrtf"), {"libdevice": "auto"}, "sqrt.rn.f32"),
            (call("llvm.sin.f32"), {"fast_math": True}, "sin.approx"),
            (sincos, {"fast_math": True}, "cos.approx"),
            (divide, {"prec_div": True, "fast_math": True}, "div.rn.ftz.f32"),
            (divide, {"fast_math": True, "ftz": False}, "div.approx.f32"),
            (sqrt, {"fast_math": True, "prec_sqrt": True}, "sqrt.rn.ftz.f32"),
        ]:
            self.assertIn(instruction, compile(ir, "sm_80", **options))

    def test_remainder_stays_exact_with_fast_math(self):
        self.assertEqual(execute(compile(REMAINDER, "sm_80", fast_math=True), 1e9, 7), 6)

    def test_line_tables_cost_nothing(self):
        ir = polynomial(15)
        bare = re.sub(r",? !dbg !\d", "", ir.replace(DEBUG_INFO, ""))
        ptx = compile(ir, "sm_80", line_tables=True)
        self.assertRegex(ptx, r"\.loc\s+1 7 3")
        self.assertEqual(count_sass(ptx), count_sass(compile(bare, "sm_80")))
        self.assertEqual(count_sass(ptx) - count_sass(compile(bare, "sm_80", fma=True)), 15)
        self.assertIn(".target sm_80, debug", compile(ir, "sm_80"))

    def test_cubin(self):
        with self.assertWarnsRegex(CompileWarning, "ptxas: "):
            cubin = compile(polynomial(1), "sm_80", cubin=True, ptxas_options=["-v"])
        self.assertEqual(cubin[:4], b"\x7fELF")

    def test_misspelt_keyword(self):
        self.assertRaisesRegex(TypeError, "fastmath", compile, REMAINDER, "sm_80", fastmath=True)


class Errors(Test):
    def test_location(self):
        ir = located_kernel("store atomic i32 1, ptr %p release, align 4")
        error = self.fail_to_compile(ir, "sm_60")
        self.assertEqual(
            (error.severity, error.file, error.line, error.column, error.function),
            ("error", "kernel.py", 7, 3, "k"),
        )
        error = self.fail_to_compile("\n  nonsense", "sm_80", name="k.ll")
        self.assertEqual((error.file, error.line, error.column), ("k.ll", 2, 3))

    def test_advice_is_in_keywords(self):
        message = self.fail_to_compile(TF32, "sm_80").message
        self.assertTrue(message.endswith('use target="sm_90" or emulate=True'), message)
        self.assertIn("unknown target", self.fail_to_compile(TF32, "sm_99").message)

    def test_mistakes_of_a_newcomer(self):
        for arguments, options, advice in [
            (("kernle.ll", "sm_80"), {}, "there is no file 'kernle.ll'"),
            ((None, "sm_80"), {}, "a module is a str, bytes or a pathlib.Path, not NoneType"),
            ((REMAINDER, 86), {}, 'a str such as "sm_86", not 86'),
            ((REMAINDER, (8, 6)), {}, 'a str such as "sm_86"'),
            ((REMAINDER, "sm_80"), {"libdevice": True}, 'libdevice takes a path, "auto"'),
        ]:
            self.assertRaisesRegex(TypeError, advice, compile, *arguments, **options)
        self.assertIn("sm_", self.fail_to_compile(REMAINDER, "80").message)
        reason = nvptx_ext.query_conversion("float", "e4m3", "sm_90").reason
        self.assertIn("use saturate=True or emulate=True", reason)
        reason = nvptx_ext.query_conversion("float", "ue8m0", "sm_90", rounding="none").reason
        self.assertRegex(reason, 'with rounding="none"; use rounding="rz"')

    def test_only_a_near_name_is_offered(self):
        for name, is_near in [("sqrt.rn.ff", True), ("banana.split", False), ("cvt.a.b.c", False)]:
            message = self.fail_to_compile(call(f"llvm.nvvm.{name}"), "sm_80").message
            self.assertEqual("did you mean" in message, is_near, message)

    def test_ptxas(self):
        ir = located_kernel('call void asm sideeffect "bogus;", ""()')
        error = self.fail_to_compile(ir, "sm_80", cubin=True, line_tables=True)
        self.assertEqual((error.file, error.line, error.function), ("kernel.py", 7, "k"))
        self.assertIn("bogus", error.message)
        error = self.fail_to_compile(REMAINDER, "sm_80", cubin=True, ptxas="no such program")
        self.assertIn("cannot run 'no such program'", error.message)

    def test_threads_survive_fatal_errors(self):
        def work(_):
            error = self.fail_to_compile('define void @f() gc "unknown" { ret void }', "sm_80")
            self.assertIn("unsupported GC", error.message)
            return compile(REMAINDER, "sm_80")

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(set(pool.map(work, range(16))), {compile(REMAINDER, "sm_80")})


class Process(Test):
    def test_gil_is_released(self):
        """The compile waits for a ptxas that only ends once Python code has run meanwhile."""
        with tempfile.TemporaryDirectory() as folder:
            ptxas, pipe = Path(folder, "ptxas"), Path(folder, "ptxas.pipe")
            os.mkfifo(pipe)
            ptxas.write_text('#!/bin/sh\necho > "$0.pipe"\ntimeout 60 cat "$0.pipe"\nexit 1\n')
            ptxas.chmod(0o700)

            def answer():
                pipe.read_text()
                pipe.write_text("ptxas error : from Python")

            threading.Thread(target=answer, daemon=True).start()
            error = self.fail_to_compile(REMAINDER, "sm_80", cubin=True, ptxas=ptxas)
        self.assertEqual(error.message, "ptxas: from Python")

    def test_no_signal_handler_is_touched(self):
        script = f"""if True:
            import nvptx_ext, re, threading
            caught = lambda: re.search("SigCgt.*", open("/proc/self/status").read())[0]
            threading.Thread().start()  # The C library has a handler for its threads.
            before = caught()
            nvptx_ext.compile({REMAINDER!r}, "sm_80", cubin=True)
            assert caught() == before"""
        subprocess.run([sys.executable, "-c", script], check=True)

    def test_stuck_ptxas_can_be_interrupted(self):
        with tempfile.TemporaryDirectory() as folder:
            ptxas = Path(folder, "ptxas")
            ptxas.write_text('#!/bin/sh\necho $$ > "$0.pid"\nkill -INT $PPID\nexec sleep 600\n')
            ptxas.chmod(0o700)
            self.addCleanup(
                signal.signal,
                signal.SIGINT,
                signal.signal(signal.SIGINT, signal.default_int_handler),
            )
            with self.assertRaises(KeyboardInterrupt):
                compile(REMAINDER, "sm_80", cubin=True, ptxas=ptxas)
            process = Path("/proc", Path(folder, "ptxas.pid").read_text().strip())
        deadline = time.monotonic() + 60
        while process.exists():
            self.assertLess(time.monotonic(), deadline)

    def test_fork_while_threads_compile(self):
        script = f"""if True:
            import nvptx_ext, os, signal, threading
            work = lambda: nvptx_ext.compile({REMAINDER!r}, "sm_80")
            def keep_working():
                while True:
                    work()
            for _ in range(2):
                threading.Thread(target=keep_working, daemon=True).start()
            for _ in range(100):
                if os.fork() == 0:
                    signal.alarm(60)
                    os._exit(not work())
                if os.wait()[1]:
                    os._exit(1)
            os._exit(0)"""
        subprocess.run([sys.executable, "-W", "ignore", "-c", script], check=True)

    def test_llvm_is_hidden(self):
        library = ctypes.CDLL(str(nvptx_ext._library.PATH))
        self.assertTrue(hasattr(library, "NVPTXExtCompile"))
        self.assertFalse(hasattr(library, "LLVMContextCreate"))
        self.assertNotIn("libLLVM", Path("/proc/self/maps").read_text())


class Retargeting(Test):
    def test_call_and_command(self):
        native = nvptx_ext.compile(TF32, "sm_90")
        ours = nvptx_ext.retarget(native.encode() + b"\0", "SM_80")
        self.assertIn(".target sm_80", ours)
        self.assertNotIn("cvt.rn.tf32", ours)
        command = [sys.executable, "-m", "nvptx_ext", "retarget", "--arch=sm_80", "-"]
        self.assertEqual(subprocess.check_output(command, input=native, text=True), ours)
        with self.assertRaises(nvptx_ext.CompileError) as caught:
            nvptx_ext.retarget(
                native.replace("ret;", "wgmma.fence.sync.aligned;"), "sm_80", name="k"
            )
        (error,) = caught.exception.diagnostics
        self.assertEqual((error.file, error.column), ("k", 2))

    def test_options(self):
        kernel = (
            ".version 8.4 .target sm_90a .address_size 64 .entry k() { wgmma.fence.sync.aligned; }"
        )
        with self.assertWarnsRegex(nvptx_ext.CompileWarning, "in function k: it will trap"):
            ours = nvptx_ext.retarget(kernel, "sm_80", ptx="8.0", skip_unsupported=True)
        self.assertIn(".version 8.0 .target sm_80", ours)
        self.assertIn("trap;", ours)
        uncalled = kernel.replace(".entry", ".visible .func")
        self.assertRaises(nvptx_ext.CompileError, nvptx_ext.retarget, uncalled, "sm_80")
        self.assertIn("trap;", nvptx_ext.retarget(uncalled, "sm_80", whole_program=True))

    def test_cubin_and_virtual_target(self):
        native = nvptx_ext.compile(REMAINDER, "sm_90")
        self.assertEqual(
            nvptx_ext.retarget(native, "compute_80"), nvptx_ext.retarget(native, "sm_80")
        )
        with self.assertWarnsRegex(nvptx_ext.CompileWarning, "'sm_80'|registers|gmem"):
            cubin = nvptx_ext.retarget(native, "sm_80", cubin=True, ptxas_options=["-v"])
        self.assertEqual(cubin[:4], b"\x7fELF")

    def test_compile_refers_ptx_to_retarget(self):
        native = nvptx_ext.compile(REMAINDER, "sm_90")
        self.assertRaisesRegex(
            nvptx_ext.CompileError, "PTX.*retarget", nvptx_ext.compile, native, "sm_80"
        )

    def test_wrap(self):
        nvcc = Path(os.environ["CUDA_HOME"], "bin/nvcc")
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "k.cu").write_text("__global__ void k() {}")
            wrap = [sys.executable, "-m", "nvptx_ext", "wrap", "--arch=sm_80", nvcc]
            log = subprocess.check_output(
                [*wrap, "-arch=sm_89", "-Xptxas=-v", "-fatbin", "k.cu"],
                cwd=folder,
                stderr=subprocess.STDOUT,
                text=True,
            )
        self.assertIn("for 'sm_80'", log)


class Queries(Test):
    def test_levels(self):
        for target, level in [("sm_89", "native"), ("sm_80", "emulated")]:
            support = nvptx_ext.query_conversion("float", "e4m3", target, saturate=True, ptx=81)
            self.assertEqual(support.level, level)
        support = nvptx_ext.query_conversion("float", "e2m1", "sm_90", rounding="rz")
        self.assertEqual(support.level, "unsupported")
        self.assertIn("needs sm_90", nvptx_ext.query_module(TF32, "sm_80").reason)
        self.assertEqual(nvptx_ext.query_module(TF32, "sm_90"), nvptx_ext.Support("native", ""))

    def test_all_that_compile_refuses(self):
        def query(body, target):
            return nvptx_ext.query_module(f"define void @f(ptr %p) {{ {body} ret void }}", target)

        product = """%d = call {i32, i32} asm "mma.sync.aligned.m16n8k16.row.col.f16.e4m3.e4m3.f16
            {$0, $1}, {$2, $2}, {$2}, {0, 0};", "=r,=r,r"(i32 1)  store {i32, i32} %d, ptr %p"""
        self.assertEqual(query(product, "sm_120").level, "native")
        self.assertEqual(query(product, "sm_75").level, "emulated")
        self.assertIn("or emulate=True", query(product, "sm_80").reason)
        self.assertEqual(query(product, "sm_70").level, "emulated")
        self.assertEqual(query(product, "sm_61").level, "unsupported")
        fence = 'call void asm sideeffect "wgmma.fence.sync.aligned;", ""()'
        self.assertEqual(query(fence, "sm_90a").level, "native")
        self.assertIn('use target="sm_90a"', query(fence, "sm_80").reason)
        wide = "%x = load fp128, ptr %p  %y = fadd fp128 %x, %x  store fp128 %y, ptr %p"
        self.assertEqual(query(wide, "sm_80").level, "unsupported")

    def test_names_are_in_the_order_of_the_headers(self):
        flags = (ROOT / "include/nvptx-ext/Flags.h").read_text()
        for macro, literal in [
            ("NUMBER_FORMATS", nvptx_ext._support.Format),
            ("ROUNDING_MODES", nvptx_ext._support.Rounding),
        ]:
            body = re.search(rf"#define NVPTX_EXT_{macro}(.*?)\n\n", flags, re.S)[1]
            rows = re.findall(r"NVPTX_EXT_(?:ROUND_)?(\w+), (\d+)", body)
            self.assertEqual(rows, [(n.upper(), str(i)) for i, n in enumerate(get_args(literal))])
        api = (ROOT / "include/nvptx-ext-c/NVPTXExt.h").read_text()
        for enum, literal in [
            ("ConversionKind", nvptx_ext._support.Kind),
            ("Support", nvptx_ext._support.Level),
            ("Severity", nvptx_ext._diagnostics.Severity),
        ]:
            body = re.search(rf"enum NVPTXExt{enum} {{(.*?)}}", api, re.S)[1]
            names = re.findall(r"NVPTX_EXT_(\w+)", body)
            self.assertEqual(tuple(map(str.lower, names)), get_args(literal))


if __name__ == "__main__":
    unittest.main()
