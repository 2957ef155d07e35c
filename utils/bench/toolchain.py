"""Runs LLVM, the plugin and NVIDIA's tools for the benchmarks."""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import Union

from patterns import TRIPLE

# In nvdisasm's listing: the guard, and the opcode.
INSTRUCTION = r"/\*\w{4,}\*/\s+(@!?U?P\w+\s+)?([A-Z][\w.]*)"


def run(*command: Union[str, Path], text: str = "", worst_status: int = 0) -> str:
    """Returns what the command prints, given text as its input."""
    result = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if not 0 <= result.returncode <= worst_status:
        sys.exit(f"error: {command[0]} failed:\n{result.stderr}")
    return result.stdout


@dataclass(frozen=True)
class Kernel:
    """The machine code of one kernel."""

    opcodes: list[str]
    registers: int
    listing: str

    def find_shortest_path(self) -> list[str]:
        """The opcodes from its start to its end, which leaves out the slow paths."""
        lines = re.findall(rf"^(\.L\w+):|{INSTRUCTION}(?:[^;`]*`\((\S+)\))?", self.listing, re.M)
        places = {line[0]: index for index, line in enumerate(lines)}
        previous, pending = {0: -1}, deque([0])
        while True:
            index = pending.popleft()
            _, guard, opcode, label = lines[index]
            if opcode.startswith(("EXIT", "RET")) and not guard:
                break
            jumps = opcode.startswith("BRA")
            # BRA.DIV and its kin have a condition of their own.
            goes_on = not jumps or guard or opcode != "BRA"
            for later in [index + 1] * bool(goes_on) + ([places[label]] if jumps else []):
                if later not in previous:
                    previous[later] = index
                    pending.append(later)
        path = []
        while index >= 0:
            path.append(lines[index][2])
            index = previous[index]
        return [opcode for opcode in reversed(path) if opcode not in ("", "NOP")]


@dataclass(frozen=True)
class Toolchain:
    llvm: Path
    cuda: Path
    build: Path
    cutlass: Path = Path()
    # CUDA 13 knows no target before sm_75.
    legacy_cuda: Path = Path()

    @staticmethod
    def add_options(parser: argparse.ArgumentParser) -> None:
        for name in ("llvm", "cuda", "legacy-cuda", "cutlass", "build"):
            parser.add_argument(f"--{name}", type=Path, required=True, help=argparse.SUPPRESS)

    @property
    def plugin(self) -> str:
        return f"-load-pass-plugin={self.build / 'lib/NVPTXExt.so'}"

    @property
    def libdevice(self) -> Path:
        return self.cuda / "nvvm/libdevice/libdevice.10.bc"

    def link_libdevice(self, ir: str) -> str:
        options = ["-S", "--only-needed", "--internalize"]
        return run(self.llvm / "llvm-link", *options, "-", self.libdevice, text=ir)

    def expand_frem(self, ir: str) -> str:
        """LLVM's own exact frem, which it only uses for AMDGPU."""
        passes = "-passes=require<libcall-lowering-info>,function(expand-ir-insts<O1>)"
        ir = run(self.llvm / "opt", "-S", "-mtriple=amdgcn--", passes, text=ir)
        return re.sub(r"^target .*", "", ir, flags=re.M)

    def compile(self, ir: str, target: str, *options: str) -> str:
        """Optimizes as a frontend would. The options go to llc alone."""
        common = [f"-mtriple={TRIPLE}", f"-mcpu={target}"]
        ir = run(self.llvm / "opt", "-S", "-O3", *common, text=ir)
        return run(self.llvm / "llc", *common, *options, text=ir)

    def compile_with_clang(self, source: Path, target: str) -> str:
        """CUDA to PTX, with emulation."""
        with tempfile.TemporaryDirectory() as toolkit:
            # conda-forge lays a toolkit out otherwise than Clang expects.
            host = next(self.cuda.glob("targets/*"), self.cuda)
            for part in (self.cuda / "bin", self.cuda / "nvvm", host / "include", host / "lib"):
                Path(toolkit, part.name).symlink_to(part)
            return run(
                *(self.llvm / "clang++", self.plugin.replace("-load-", "-f"), "-O2", "-w"),
                *("-mllvm", "-nvptx-ext-emulate", f"--cuda-path={toolkit}", "--cuda-device-only"),
                *(f"--offload-arch={target}", "-S", source, "-o", "-"),
            )

    def retarget(self, ptx: str, target: str) -> str:
        return run(self.build / "bin/nvptx-ext", "retarget", f"--arch={target}", "-", text=ptx)

    def assemble(self, ptx: str, target: str) -> dict[str, Kernel]:
        cuda = self.legacy_cuda if target == "sm_70" else self.cuda
        with tempfile.TemporaryDirectory() as folder:
            source, cubin = Path(folder, "in.ptx"), Path(folder, "out.cubin")
            source.write_text(ptx)
            run(cuda / "bin/ptxas", f"-arch={target}", source, "-o", cubin)
            listing = run(cuda / "bin/nvdisasm", cubin)
        registers = dict(
            re.findall(r"EIATTR_REGCOUNT.*?index@\((\w+)\).*?\.word\s+(0x\w+)", listing, re.S)
        )
        kernels = {}
        for name, body in re.findall(r"^\.text\.(\w+):(.*?)(?=^//-+|\Z)", listing, re.S | re.M):
            opcodes = [opcode for _, opcode in re.findall(INSTRUCTION, body) if opcode != "NOP"]
            kernels[name] = Kernel(opcodes, int(registers[name], 16), body)
        return kernels
