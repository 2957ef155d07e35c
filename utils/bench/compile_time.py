"""Counts the instructions that llc executes, without and with the plugin."""

import os
import re
import subprocess
from collections.abc import Iterator

from patterns import TRIPLE
from toolchain import Toolchain

CALLS_IN_FUNCTION = 100
# On sm_90. Stock llc aborts on the invalid ones.
CALLS = {
    "valid": ("llvm.nvvm.redux.sync.add", "i32 %x{0}, i32 -1", True),
    "invalid": ("llvm.nvvm.tcgen05.ld.32x32b.x1", "ptr addrspace(6) null, i1 false", False),
}


def count_instructions(tools: Toolchain, ir: str, *options: str) -> int:
    valgrind = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={os.devnull}"]
    llc = [str(tools.llvm / "llc"), f"-mtriple={TRIPLE}", "-mcpu=sm_90", "-o", "-", *options]
    log = subprocess.run([*valgrind, *llc], input=ir, capture_output=True, text=True, check=False)
    return int(re.findall(r"Collected : (\d+)", log.stderr)[0])


def make_module(callee: str, arguments: str, count: int) -> str:
    types = ", ".join(argument.rsplit(" ", 1)[0] for argument in arguments.split(", "))
    body = "".join(
        f"  %x{i + 1} = call i32 @{callee}({arguments.format(i)})\n"
        for i in range(CALLS_IN_FUNCTION)
    )
    return f"declare i32 @{callee}({types})\n" + "".join(
        f"define i32 @f{i}(i32 %x0) {{\n{body}  ret i32 %x{CALLS_IN_FUNCTION}\n}}\n"
        for i in range(count // CALLS_IN_FUNCTION)
    )


def make_block(count: int) -> str:
    """Invalid calls in one basic block, all on the same operand."""
    callee, arguments, _ = CALLS["invalid"]
    body = "".join(
        f"  %x{i} = call i32 @{callee}({arguments})\n  store volatile i32 %x{i}, ptr %p\n"
        for i in range(count)
    )
    return f"define void @f(ptr %p) {{\n{body}  ret void\n}}\n"


def measure(tools: Toolchain) -> Iterator[list[str]]:
    def compare(name: str, ir: str, is_valid: bool, *options: str) -> list[str]:
        ours = count_instructions(tools, ir, tools.plugin, *options)
        if not is_valid:
            return [name, "", f"{ours / 1e6:,.0f}", ""]
        stock = count_instructions(tools, ir, *options)
        return [name, f"{stock / 1e6:,.0f}", f"{ours / 1e6:,.0f}", f"{ours / stock - 1:.2%}"]

    yield ["Input", "Stock, in millions", "With the plugin", "Added"]
    yield compare("libdevice", "", True, str(tools.libdevice))
    yield compare("Nothing", "", True)
    for name, (callee, arguments, is_valid) in CALLS.items():
        for count in (1000, 10000):
            yield compare(
                f"{count:,} {name} calls", make_module(callee, arguments, count), is_valid
            )
    for count in (1000, 10000):
        yield compare(f"{count:,} invalid calls in one block", make_block(count), False)
