"""Writes a function for each arithmetic intrinsic of IntrinsicsAsPTX.td."""

from itertools import product

TYPES = {"f": "float", "f16": "half", "f16x2": "<2 x half>", "bf16": "bfloat"}
TYPES |= {"bf16x2": "<2 x bfloat>", "v2f16": "<2 x half>", "v2bf16": "<2 x bfloat>"}
calls = []
for stem, flush, nan, sign, kind in product(
    ["fmin", "fmax"], ["", ".ftz"], ["", ".nan"], ["", ".xorsign.abs"], list(TYPES)[:5]
):
    if not (flush and "b" in kind):
        calls.append((stem + flush + nan + sign, kind, 2))
for rest, kind in product(["", ".ftz", ".sat", ".ftz.sat", ".relu", ".ftz.relu"], ["f16", "f16x2"]):
    calls.append(("fma.rn" + rest, kind, 3))
calls += product(["fma.rn", "fma.rn.relu"], ["bf16", "bf16x2"], [3])
calls += product(["neg"], ["bf16", "bf16x2"], [1])
calls += product(["fabs", "fabs.ftz", "ex2.approx"], ["f16", "v2f16"], [1])
calls += product(["fabs", "ex2.approx.ftz"], ["bf16", "v2bf16"], [1])

print('target triple = "nvptx64-nvidia-cuda"')
for index, (name, kind, count) in enumerate(calls):
    type = TYPES[kind]
    operands = ", ".join(f"{type} %x{n}" for n in range(count))
    # An approximation may give other bits, and ptx-compare skips such a name.
    print(f"define {type} @{'__' * ('approx' in name)}f{index}({operands}) {{")
    print(f"  %r = call {type} @llvm.nvvm.{name}.{kind}({operands})\n  ret {type} %r\n}}")
