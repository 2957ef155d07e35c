"""Writes functions of seeded random inline asm. Usage: valid|broken COUNT MNEMONICS"""

import random
import re
import sys
from pathlib import Path

KIND, COUNT = sys.argv[1], int(sys.argv[2])
# The others leave a NaN's sign and payload unspecified.
MNEMONICS = [
    line.split()[1]
    for line in Path(sys.argv[3]).read_text().splitlines()
    if not re.search(r"_to_(float|double)|^double|^(\w+)_to_\2_", line)
]
BITS = {"f32": 32, "tf32": 32, "f16": 16, "bf16": 16, "e2m1": 4}
NOISE = [*"{};,$<>-_@[]:.\n\t", "//", "/*", "${", "$9", "$$", ".reg", ".b8", "0f", "1e", "9" * 30]
rng = random.Random(1)


def register(bits):
    return f"r{bits}_{rng.randrange(3)}"


def cvt(mnemonic):
    to, source = mnemonic.split(".")[-2:]
    lanes = int(to.partition("x")[2] or 1)
    result, operand = (BITS.get(t.partition("x")[0], 8) * lanes for t in (to, source))
    sources = [register(32) for _ in range(lanes)] if source == "f32" else [register(operand)]
    if lanes == 4:
        sources = ["{" + ", ".join(sources) + "}"]
    # PTX wants the unused bits of random words and of fp6 to be zero.
    before = ""
    if ".rs" in mnemonic:
        sources.append("r32_0")
        before = "and.b32 r32_0, r32_0, 0x1FFF1FFF; "
    if source.startswith(("e2m3", "e3m2")):
        before = f"and.b16 {sources[0]}, {sources[0]}, 0x3F3F; "
    sources += [register(8 if "n1" in mnemonic else 16)] * ("scaled" in mnemonic)
    return f"{before}{mnemonic} {register(result)}, {', '.join(sources)};"


def move():
    whole, count = rng.choice([(32, 2), (32, 4), (16, 2)])
    names = [f"r{whole // count}_{i}" for i in rng.sample(range(4), count)]
    sides = [register(whole), "{" + ", ".join(names) + "}"]
    rng.shuffle(sides)
    return f"mov.b{whole} {sides[0]}, {sides[1]};"


def make_asm(mnemonic):
    start = """.reg .b32 r32_<4>; .reg .b16 r16_<4>; .reg .b8 r8_<4>;
        mov.b32 r32_0, $3; mov.b32 r32_1, $4; xor.b32 r32_2, $3, $4;
        mov.b32 {r16_0, r16_1}, $3; mov.b32 {r16_2, r16_3}, $4;
        mov.b32 {r8_0, r8_1, r8_2, r8_3}, $4;"""
    body = [cvt(rng.choice(MNEMONICS)) if rng.randrange(2) else move() for _ in range(3)]
    end = """xor.b32 r32_0, r32_0, r32_1; xor.b32 $0, r32_0, r32_2;
        xor.b16 r16_0, r16_0, r16_2; mov.b32 $1, {r16_0, r16_1};
        mov.b32 $2, {r8_0, r8_1, r8_2, r8_3};"""
    return " ".join(["{", start, *body, cvt(mnemonic), end, "}"])


def damage(text):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(["", *NOISE]) + text[at + rng.choice([0, 1, 1, 5]) :]
    return text


print('target triple = "nvptx64-nvidia-cuda"')
for index in range(COUNT):
    text = make_asm(MNEMONICS[index % len(MNEMONICS)])
    text = (damage(text) if KIND == "broken" else text).replace("\n", "\\0A")
    print(f"""define [3 x i32] @f{index}(i32 %a, i32 %b) {{
  %r = call {{i32, i32, i32}} asm "{text}", "=&r,=&r,=&r,r,r"(i32 %a, i32 %b)""")
    for i in range(3):
        print(f"  %r{i} = extractvalue {{i32, i32, i32}} %r, {i}")
        print(f"  %s{i} = insertvalue [3 x i32] {f'%s{i - 1}' if i else 'poison'}, i32 %r{i}, {i}")
    print("  ret [3 x i32] %s2\n}")
