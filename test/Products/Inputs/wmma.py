"""A kernel for each wmma.mma, which loads its matrices and stores the result.

ir SM                 prints those that the GPU of this number has, with NVVM's intrinsics
check NATIVE OTHER... executes the PTX files. Each result must be the exact product, and each
                      fragment must hold what it holds in the first file.
"""

import random
import re
import struct
import subprocess
import sys
from dataclasses import dataclass
from itertools import product
from pathlib import Path

BITS = {"f16": 16, "bf16": 16, "s8": 8, "u8": 8, "s4": 4, "u4": 4, "b1": 1}
IR_TYPES = {"f16": "<2 x half>", "f32": "float"}
# The layouts of A, B and the sums, whether the statements have a stride, and the address space.
VARIANTS = [
    ("row", "col", "row", True, 0),
    ("col", "row", "col", True, 1),
    ("row", "row", "row", False, 1),
    ("col", "col", "col", False, 0),
]


@dataclass
class Matrix:
    name: str
    type: str
    rows: int
    columns: int
    layout: str
    has_stride: bool

    def __post_init__(self):
        self.bits = BITS.get(self.type, 32)
        self.stride = (self.columns if self.layout == "row" else self.rows) * (1 + self.has_stride)
        repeats = self.type == "f16" and self.name in "ab"
        self.words = 8 if repeats else self.rows * self.columns * self.bits // 1024
        self.word_type = IR_TYPES.get(self.type, "i32")
        self.fragment_type = "{" + ", ".join([self.word_type] * self.words) + "}"

    def draw(self, dice):
        """Floats are small integers, so that each sum is exact."""
        least = -3 if "f" in self.type else -(2 ** min(self.bits - 1, 20)) * (self.type[0] == "s")
        end = 4 if "f" in self.type else least + 2 ** min(self.bits, 21)
        return [[dice.randrange(least, end) for _ in range(self.columns)] for _ in range(self.rows)]

    def encode(self, number):
        if "f" not in self.type:
            return number % 2**self.bits
        packed = struct.pack(">e" if self.type == "f16" else ">f", number)
        return int.from_bytes(packed[: self.bits // 8], "big")

    def store(self, numbers):
        """The words in memory. The gaps of a stride hold zeros."""
        lines = numbers if self.layout == "row" else list(zip(*numbers))
        whole = sum(
            self.encode(number) << (index * self.stride + along) * self.bits
            for index, line in enumerate(lines)
            for along, number in enumerate(line)
        )
        count = len(lines) * self.stride * self.bits // 32
        return [f"{whole >> 32 * word & 0xFFFFFFFF:08X}" for word in range(count)]


class Kernel:
    def __init__(self, sizes, factor, d, c, option, variant):
        m, n, k = sizes
        of_a, of_b, of_sums, has_stride, self.space = variant
        if BITS.get(factor, 32) < 8:
            of_a, of_b = "row", "col"
        self.shape, self.option = f"m{m}n{n}k{k}", option
        self.a = Matrix("a", factor, m, k, of_a, has_stride)
        self.b = Matrix("b", factor, k, n, of_b, has_stride)
        self.c = Matrix("c", c, m, n, of_sums, has_stride)
        self.d = Matrix("d", d, m, n, of_sums, has_stride)
        self.name = "_".join([self.shape, factor, d, c, option, str(VARIANTS.index(variant))])
        self.sm = 80 if factor in ("bf16", "tf32") or option == "and" else 75

    def access(self, verb, matrix, words=()):
        pointer = f"ptr addrspace({self.space}) %{matrix.name}"
        stride = [f"i32 {matrix.stride}"] * matrix.has_stride
        name = [verb, matrix.name, matrix.layout, *["stride"] * matrix.has_stride, matrix.type]
        operands = ", ".join([pointer, *words, *stride])
        return f"@llvm.nvvm.wmma.{self.shape}.{'.'.join(name)}.p{self.space}({operands})"

    def multiply(self, words):
        types = [self.d.type, self.c.type] if self.a.type == "f16" else [self.a.type]
        name = [self.a.layout, self.b.layout, *types]
        if self.option:
            name = [*name, self.option] if self.a.bits > 1 else [self.option, "popc", *name]
        return f"@llvm.nvvm.wmma.{self.shape}.mma.{'.'.join(name)}({', '.join(words)})"

    def write(self):
        lines = ["%lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()"]
        words = []

        def take_apart(matrix, call):
            """Each word also goes to %fragments."""
            whole = matrix.word_type if matrix.words == 1 else matrix.fragment_type
            lines.append(f"%of.{matrix.name} = call {whole} {call}")
            for index in range(matrix.words):
                word, source = f"%{matrix.name}{index}", f"{whole} %of.{matrix.name}"
                part = (
                    f"freeze {source}" if matrix.words == 1 else f"extractvalue {source}, {index}"
                )
                place = f"[32 x i32], ptr %fragments, i32 %lane, i32 {len(words)}"
                words.append(f"{matrix.word_type} {word}")
                lines.extend([f"{word} = {part}", f"{word}.at = getelementptr {place}"])
                lines.append(f"store {words[-1]}, ptr {word}.at")

        for matrix in (self.a, self.b, self.c):
            take_apart(matrix, self.access("load", matrix))
        take_apart(self.d, self.multiply(words))
        lines.append(f"call void {self.access('store', self.d, words[-self.d.words :])}")
        pointers = ", ".join(f"ptr addrspace({self.space}) %{name}" for name in "abcd")
        head = f"define ptx_kernel void @{self.name}({pointers}, ptr %fragments) {{"
        return "\n  ".join([head, *lines, "ret void"]) + "\n}"

    def check(self, paths):
        """The paths of the files that are wrong."""
        dice = random.Random(self.name)
        a, b, c = (matrix.draw(dice) for matrix in (self.a, self.b, self.c))
        term = int.__xor__ if self.option == "xor" else int.__mul__
        d = [
            [addend + sum(map(term, row, column)) for addend, column in zip(addends, zip(*b))]
            for addends, row in zip(c, a)
        ]
        expected = self.d.store(d)
        inputs = [matrix.store(each) for matrix, each in zip((self.a, self.b, self.c), (a, b, c))]
        buffers = [f"x32:{len(words)}=0x" + ",0x".join(words) for words in inputs]
        buffers += [f"x32:{len(expected)}=0", "x32:1024"]
        fragments = None
        for path in paths:
            command = ["ptx-launch", path, self.name, *buffers, "--block=32"]
            lines = subprocess.check_output(command, text=True).splitlines()
            fragments = fragments or lines[4]
            if lines[3].split()[1:] != expected or lines[4] != fragments:
                yield path


def list_kernels():
    wide = [("f16", d, c, "") for d, c in product(("f16", "f32"), repeat=2)]
    wide += [
        ("bf16", "f32", "f32", ""),
        ("s8", "s32", "s32", ""),
        ("u8", "s32", "s32", "satfinite"),
    ]
    forms = list(product([(16, 16, 16), (32, 8, 16), (8, 32, 16)], wide))
    forms.append(((16, 16, 8), ("tf32", "f32", "f32", "")))
    forms += [((8, 8, 32), (a, "s32", "s32", x)) for a, x in (("s4", "satfinite"), ("u4", ""))]
    forms += [((8, 8, 128), ("b1", "s32", "s32", operator)) for operator in ("xor", "and")]
    return [Kernel(sizes, *types, variant) for sizes, types in forms for variant in VARIANTS]


def main(command, *arguments):
    if command == "ir":
        print('target triple = "nvptx64-nvidia-cuda"')
        print(*(each.write() for each in list_kernels() if each.sm <= int(arguments[0])), sep="\n")
        return
    names = re.findall(r"\.entry (\w+)", Path(arguments[0]).read_text())
    kernels = [each for each in list_kernels() if each.name in names]
    wrong = [(each.name, path) for each in kernels for path in each.check(arguments)]
    for name, path in wrong:
        print(f"{name} is WRONG in {path}")
    print(f"{len(kernels)} kernels, {len(wrong)} results are wrong")


if __name__ == "__main__":
    main(*sys.argv[1:])
