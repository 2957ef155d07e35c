"""Counts instructions beside LLVM's and NVIDIA's code. Nothing runs on a GPU."""

import argparse
from collections.abc import Iterable

import blocks
import compile_time
import conversions
import copies
import math_functions
import products
import remainders
import slow_paths
from toolchain import Toolchain


def print_table(title: str, rows: Iterable[list[str]]) -> None:
    header, *body = rows
    print(f"{title}\n")
    for row in [header, ["---"] * len(header), *body]:
        print("|", " | ".join(row), "|")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(prog="utils/dev bench", description=__doc__)
    Toolchain.add_options(parser)
    parser.add_argument("--count", type=int, default=65536, help="inputs of each class")
    parser.add_argument(
        "--overhead",
        action="store_true",
        help="instead, count what the plugin adds to llc; needs valgrind",
    )
    args = parser.parse_args()
    tools = Toolchain(args.llvm, args.cuda, args.build, args.cutlass, args.legacy_cuda)

    if args.overhead:
        print_table("Instructions that llc executes", compile_time.measure(tools))
        return
    print_table(
        "Remainders, for inputs near / mid / bits, on sm_90", remainders.measure(tools, args.count)
    )
    print_table("Conversions, in SASS instructions", conversions.measure(tools))
    print_table("Blocks of 32 elements on sm_80", blocks.measure_emulated(tools))
    for target in ("sm_90", "sm_120a"):
        print_table(
            f"Native kernels on {target}, in SASS instructions, ours / nvcc's",
            blocks.measure_native(tools, target),
        )
    print_table("A warp's tile of 64 x 64", products.measure(tools))
    print_table(
        "Tiles that take a slow path, by the deviation of the data or of the logits",
        slow_paths.measure(tools, args.count // 64),
    )
    print_table("CUTLASS's fp8 GEMM for sm_89, retargeted", products.measure_retargeted(tools))
    print_table("Tensor copies, in executed warp instructions", copies.measure_tiles(tools))
    print_table("CUTLASS's NVFP4 GEMM for sm_120, likewise", copies.measure_gemm(tools))
    print_table("Stochastic rounding, in SASS instructions", conversions.measure_stochastic(tools))
    print_table(
        "Math kernels on sm_80, in SASS instructions, ours / nvcc's", math_functions.measure(tools)
    )


if __name__ == "__main__":
    main()
