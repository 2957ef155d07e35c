"""Our emulated conversions, and those of NVIDIA's headers."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Callable

from kernels import Signature, add_kernels, size_kernels
from make_conversions import expand, make_module
from toolchain import Kernel, Toolchain, run

EMULATE = "-nvptx-ext-emulate"
PEER_SOURCE = Path(__file__).with_name("nvidia_headers.cu")
PATTERNS = [
    "float_to_e4m3,e5m2,e2m3,e3m2,e2m1_rn_sat",
    "float_to_e4m3,e5m2_rn",
    "e4m3,e5m2,e2m3,e3m2,e2m1_to_half_rn",
    "float_to_ue8m0_rz,rp_sat",
    "float_to_bfloat_rn",
]
NAMES = [name for pattern in PATTERNS for name in expand(pattern)]


def compile_ours(
    tools: Toolchain,
    names: list[str],
    target: str,
    maker: Callable[[Signature], str],
    *options: str,
) -> str:
    return tools.compile(add_kernels(make_module(names), maker), target, tools.plugin, *options)


def compile_headers(tools: Toolchain, target: str) -> str:
    return run(tools.cuda / "bin/nvcc", "-O3", f"-arch={target}", "-ptx", PEER_SOURCE, "-o", "-")


def describe(kernels: dict[str, Kernel], name: str) -> str:
    size, copy = kernels[f"size_{name}"].opcodes, kernels[f"copy_{name}"].opcodes
    notes = ""
    for note, pattern in {
        "branches": r"BRA|BRX|CALL",
        "f64": r"D(ADD|MUL|FMA|SETP)|.*\.F64",
    }.items():
        added = sum(bool(re.match(pattern, op)) for op in size)
        added -= sum(bool(re.match(pattern, op)) for op in copy)
        notes += f", {added} {note}" if added else ""
    return f"{len(size) - len(copy)}{notes}"


def measure(tools: Toolchain) -> Iterator[list[str]]:
    yield ["Conversion", "Target", "2 elements", "4", "8", "NVIDIA's headers, 2 elements"]
    for target in ("sm_80", "sm_75"):
        lengths = ["v2", "v4", "v8"]
        names = [f"{name}_{length}" for name in NAMES for length in lengths]
        ours = tools.assemble(compile_ours(tools, names, target, size_kernels, EMULATE), target)
        headers = tools.assemble(compile_headers(tools, target), target)
        for name in NAMES:
            yield [
                name.replace("_half_rn", "_half").replace("_", " "),
                target,
                *(describe(ours, f"{name}_{length}") for length in lengths),
                describe(headers, f"{name}_v2"),
            ]


def measure_stochastic(tools: Toolchain) -> Iterator[list[str]]:
    yield ["Conversion", "Elements", "sm_90", "For each element", "sm_120", "Native, sm_103a"]
    patterns = ["float_to_half,bfloat_rs_,sat_v2", "float_to_e4m3,e5m2,e2m3,e3m2,e2m1_rs_sat_v4"]
    names = [name for pattern in patterns for name in expand(pattern)]
    hopper, *others = (
        tools.assemble(compile_ours(tools, names, target, size_kernels, EMULATE), target)
        for target in ("sm_90", "sm_120", "sm_103a")
    )
    for name in names:
        label, length = name.rsplit("_v", 1)
        each = int(describe(hopper, name).split(",")[0]) / int(length)
        cells = [describe(hopper, name), f"{each:.1f}", *(describe(k, name) for k in others)]
        yield [label.replace("_", " "), length, *cells]
