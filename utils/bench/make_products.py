"""Writes a kernel for each dense mma.sync that can be emulated.

A kernel's name describes its product, for product-check. Each thread reads its
operands from 16 words, in the order of PTX, and writes its results into 4.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Optional

from patterns import join_module, make_parser

FP8 = ["e4m3", "e5m2"]
MINI_FLOATS = [*FP8, "e3m2", "e2m3", "e2m1"]
BITS = {"f16": 16, "bf16": 16, "tf32": 32, "s4": 4, "u4": 4, "b1": 1}
CONSTRAINTS = {"i16": "h", "i32": "r", "float": "f", "<2 x half>": "r"}
GLOBAL = "ptr addrspace(1)"


@dataclass(frozen=True)
class Product:
    k: int
    sum: str
    a: str
    b: str
    kind: str = ""
    scale: str = ""
    blocks: int = 0
    # Whether the mnemonic leaves the number of blocks to its default.
    implied: bool = False
    # One of "satfinite", "xor" and "and".
    option: str = ""
    m: int = 16
    # The byte and the thread for A, and then for B, if they are constants.
    selectors: Optional[str] = None

    @property
    def name(self) -> str:
        parts = ["m8" * (self.m == 8), f"k{self.k}", self.sum, self.a, self.b, self.option]
        parts.append(self.kind)
        if self.blocks:
            parts += [self.scale, f"{self.blocks}X", "implied" * self.implied]
        if self.selectors:
            parts.append(f"at{self.selectors}")
        return "_".join(filter(None, parts))

    @property
    def shape(self) -> str:
        return f"m{self.m}n8k{self.k}.row.col"

    @property
    def mnemonic(self) -> str:
        """CUTLASS and ggml order the modifiers so."""
        parts = ["mma.sync.aligned", self.kind and f"kind::{self.kind}"]
        if self.blocks:
            parts += ["block_scale", "" if self.implied else f"scale_vec::{self.blocks}X"]
        parts += [self.shape, self.sum, self.a, self.b, self.sum, self.scale]
        return ".".join(filter(None, [*parts, self.option, "popc" * (self.a == "b1")]))

    @property
    def intrinsic(self) -> Optional[str]:
        shape, types = self.shape, [self.sum, self.a, self.b, self.sum]
        if (self.blocks, self.scale) == (4, "ue8m0"):
            return None
        if self.blocks:
            count = "" if self.implied else f"scale.{self.blocks}x"
            parts = ["block.scale", shape, self.kind, count, *types, self.scale]
        elif self.a in MINI_FLOATS:
            parts = [shape, self.kind and f"kind.{self.kind}", *types]
        elif self.a == "f16":
            parts = [shape, self.sum, self.sum]
        elif self.a == "b1":
            parts = [self.option, "popc", shape, self.a]
        else:
            parts = [shape, self.option, *dict.fromkeys([self.a, self.b])]
        return ".".join(filter(None, ["llvm.nvvm.mma", *parts]))

    @property
    def operand_types(self) -> list[list[str]]:
        """Those of A, B and C."""
        bits = BITS.get(self.a, 4 if self.k == 64 else 8)
        column = ["<2 x half>" if self.a == "f16" else "i32"] * (self.k * bits // 128)
        sums = {"f16": ["<2 x half>"] * 2, "f32": ["float"] * 4, "s32": ["i32"] * 4}[self.sum]
        return [column * (self.m // 8), column, sums[: self.m // 4]]

    def call(self, result: str, operands: Sequence[str], as_asm: bool) -> str:
        """The operands have their types. The result is a structure."""
        a, b, sums = self.operand_types
        start = f"{result} = call {{{', '.join(sums)}}}"
        if self.intrinsic and not as_asm:
            return f"{start} @{self.intrinsic}({', '.join(operands)})"
        numbers = iter(range(len(sums) + len(operands)))
        sizes = [len(sums), len(a), len(b), len(sums), *([1, 2, 1, 2] if self.blocks else [])]
        lists = ["{" + ", ".join(f"${next(numbers)}" for _ in range(n)) + "}" for n in sizes]
        inputs = [CONSTRAINTS[operand.rpartition(" ")[0]] for operand in operands]
        constraints = ",".join([*(f"={CONSTRAINTS[type]}" for type in sums), *inputs])
        text = f"{self.mnemonic} {', '.join(lists)};"
        return f'{start} asm sideeffect "{text}", "{constraints}"({", ".join(operands)}) convergent'

    def declare(self) -> list[str]:
        a, b, sums = self.operand_types
        types = [*a, *b, *sums, *(["i32", "i16", "i16"] * 2 if self.blocks else [])]
        return [f"declare {{{', '.join(sums)}}} @{self.intrinsic}({', '.join(types)})"]


def list_products() -> Iterator[Product]:
    for sum in ("f16", "f32"):
        yield from (Product(k, sum, "f16", "f16") for k in (8, 16))
        for k, a, b in product((16, 32), FP8, FP8):
            yield Product(k, sum, a, b)
        for a, b in product(MINI_FLOATS, MINI_FLOATS):
            yield Product(32, sum, a, b, "f8f6f4")
    for a, b, implied in product(MINI_FLOATS, MINI_FLOATS, (False, True)):
        yield Product(32, "f32", a, b, "mxf8f6f4", "ue8m0", 1, implied)
    fp4 = Product(64, "f32", "e2m1", "e2m1", "mxf4", "ue8m0", 2)
    yield from (fp4, replace(fp4, implied=True))
    for scale, blocks in (("ue8m0", 2), ("ue8m0", 4), ("ue4m3", 4)):
        yield replace(fp4, kind="mxf4nvf4", scale=scale, blocks=blocks)
    for k, element in ((8, "bf16"), (16, "bf16"), (4, "tf32"), (8, "tf32")):
        yield Product(k, "f32", element, element)
    for m, row_bits in ((8, 128), (16, 128), (16, 256)):
        for bits, a, b, option in product((8, 4), "su", "su", ("", "satfinite")):
            yield Product(row_bits // bits, "s32", f"{a}{bits}", f"{b}{bits}", option=option, m=m)
        for option in ("xor", "and"):
            yield Product(row_bits, "s32", "b1", "b1", option=option, m=m)


def list_constant_selectors() -> Iterator[Product]:
    """Each value of each selector, for each kind of scales."""
    for p in list_products():
        if p.blocks and not p.implied and (p.k == 64 or (p.a, p.b) == ("e4m3", "e2m1")):
            for n in range(4):
                bytes = [(n + shift) * p.blocks % 4 for shift in (0, 1)]
                yield replace(p, selectors=f"{bytes[0]}{n // 2}{bytes[1]}{n}")


def find_product(name: str) -> Product:
    return next(p for p in list_products() if p.name == name)


WORDS_OF_TILE = 256
# Each sets %from and %to.
LAUNCH_PROLOGUE = f"""({GLOBAL} %in, {GLOBAL} %out) {{
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %first = mul i32 %block, 256
  %thread = add i32 %first, %tid
  %from = getelementptr [16 x i32], {GLOBAL} %in, i32 %thread
  %to = getelementptr [4 x i32], {GLOBAL} %out, i32 %thread"""
TILE_PROLOGUE = f"""({GLOBAL} %in, {GLOBAL} %out) {{
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %from = getelementptr [{WORDS_OF_TILE} x i32], {GLOBAL} %in, i32 %tid
  %to = getelementptr [{WORDS_OF_TILE} x i32], {GLOBAL} %out, i32 %tid"""


class KernelWriter:
    """A kernel whose threads each read words in a row, and write others."""

    def __init__(self, name: str, prologue: str) -> None:
        self.lines = [f"define ptx_kernel void @{name}{prologue}"]
        self.loaded = self.stored = 0

    def locate(self, base: str, word: int) -> str:
        self.lines.append(f"{base}{word} = getelementptr i32, {GLOBAL} {base}, i32 {word}")
        return f"{GLOBAL} {base}{word}, align {4 if word % 4 else 16}"

    def load(self, type: str) -> str:
        place = self.locate("%from", self.loaded)
        self.loaded += 1
        self.lines.append(f"%x{self.loaded} = load {type}, {place}")
        return f"{type} %x{self.loaded}"

    def multiply(self, p: Product, operands: Sequence[str], as_asm: bool) -> None:
        result, sums = f"%d{self.stored}", p.operand_types[2]
        self.lines.append(p.call(result, operands, as_asm))
        for index, type in enumerate(sums):
            place = self.locate("%to", self.stored)
            self.stored += 1
            self.lines.append(
                f"{result}.{index} = extractvalue {{{', '.join(sums)}}} {result}, {index}"
            )
            self.lines.append(f"store {type} {result}.{index}, {place}")

    def finish(self, p: Product, as_asm: bool) -> list[str]:
        """The kernel and its declarations."""
        return [
            "\n  ".join([*self.lines, "ret void"]) + "\n}",
            *(f"declare i32 @llvm.nvvm.read.ptx.sreg.{name}.x()" for name in ("tid", "ctaid")),
            *(p.declare() if p.intrinsic and not as_asm else []),
        ]


def make_kernel(p: Product, as_asm: bool) -> list[str]:
    writer = KernelWriter(f"product_{p.name}", LAUNCH_PROLOGUE)
    operands = [writer.load(type) for types in p.operand_types for type in types]
    if p.blocks:
        operands += [writer.load(type) for type in ["i32", "i16", "i16"] * 2]
    for index, digit in zip((-5, -4, -2, -1), p.selectors or ""):
        operands[index] = f"i16 {digit}"
    # Scaled fp8 has a fast path only where products share their words.
    if as_asm and p.blocks == 1 and p.a in FP8 and p.b in FP8:
        writer.lines += [p.call(f"%unused{n}", operands, as_asm) for n in range(2)]
    writer.multiply(p, operands, as_asm)
    for word in range(writer.stored, 4):
        writer.lines.append(f"store i32 0, {writer.locate('%to', word)}")
    return writer.finish(p, as_asm)


def make_tile(name: str, p: Product, as_asm: bool) -> list[str]:
    """A warp's 64 x 64 results: four fragments of A by eight of B.

    The output may overlap the input, so all sums are live at once, as in a GEMM.
    """
    writer = KernelWriter(name, TILE_PROLOGUE)
    a, b, sums = p.operand_types
    rows = [[writer.load(type) for type in a] for _ in range(4)]
    columns = [[writer.load(type) for type in b] for _ in range(8)]
    scales = [[writer.load("i32"), "i16 0", "i16 0"] if p.blocks else [] for _ in range(12)]
    addends = [[writer.load(type) for type in sums] for _ in range(32)]
    for (i, j), c in zip(product(range(4), range(8)), addends):
        writer.multiply(p, [*rows[i], *columns[j], *c, *scales[i], *scales[4 + j]], as_asm)
    return writer.finish(p, as_asm)


def make_module(pattern: str = "", as_asm: bool = False) -> str:
    products = [*list_products(), *list_constant_selectors()]
    return join_module(make_kernel(p, as_asm) for p in products if re.search(pattern, p.name))


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="a regular expression for names")
    parser.add_argument("--asm", action="store_true", help="use no intrinsic")
    args = parser.parse_args()
    print(make_module(args.pattern, args.asm))


if __name__ == "__main__":
    main()
