"""Our math functions beside nvcc's."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from make_math import NAMES, make_cuda, make_module
from toolchain import Toolchain, run


def compile_cuda(tools: Toolchain, target: str, *options: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "math.cu")
        source.write_text(make_cuda())
        return run(tools.cuda / "bin/nvcc", f"-arch={target}", "-ptx", *options, source, "-o", "-")


def measure(tools: Toolchain, target: str = "sm_80") -> Iterator[list[str]]:
    options = [tools.plugin, f"-nvptx-ext-libdevice={tools.libdevice}"]
    precise, fast = (
        [tools.assemble(ptx, target) for ptx in sides]
        for sides in (
            [tools.compile(make_module(), target, *options), compile_cuda(tools, target)],
            [
                # --use_fast_math flushes too.
                tools.compile(make_module("afn", flushes=True), target, *options),
                compile_cuda(tools, target, "--use_fast_math"),
            ],
        )
    )
    yield ["Function", "`float`", "`double`", "`afn` / `--use_fast_math`"]
    for name in NAMES:
        columns = [(precise, "f32"), (precise, "f64"), (fast, "f32")]
        yield [f"`{name}`"] + [
            " / ".join(str(len(side[f"k_{name}_{suffix}"].opcodes)) for side in sides)
            for sides, suffix in columns
        ]
