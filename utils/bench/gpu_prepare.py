"""Writes the PTX and the programs that utils/dev gpu-run checks and times on a GPU."""

import argparse
import re
import shutil
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import blocks
import conversions
import copies
import make_math
import make_products
import make_remainders
import math_functions
import products
import remainders
from kernels import Signature, add_kernels, map_kernel, probe_kernel, time_block_kernel, time_kernel
from make_conversions import expand, make_module
from toolchain import Toolchain, run

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
WHOLE = Path(__file__).parents[2] / "test/WholePrograms/Inputs"
# Each checks itself.
PROGRAMS = [EXAMPLES / "fp8.cu", *(WHOLE / f"{n}.cu" for n in ("algorithms", "cutlass", "runtime"))]
# The driver compiles PTX for this target for every later GPU.
BASELINE = "sm_75"
# Each emulates in its own way.
EMULATING = [BASELINE, "sm_80"]
# Each target that brings conversions, with the newest other one whose files its GPUs run too.
NATIVE = {
    "sm_80": None,
    "sm_89": "sm_80",
    "sm_90": "sm_89",
    "sm_100": "sm_90",
    "sm_100f": "sm_100",
    "sm_110f": "sm_100",
    "sm_120f": "sm_100",
    "sm_100a": "sm_100f",
    "sm_103a": "sm_100f",
    "sm_110a": "sm_110f",
    "sm_120a": "sm_120f",
    "sm_121a": "sm_120f",
}
TIMED = [f"{name}_v2" for name in conversions.NAMES]
# These have sequences of their own: constant divisors, and flushed subnormals.
REMAINDER_VARIANTS = [
    "fmod_rz,rn,rm,rp_f32,f64,f16,bf16_by:1,by:-8,by:0.25,by:-3,by:6.283185307179586",
    "fmod_rz,rn,rm,rp_f32_ftz,ftzin,ftzout",
    "fmod_rz,rn,rm,rp_f32_ftz_by:4,by:3",
]
# The cases of standard-check that we expand, and that have a result for every operand.
ROUNDED = (
    "^(strict_(fadd|fmul|fdiv|sqrt|fma|ldexp)|fptrunc_round|fma|modf)_"
    "|^(strict_[su]itofp|fpto[su]i_sat)_.*i(64|128)|^to_Float8E5M2_"
)


# Widenings of this length have sequences of their own.
BLOCKS = ["e2m1_to_e4m3,half,bfloat_rn_,interleaved_v8", "e2m1,e4m3_to_half,bfloat_rn_block_v8"]


def make_kernels(f: Signature) -> str:
    return probe_kernel(f) + (time_kernel(f) if f.name in TIMED else "")


def compile_conversions(tools: Toolchain, names: list[str], target: str, option: str) -> str:
    # As internal functions, the conversions live on only in their kernels and probes.
    ir = make_module(names).replace("define ", "define internal ")
    return tools.compile(add_kernels(ir, make_kernels), target, tools.plugin, option)


def list_forms(tools: Toolchain, *target: str) -> dict[str, str]:
    """The forms to check. With a target, its own, each with its lowest PTX version."""
    command = ["list-native", *target] if target else ["list-forms"]
    listing = run(tools.build / "bin/nvptx-ext-reference", *command)
    # The other forms leave a NaN's sign and payload unspecified.
    return {
        name: detail
        for name, detail in map(str.split, listing.splitlines())
        if not re.search(r"(?<!double)_to_(float|double)|^(\w+)_to_\2_", name)
    }


def lower_version(tools: Toolchain, ptx: str, target: str) -> str:
    """nvcc writes its own .version. This puts in the lowest that ptxas takes."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.ptx")
        ptxas = [tools.cuda / "bin/ptxas", f"-arch={target}", source, "-o", f"{source}.cubin"]
        for version in run(tools.build / "bin/nvptx-ext-reference", "list-versions").split():
            source.write_text(re.sub(r"(?m)^\.version .*", f".version {version}", ptx))
            if subprocess.run([*map(str, ptxas)], capture_output=True, check=False).returncode == 0:
                return source.read_text()
    return ptx


def prepare_conversions(tools: Toolchain) -> dict[str, str]:
    headers = conversions.compile_headers(tools, "sm_80")
    files = {"headers-sm_80": lower_version(tools, headers, "sm_80")}
    long = [name for pattern in BLOCKS for name in expand(pattern)]
    names = list(dict.fromkeys([*list_forms(tools), *TIMED, *long]))
    for target in EMULATING:
        files[f"emulated-{target}"] = compile_conversions(tools, names, target, conversions.EMULATE)

    # A file for each PTX version, so that an older driver runs all that it can.
    forms = {target: list_forms(tools, target) for target in NATIVE}
    for target, older in NATIVE.items():
        by_version = defaultdict(list)
        for name, version in forms[target].items():
            if not older or name not in forms[older]:
                by_version[version].append(name)
        for version, group in by_version.items():
            files[f"native-{target}-ptx{version}"] = compile_conversions(
                tools, group, target, f"-nvptx-ext-ptx={version}"
            )
    return files


def prepare_blocks(tools: Toolchain) -> dict[str, str]:
    """For sm_80, so that a newer GPU runs the emulation too."""
    ours = conversions.compile_ours(
        tools, blocks.HAND_TUNED, "sm_80", time_block_kernel, conversions.EMULATE
    )
    hand_tuned = lower_version(tools, blocks.compile_peers(tools, "sm_80"), "sm_80")
    return {"blocks-ours": ours, "blocks-hand-tuned": hand_tuned}


def prepare_products(tools: Toolchain) -> dict[str, str]:
    """A newer GPU runs the emulations too. Only sm_89 and later have fp8 to compare with."""
    fp8 = make_products.make_module("^k32_f32_e[45]m._e[45]m.$")
    files = {"products-native": tools.compile(fp8, "sm_89", "-mattr=+ptx84")}
    # One of each way to emulate, and each pair of fp8.
    ir = make_products.make_module(
        r"^k32_f32_e[45]m._e[45]m.$|_(f16_f16|bf16|tf32|s8_u8|s4_u4|e2m3_e3m2)|^k64.*X$|e4m3_e5m2_mx.*X$",
        as_asm=True,
    )
    for target in ["sm_70", *EMULATING]:
        files[f"products-emulated-{target}"] = tools.compile(
            ir, target, tools.plugin, conversions.EMULATE
        )
    for target in EMULATING:
        gemm = tools.compile_with_clang(EXAMPLES / "gemm.cu", target)
        files[f"gemm-{target}"] = lower_version(tools, gemm, target)
    cutlass = lower_version(tools, products.compile_cutlass(tools), "sm_89")
    files["gemm-cutlass-native"] = cutlass
    return files | {f"gemm-cutlass-{each}": tools.retarget(cutlass, each) for each in EMULATING}


def prepare_copies(tools: Toolchain) -> dict[str, str]:
    """The kernels build their own maps, so an H100 runs the emulations beside its own."""
    native = lower_version(tools, copies.compile_kernels(tools), "sm_90a")
    emulated = {f"copies-emulated-{each}": tools.retarget(native, each) for each in EMULATING}
    return {"copies-native": native} | emulated


def prepare_remainders(tools: Toolchain) -> dict[str, str]:
    files = {
        f"remainders-{peer}": remainders.compile_peer(
            tools, peer, BASELINE, *([map_kernel] if peer == "ours" else []), time_kernel
        )
        for peer in ("ours", "libdevice", "stock")
    }
    names = [name for pattern in REMAINDER_VARIANTS for name in make_remainders.expand(pattern)]
    ir = add_kernels(make_remainders.make_module(names), map_kernel)
    return files | {"remainders-variants": tools.compile(ir, BASELINE, tools.plugin)}


def wrap_case(name: str, parameters: str) -> str:
    """check_NAME(x, y) makes the operands of a case from two words, and one of its result."""
    words = ["%x", "%y", "%y", "%x", "%z", "%z"][: parameters.count("i64")]
    return f"""define i64 @check_{name}(i64 %x, i64 %y) {{
  %z = xor i64 %x, 21845
  %all = call [1 x <2 x i64>] @{name}({", ".join(f"i64 {word}" for word in words)})
  %words = extractvalue [1 x <2 x i64>] %all, 0
  %result = call i64 @llvm.vector.reduce.xor.v2i64(<2 x i64> %words)
  ret i64 %result
}}{map_kernel(Signature(f"check_{name}", "i64", ["i64", "i64"]))}
"""


def prepare_standard(tools: Toolchain) -> dict[str, str]:
    ir = run(tools.build / "bin/standard-check", "write", f"--filter={ROUNDED}")
    # A NaN's sign and payload are unspecified, so it counts as zero.
    ir = re.sub(
        r"%r0.bits = bitcast (half|bfloat|float|double) %r ",
        r"%nan = fcmp uno \1 %r, %r\n%number = select i1 %nan, \1 0.0, \1 %r\n"
        r"%r0.bits = bitcast \1 %number ",
        ir,
    )
    ir += "".join(wrap_case(*case) for case in re.findall(r"(?m)^define .* @(\w+)\((.*)\)", ir))
    files = {
        f"rounded-{target}": run(tools.llvm / "llc", tools.plugin, f"-mcpu={target}", text=ir)
        for target in (BASELINE, "sm_90")
    }
    ours = add_kernels(make_math.make_module(), map_kernel)
    libdevice = f"-nvptx-ext-libdevice={tools.libdevice}"
    return files | {
        "math-ours": tools.compile(ours, BASELINE, tools.plugin, libdevice),
        "math-nvcc": lower_version(tools, math_functions.compile_cuda(tools, BASELINE), BASELINE),
    }


def build_programs(tools: Toolchain, folder: Path) -> None:
    """From code for sm_120a, so that each GPU from a T4 to a B200 loads a cubin of ours."""
    gpus = [f"--arch={gpu}" for gpu in (*EMULATING, "sm_90", "sm_100")]
    options = ["-gencode=arch=compute_120a,code=sm_120a", "-cudart=shared", "-std=c++17"]
    options += ["--expt-relaxed-constexpr", f"-I{tools.cutlass}"]
    for source in PROGRAMS:
        run(
            tools.build / "bin/nvptx-ext",
            "wrap",
            *gpus,
            tools.cuda / "bin/nvcc",
            *options,
            source,
            "-o",
            folder / f"{source.stem}.program",
        )
    # The other machine may have no toolkit.
    shutil.copy(next(tools.cuda.glob("lib*/libcudart.so.??")), folder)


def main() -> None:
    parser = argparse.ArgumentParser(prog="utils/dev gpu-prepare", description=__doc__)
    Toolchain.add_options(parser)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    tools = Toolchain(args.llvm, args.cuda, args.build, args.cutlass)

    files = prepare_conversions(tools) | prepare_blocks(tools) | prepare_products(tools)
    files |= prepare_remainders(tools) | prepare_standard(tools) | prepare_copies(tools)
    args.folder.mkdir(parents=True, exist_ok=True)
    for name, ptx in files.items():
        (args.folder / f"{name}.ptx").write_text(ptx)
    build_programs(tools, args.folder)
    print(f"wrote {len(files)} PTX files and {len(PROGRAMS)} programs into {args.folder}")


if __name__ == "__main__":
    main()
