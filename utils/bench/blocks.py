"""Blocks of elements: beside hand-tuned widenings, and beside nvcc's native code."""

from collections.abc import Iterator
from pathlib import Path
from pipes import count_cycles

from conversions import EMULATE, compile_ours
from kernels import block_kernels
from make_conversions import expand
from toolchain import Kernel, Toolchain, run

PEER_SOURCE = Path(__file__).with_name("block_peers.cu")
HAND_TUNED = [
    f"{name}_v32"
    for pattern in [
        "e2m1_to_e4m3,half,bfloat_rn",
        "e2m1_to_bfloat_rn_block",
        "e4m3_to_half,bfloat_rn_,nnan",
    ]
    for name in expand(pattern)
]
OTHERS = [
    "e2m1_to_half,bfloat_rn_interleaved",
    "e2m1_to_bfloat_rn_block_interleaved",
    "e2m1_to_half,float_rn_block",
    "e2m3,e3m2,e5m2_to_half,bfloat_rn",
    "e3m2_to_half_rn_interleaved",
    "e5m2_to_half_rn_nnan",
    "e4m3_to_half,bfloat_rn_block",
    "float,bfloat_to_e2m1,e4m3_rn_sat_block",
    "float_to_e4m3_rn_sat_,nnan",
]
NATIVE = [
    "float_to_half,bfloat_rn",
    "float,half,bfloat_to_e4m3,e2m3,e2m1_rn_sat",
    "e4m3,e2m3,e2m1_to_half,float_rn",
    "float_to_ue8m0_rz_sat",
    "ue8m0_to_bfloat_rn",
]
LENGTHS = [2, 4, 8, 16, 32]


def compile_peers(tools: Toolchain, target: str, *options: str) -> str:
    nvcc = tools.cuda / "bin/nvcc"
    return run(nvcc, "-O3", f"-arch={target}", *options, "-ptx", PEER_SOURCE, "-o", "-")


def assemble_ours(
    tools: Toolchain, names: list[str], target: str, *options: str
) -> dict[str, Kernel]:
    return tools.assemble(compile_ours(tools, names, target, block_kernels, *options), target)


def count_net(kernels: dict[str, Kernel], name: str) -> tuple[int, int]:
    """Instructions, and cycles on the busiest pipe, less those of the copy."""
    cycles = count_cycles(kernels[f"size_{name}"].opcodes)
    cycles.subtract(count_cycles(kernels[f"copy_{name}"].opcodes))
    return cycles["issue"], max(cycles.values())


def label(name: str) -> str:
    return name.removesuffix("_v32").replace("_rn", "").replace("_", " ")


def measure_emulated(tools: Toolchain) -> Iterator[list[str]]:
    yield ["Conversion", "SASS", "Cycles", "Hand-tuned SASS", "Cycles", "SASS on sm_75"]
    names = HAND_TUNED + [f"{name}_v32" for pattern in OTHERS for name in expand(pattern)]
    ampere, turing = (assemble_ours(tools, names, target, EMULATE) for target in ("sm_80", "sm_75"))
    peers = tools.assemble(compile_peers(tools, "sm_80"), "sm_80")
    for name in names:
        theirs = count_net(peers, name) if name in HAND_TUNED else ("", "")
        cells = [*count_net(ampere, name), *theirs, count_net(turing, name)[0]]
        yield [label(name), *map(str, cells)]


def measure_native(tools: Toolchain, target: str) -> Iterator[list[str]]:
    yield ["Conversion", *(f"{length} elements" for length in LENGTHS)]
    peers = tools.assemble(compile_peers(tools, target, "-DNATIVE"), target)
    stems = [name for pattern in NATIVE for name in expand(pattern)]
    stems = [stem for stem in stems if f"size_{stem}_v2" in peers]
    names = [f"{stem}_v{n}" for stem in stems for n in LENGTHS]
    # nvcc writes this version too.
    ours = assemble_ours(tools, names, target, "-nvptx-ext-ptx=9.2")
    for stem in stems:
        yield [
            label(stem),
            *(
                " / ".join(str(len(side[f"size_{stem}_v{n}"].opcodes)) for side in (ours, peers))
                for n in LENGTHS
            ),
        ]
