"""A warp's 64 x 64 tile of each matrix product, and a whole GEMM that is retargeted."""

from collections.abc import Iterator
from pathlib import Path
from pipes import count_cycles

from conversions import EMULATE
from make_products import find_product, make_tile
from patterns import join_module
from toolchain import Kernel, Toolchain, run

TILES = {
    "f16": "k16_f32_f16_f16",
    "bf16": "k16_f32_bf16_bf16",
    "tf32": "k8_f32_tf32_tf32",
    "e4m3": "k32_f32_e4m3_e4m3",
    "e5m2": "k32_f32_e5m2_e5m2",
    "e2m3": "k32_f32_e2m3_e2m3_f8f6f4",
    "MXFP8": "k32_f32_e4m3_e4m3_mxf8f6f4_ue8m0_1X",
    "NVFP4": "k64_f32_e2m1_e2m1_mxf4nvf4_ue4m3_4X",
    "MXFP4": "k64_f32_e2m1_e2m1_mxf4_ue8m0_2X",
}
TARGETS = ("sm_70", "sm_75", "sm_80", "sm_90")
# A real kernel has its fragments in registers. UIADD3 only fills a stall.
NOT_COUNTED = ("LD", "ST", "ULD", "UIADD3")


def compile_tiles(tools: Toolchain, target: str, as_asm: bool, *options: str) -> dict[str, Kernel]:
    ir = join_module(make_tile(label, find_product(name), as_asm) for label, name in TILES.items())
    return tools.assemble(tools.compile(ir, target, tools.plugin, EMULATE, *options), target)


def count(kernel: Kernel) -> list[str]:
    return [opcode for opcode in kernel.find_shortest_path() if not opcode.startswith(NOT_COUNTED)]


def count_spills(kernel: Kernel) -> int:
    """In bytes. These kernels have no other use for local memory."""
    stores = [opcode for opcode in kernel.opcodes if opcode.startswith("STL")]
    return sum(16 if ".128" in store else 8 if ".64" in store else 4 for store in stores)


def describe(kernel: Kernel, from_asm: Kernel, target: str) -> list[str]:
    opcodes = count(kernel)
    cycles = count_cycles(opcodes, target)
    tensor = cycles.pop("tensor")
    pipe, busiest = cycles.most_common(1)[0]
    cells = [len(opcodes), len(count(from_asm)), kernel.registers, count_spills(kernel), tensor]
    return [*map(str, cells), f"{busiest} {pipe}"]


def measure(tools: Toolchain) -> Iterator[list[str]]:
    yield [
        *("Product", "Target", "SASS", "From asm", "Registers", "Bytes spilled"),
        *("Tensor cycles", "Busiest other pipe"),
    ]
    # Before PTX 8.4, sm_90 has no fp8 product. With it, ptxas emulates one itself.
    for target, by_ptxas in [*((each, False) for each in TARGETS), ("sm_90", True)]:
        label, options = target + ", by ptxas" * by_ptxas, ["-mattr=+ptx84"] * by_ptxas
        kernels, from_asm = (compile_tiles(tools, target, asm, *options) for asm in (False, True))
        for name in ["e4m3", "e5m2"] if by_ptxas else TILES:
            yield [name, label, *describe(kernels[name], from_asm[name], target)]


def compile_cutlass(tools: Toolchain, *options: str) -> str:
    """PTX for sm_89."""
    source = Path(__file__).with_name("cutlass_gemm.cu")
    options += ("-std=c++17", "-O3", "--expt-relaxed-constexpr", f"-I{tools.cutlass}")
    return run(tools.cuda / "bin/nvcc", *options, "-arch=sm_89", "-ptx", source, "-o", "-")


def measure_retargeted(tools: Toolchain) -> Iterator[list[str]]:
    yield ["Target", "SASS", "Registers", "Bytes spilled"]
    native = compile_cutlass(tools, "-DFROM_HOST")
    for target in ("sm_89", "sm_90", "sm_80", "sm_75", "sm_70"):
        (kernel,) = tools.assemble(tools.retarget(native, target), target).values()
        yield [target, *map(str, (len(kernel.opcodes), kernel.registers, count_spills(kernel)))]
