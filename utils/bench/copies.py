"""Counts what emulated barriers and tensor copies execute, in the PTX executor."""

import os
import re
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from toolchain import Toolchain, run

TESTS = Path(__file__).resolve().parents[2] / "test"
# The order of the warps decides how often each looks in vain, so the counts are means.
SEEDS = range(1, 4)
BARRIER_OR_COPY = re.compile(r"(@!?%?\w+\s+)?\b(mbarrier\.|cp\.async\.bulk|clusterlaunch)[^;]*;")


def count_round(launch: Callable[[int], list[str]]) -> float:
    """The warp instructions of one round of a loop. launch gives the command for so many."""

    def count(rounds: int, seed: int) -> int:
        tool, *arguments = launch(rounds)
        output = run(tool, "--counts=useful", f"--seed={seed}", *arguments)
        (line,) = (each for each in output.splitlines() if "instructions" in each)
        return sum(map(int, re.findall(r"\d+", line)))

    few, many = 8, 24
    return sum(count(many, seed) - count(few, seed) for seed in SEEDS) / len(SEEDS) / (many - few)


def compile_kernels(tools: Toolchain) -> str:
    """PTX for an H100."""
    source = TESTS / "Programs/copy-check/kernels.cu"
    options = ["-arch=sm_90a", "-DHAS_BLACKWELL=0"]
    return run(tools.cuda / "bin/nvcc", "-std=c++17", *options, "-ptx", source, "-o", "-")


def measure_tiles(tools: Toolchain) -> Iterator[list[str]]:
    yield ["A swizzled tile of 16 KB, with 8 warps", "Native", "On sm_80", "Added"]
    native = compile_kernels(tools)
    emulated = tools.retarget(native, "sm_80")

    def count(ptx: str, kernel: str) -> int:
        with tempfile.NamedTemporaryFile("w") as file:
            file.write(ptx)
            file.flush()
            start = [f"{tools.build}/bin/ptx-launch", "--block=256", file.name, kernel]
            return round(count_round(lambda n: [*start, "u8:131072=1", "u8:128", f"u32={n}"]))

    for title, kernel in (("Load", "stream_loads"), ("Store", "stream_stores")):
        before, after = count(native, kernel), count(emulated, kernel)
        yield [title, *map(str, (before, after, after - before))]


def emulate_only_products(tools: Toolchain, ptx: str) -> str:
    """No GPU has this mix, but the executor runs it."""
    hidden = BARRIER_OR_COPY.sub(lambda found: f"/*<{found[0]}>*/", ptx)
    mixed = re.sub(r"/\*<|>\*/", "", tools.retarget(hidden, "sm_80"))
    return mixed.replace(".target sm_80", ".target sm_120a")


def count_spills(tools: Toolchain, ptx: str) -> int:
    """In bytes. Only ptxas can tell them from the helpers' own use of local memory."""
    command = [f"{tools.cuda}/bin/ptxas", "-arch=sm_80", "-v", "-", "-o", os.devnull]
    report = subprocess.run(command, input=ptx, capture_output=True, text=True, check=True).stderr
    return sum(map(int, re.findall(r"(\d+) bytes spill stores", report)))


def measure_gemm(tools: Toolchain) -> Iterator[list[str]]:
    yield ["A round of the main loop", "With native copies", "Emulated", "Added", "Bytes spilled"]
    with tempfile.TemporaryDirectory() as folder:
        program, mixed = Path(folder, "nvfp4"), Path(folder, "mixed.ptx")
        run(
            *(tools.build / "bin/nvptx-ext", "wrap", "--arch=sm_80", tools.cuda / "bin/nvcc"),
            *("-std=c++17", "-O1", "-DNDEBUG", "--expt-relaxed-constexpr", f"-I{tools.cutlass}"),
            *("-gencode", "arch=compute_120a,code=sm_120a", "-cudart=shared"),
            *(TESTS / "WholePrograms/Inputs/nvfp4.cu", "-o", program),
            *("--keep", "--keep-dir", folder),
        )
        native = Path(folder, "nvfp4.ptx").read_text()
        mixed.write_text(emulate_only_products(tools, native))

        def count(*options: str) -> float:
            start = [f"{tools.build}/bin/cuda-run", *options, str(program), "128", "128"]
            return count_round(lambda rounds: [*start, str(128 * rounds)])

        before, after = count("--gpu=sm_120", f"--code={mixed}"), count("--gpu=sm_80")
    spills = count_spills(tools, tools.retarget(native, "sm_80"))
    yield ["sm_80", f"{before:.0f}", f"{after:.0f}", f"{after / before - 1:.0%}", str(spills)]
