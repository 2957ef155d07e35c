"""The share of tiles that take a slow path, in the executor."""

import math
import random
import struct
import tempfile
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from conversions import EMULATE
from make_products import WORDS_OF_TILE, find_product, make_tile
from patterns import join_module
from products import TILES
from toolchain import Toolchain, run

# Draws a row or a column of this length.
Source = Callable[[int], list[float]]
# The bytes of a row or a column, and the code of its scale.
Encoder = Callable[[Source], tuple[bytes, int]]

DICE = random.Random(1)
E4M3 = [(code % 8 + 8 * (code > 7)) * 2.0 ** (max(code // 8, 1) - 10) for code in range(127)]
# One argument of a command holds the operands of this many warps.
WARPS = 4
# A tile without a slow path executes fewer instructions, and one with it more.
MOST_FAST_INSTRUCTIONS = 2000


def draw_normal(deviation: float, count: int) -> list[float]:
    return [DICE.gauss(0, deviation) for _ in range(count)]


def draw_probabilities(deviation: float, count: int) -> list[float]:
    """Of normal logits, over the largest of 1,024, which is about 3.2 deviations."""
    return [math.exp(min(x - 3.2 * deviation, 0)) for x in draw_normal(deviation, count)]


def encode_bf16(draw: Source) -> tuple[bytes, int]:
    return b"".join(struct.pack("<f", x)[2:] for x in draw(16)), 0


def encode_mxfp8(draw: Source) -> tuple[bytes, int]:
    block = draw(32)
    exponent = math.ceil(math.log2(max(abs(x) for x in block) / E4M3[-1]))
    codes = [bisect_left(E4M3, math.ldexp(abs(x), -exponent)) + 128 * (x < 0) for x in block]
    return bytes(codes), exponent + 127


def make_warp(encode: Encoder, draw_row: Source, draw_column: Source) -> Iterator[int]:
    """The words that each lane of make_tile loads. Each sum starts from zero."""
    for _ in range(8):
        rows = [[encode(draw_row), encode(draw_row)] for _ in range(4)]
        columns = [[encode(draw_column)] for _ in range(8)]
        for lane in range(4):
            words = [
                struct.unpack("<8I", codes)[4 * half + lane]
                for fragment in rows + columns
                for half in range(2)
                for codes, _ in fragment
            ]
            words += [fragment[lane % len(fragment)][1] for fragment in rows + columns]
            yield from words + [0] * (WORDS_OF_TILE - len(words))


def count_slow(tools: Toolchain, ptx: Path, words: list[int]) -> int:
    buffers = [f"x32:{len(words)}=" + ",".join(map(str, words)), f"x32:{len(words)}"]
    options = [f"--block={32 * WARPS}", "--counts=yes"]
    output = run(tools.build / "bin/ptx-launch", ptx, "tile", *buffers, *options)
    counts = output.splitlines()[-1].split()[-WARPS:]
    return sum(int(count) > MOST_FAST_INSTRUCTIONS for count in counts)


def measure(tools: Toolchain, num_tiles: int) -> Iterator[list[str]]:
    normal = {e: partial(draw_normal, 2.0**e) for e in (-10, 0, 10)}
    data = {f"Normal, 2^{e}": (draw, draw) for e, draw in normal.items()}
    data |= {f"Attention, {d}": (partial(draw_probabilities, d), normal[0]) for d in (2, 3, 4)}
    yield ["Product", "Target", *data]
    for name, target, encode in (("bf16", "sm_75", encode_bf16), ("MXFP8", "sm_80", encode_mxfp8)):
        ir = join_module([make_tile("tile", find_product(TILES[name]), as_asm=True)])
        shares = []
        with tempfile.TemporaryDirectory() as folder:
            ptx = Path(folder, "tile.ptx")
            ptx.write_text(tools.compile(ir, target, tools.plugin, EMULATE))
            for sources in data.values():
                slow = 0
                for _ in range(num_tiles // WARPS):
                    words = [word for _ in range(WARPS) for word in make_warp(encode, *sources)]
                    slow += count_slow(tools, ptx, words)
                shares.append(f"{slow} of {num_tiles}")
        yield [name, target, *shares]
