"""Usage: approximations.py TARGET...

Executes the retargeted ex2 and tanh on each half and bfloat, and compares them with Python's
math. The bounds are those of the PTX ISA.
"""

import math
import struct
import sys

from statements import header, run

COUNT = 1 << 16


def decode(kind, bits):
    if kind == "f16":
        return struct.unpack("e", struct.pack("H", bits))[0]
    return struct.unpack("f", struct.pack("I", bits << 16 if kind == "bf16" else bits))[0]


def check_power(kind, x, result):
    exact = math.inf if x > 200 else 2.0**x
    if kind == "f16":
        # A subnormal result is off by up to half of its last place.
        is_near = abs(result - exact) <= max(2**-9.9 * exact, 2**-25)
        return result == math.inf if exact >= 65520 else is_near
    is_near = abs(result - exact) <= 2**-7 * exact
    return result == math.inf if x >= 128 else result == 0 if x < -126 else is_near


def check_tanh(kind, x, result):
    exact = math.tanh(x)
    bound = {"f16": 2**-10.987, "bf16": 2**-8, "f32": 2**-11 * abs(exact)}[kind]
    return abs(result - exact) <= bound and math.copysign(1, result) == math.copysign(1, x)


def execute(target, opcode, kind):
    """The input n is the number n, in both halves of a word."""
    ptx = f"""{header("sm_90", "8.0")} .visible .entry k(.param .u64 out) {{
      .reg .b32 n, t, x; .reg .b64 at; mov.u32 n, %ctaid.x; mov.u32 t, %tid.x;
      mad.lo.u32 n, n, 256, t; mul.lo.u32 x, n, 0x10001;
      {opcode}.{kind}{"x2" * (kind != "f32")} x, x;
      ld.param.u64 at, [out]; mad.wide.u32 at, n, 4, at; st.global.b32 [at], x; }}"""
    ptx = run("nvptx-ext", "retarget", f"--arch={target}", "-", text=ptx).stdout
    launch = ["ptx-launch", "-", "k", f"x32:{COUNT}", "--grid=256", "--block=256", "--approx=wild"]
    return [int(word, 16) for word in run(*launch, text=ptx).stdout.split()[1:]]


CASES = [("ex2.approx", "f16", check_power), ("ex2.approx.ftz", "bf16", check_power)]
CASES += [("tanh.approx", kind, check_tanh) for kind in ("f16", "bf16", "f32")]
for target in sys.argv[1:]:
    for opcode, kind, is_right in CASES:
        wrong = 0
        for n, word in enumerate(execute(target, opcode, kind)):
            x = decode(kind, n * 0x10001 if kind == "f32" else n)
            for bits in [word] if kind == "f32" else [word & 0xFFFF, word >> 16]:
                result = decode(kind, bits)
                wrong += not (math.isnan(result) if math.isnan(x) else is_right(kind, x, result))
        print(f"{target}: {opcode}.{kind}: {wrong} of {n + 1} inputs are wrong")
