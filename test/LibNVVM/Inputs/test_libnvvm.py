"""Needs CUDA_HOME, and in OURS the path of our library."""

import os
import re
import subprocess
import unittest
from ctypes import byref, c_int, c_size_t
from itertools import product
from pathlib import Path

from nvvm import HEAD, NVVM, VERSION

CUDA = Path(os.environ["CUDA_HOME"])
OURS, THEIRS = NVVM(os.environ["OURS"]), NVVM(CUDA / "nvvm/lib64/libnvvm.so")
LIBDEVICE = (CUDA / "nvvm/libdevice/libdevice.10.bc").read_bytes()


def function(body, type="float", declarations=""):
    head = f"define {type} @f({type} %x, {type} %y, {type}* %p)"
    return f"{HEAD}{declarations}\n{head} {{ {body}\n ret {type} %r }}{VERSION}"


def call(name, flags=""):
    body = f"%r = call {flags} float @{name}(float %x)"
    return function(body, declarations=f"declare float @{name}(float)")


def use_intrinsic(name, result, arguments):
    """An argument is a type, or a type and a constant. The result is stored."""
    types = [argument.split(" ")[0] for argument in arguments]
    values = [text if " " in text else f"{text} %a{i}" for i, text in enumerate(arguments)]
    parameters = [value for value in values if "%" in value]
    body = f"call {result} @llvm.nvvm.{name}({', '.join(values)})"
    if result != "void":
        parameters.append(f"{result}* %out")
        body = f"%r = {body}\n store {result} %r, {result}* %out"
    return (
        f"{HEAD}declare {result} @llvm.nvvm.{name}({', '.join(types)})\n"
        f"define void @f({', '.join(parameters)}) {{ {body}\n ret void }}{VERSION}"
    )


def struct(type, count):
    return f"{{{', '.join([type] * count)}}}"


SUM = function("%r = fadd float %x, %y")


class Test(unittest.TestCase):
    def compare_opcodes(self, ir, pattern, *options):
        """Compares those that start with the pattern, and returns our PTX."""
        lists = []
        for library in (THEIRS, OURS):
            code, ptx, log = library.run([ir], *options, libraries=[LIBDEVICE])
            self.assertEqual(code, "NVVM_SUCCESS", log)
            # An atom is relaxed and for the device, unless it says otherwise.
            text = ptx.replace(".relaxed.gpu", "").replace("membar.gpu", "membar.gl")
            opcodes = re.findall(rf"^\s+((?:{pattern})[\w.:]*)", text, re.M)
            lists.append([sorted(opcode.split(".")) for opcode in opcodes])
        self.assertTrue(lists[0], ir)
        self.assertEqual(*lists, f"{options} {ir}")
        return ptx


class Opcodes(Test):
    def test_options(self):
        root = "%s = call fast float @llvm.sqrt.f32(float %x)\n %r = fdiv fast float 1.0, %s"
        modules = [
            *(
                function(f"%r = fdiv {flags} {type} {dividend}, %y", type)
                for flags, type, dividend in product(
                    ["", "fast"], ["float", "double"], ["%x", "1.0"]
                )
            ),
            function("%m = fmul float %x, %y\n %r = fadd float %m, %x"),
            function(root, declarations="declare float @llvm.sqrt.f32(float)"),
            call("llvm.sqrt.f32", "fast"),
            *map(call, ["llvm.sqrt.f32", "llvm.nvvm.sqrt.f", "__nv_sqrtf", "__nv_floorf"]),
        ]
        choices = [
            [],
            ["-fma=0"],
            ["-prec-div=0"],
            ["-prec-sqrt=0"],
            ["-prec-div=0", "-prec-sqrt=0"],
        ]
        for ir, options, flushing in product(modules, choices, ["-ftz=0", "-ftz=1"]):
            self.compare_opcodes(ir, "add|mul|fma|div|rcp|r?sqrt|cvt", flushing, *options)

    def test_atomics(self):
        add = "declare double @llvm.nvvm.atomic.load.add.f64.p0f64(double*, double)"
        modules = [
            function(
                "%r = call double @llvm.nvvm.atomic.load.add.f64.p0f64(double* %p, double %x)",
                "double",
                add,
            )
        ]
        for ordering in ("monotonic", "acquire", "seq_cst"):
            exchange = f"%s = cmpxchg i32* %p, i32 %x, i32 %y {ordering} {ordering}"
            modules.append(function(f"{exchange}\n %r = extractvalue {{i32, i1}} %s, 0", "i32"))
            modules.append(function(f"%r = atomicrmw add i32* %p, i32 %x {ordering}", "i32"))
        for ir, arch in product(modules, ["75", "90", "100"]):
            self.compare_opcodes(ir, "atom|fence|membar", f"-arch=compute_{arch}")
        shared = "addrspacecast (i32 addrspace(3)* @lock to i32*)"
        body = f"cmpxchg volatile i32* {shared}, i32 %x, i32 %y monotonic monotonic"
        body += "\n %r = add i32 %x, 0"
        self.compare_opcodes(function(body, "i32", "@lock = addrspace(3) global i32 undef"), "atom")

    def test_intrinsics_of_the_specification(self):
        pair = "{i32, i1}"
        calls = [(f"match.all.sync.{type}", pair, ["i32", type]) for type in ("i32", "i64")]
        for mode in range(4):
            calls.append(("shfl.sync.i32", pair, ["i32", f"i32 {mode}", "i32", "i32", "i32"]))
            calls.append(("vote.sync", pair, ["i32", f"i32 {mode}", "i1"]))
        calls += [("membar", "void", [f"i32 {mode}"]) for mode in (0, 1, 2, 4)]
        calls += [("cluster.barrier", "void", [f"i32 {mode}"]) for mode in (0, 1, 16)]
        calls.append(("tex.unified.1d.v4f32.s32", struct("float", 4), ["i64", "i32"]))
        fragments = {"f16": ("i32", 4), "f32": ("float", 8)}
        for shape, layout in zip(["m16n16k16", "m32n8k16", "m8n32k16"], [0, 1, 1]):
            place = ["i32", f"i32 {layout}"]
            for matrix in "ab":
                calls.append(
                    (f"hmma.{shape}.ld.{matrix}.p0i32", struct("i32", 8), ["i32*", *place])
                )
            for d, (type, count) in fragments.items():
                suffix, result = f"c.{d}.p0{'i32' if d == 'f16' else d}", struct(type, count)
                calls.append((f"hmma.{shape}.ld.{suffix}", result, [f"{type}*", *place]))
                calls.append(
                    (f"hmma.{shape}.st.{suffix}", "void", [f"{type}*", *place, *[type] * count])
                )
                for index, (c, (c_type, c_count)) in enumerate(fragments.items()):
                    flags = [f"i32 {layout + 2 * index}", "i32 0"]
                    calls.append(
                        (
                            f"hmma.{shape}.mma.{d}.{c}",
                            result,
                            [*flags, *["i32"] * 16, *[c_type] * c_count],
                        )
                    )
        for each in calls:
            pattern = "shfl|vote|match|membar|fence|barrier|tex|wmma"
            ptx = self.compare_opcodes(use_intrinsic(*each), pattern, "-arch=compute_90")
            assemble = [CUDA / "bin/ptxas", "-arch=sm_90", "-c", "/dev/stdin", "-o", os.devnull]
            subprocess.run(assemble, input=ptx, text=True, check=True)


class Codes(Test):
    def test_programs(self):
        cases = [([SUM], [option]) for option in ("-x", "-opt=4", "-arch=compute_99", "-ftz=2")]
        cases += [([SUM], [option]) for option in ("-g", "-opt=0", "-jump-table-density=50")]
        cases += [
            ([SUM], ["-split-compile=2", "-maxreg=32", "-Ofast-compile=0", "-restrict", "-w"])
        ]
        cases += [
            ([SUM.replace("i32 2, i32 0", numbers)], [])
            for numbers in ("i32 1, i32 11", "i32 2, i32 1", "i32 2, i32 0, i32 4, i32 0")
        ]
        cases += [(modules, []) for modules in ([], ["banana"], [SUM, SUM], [SUM])]
        for (modules, options), action in product(cases, ["Compile", "Verify"]):
            code, ptx, log = OURS.run(modules, *options, action=action)
            self.assertEqual(code, THEIRS.run(modules, *options, action=action)[0], log)
            self.assertEqual(bool(log), code != "NVVM_SUCCESS")
            self.assertEqual(bool(ptx), code == "NVVM_SUCCESS" and action == "Compile")

    def test_queries_and_nulls(self):
        def ask(library):
            api, numbers, size = library.api, [c_int() for _ in range(6)], c_size_t()
            codes = [
                api.nvvmVersion(*map(byref, numbers[:2])),
                api.nvvmIRVersion(*map(byref, numbers[2:])),
                api.nvvmLLVMVersion(b"compute_80", byref(c_int())),
                api.nvvmLLVMVersion(b"banana", byref(c_int())),
                api.nvvmCreateProgram(None),
                api.nvvmAddModuleToProgram(None, b"x", c_size_t(1), None),
                api.nvvmAddModuleToProgram(library.create(), None, size, None),
                api.nvvmCompileProgram(None, 0, None),
                api.nvvmGetProgramLogSize(None, byref(size)),
            ]
            return codes, [n.value for n in numbers], list(map(api.nvvmGetErrorString, range(10)))

        self.assertEqual(ask(OURS), ask(THEIRS))

    def test_refusals(self):
        code, _, log = OURS.run([SUM], "-gen-lto")
        self.assertEqual(code, "NVVM_ERROR_INVALID_OPTION")
        self.assertIn("turn link-time optimization off", log)
        code, _, log = OURS.run([use_intrinsic("barrier.cluster.wait", "void", [])])
        self.assertEqual(code, "NVVM_ERROR_COMPILATION")
        self.assertRegex(log, "in function f: .* use -arch=sm_90")

    def test_defaults(self):
        self.assertIn(".version 8.0\n.target sm_75\n", OURS.run([SUM])[1])
        narrow = '%h = call i16 asm "cvt.rn.satfinite.e4m3x2.f32 $0, $1, $1;", "=h,f"(float %x)'
        ir = function(f"{narrow}\n %r = uitofp i16 %h to float")
        self.assertIn("e4m3x2", OURS.run([ir], "-arch=compute_89")[1])
        result = subprocess.check_output(
            ["ptx-run", "-", "f", "1", "0", "0"], input=OURS.run([ir])[1], text=True
        )
        self.assertEqual(result.split()[0], str(0x3838))


if __name__ == "__main__":
    unittest.main()
