"""Writes a gpu.module of arith's conversions, for the names that conversion-check takes."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "utils/bench"))
from make_conversions import expand

TYPES = {
    "double": ("f64", 64),
    "float": ("f32", 32),
    "half": ("f16", 16),
    "bfloat": ("bf16", 16),
    "e4m3": ("f8E4M3FN", 8),
    "e5m2": ("f8E5M2", 8),
    "ue8m0": ("f8E8M0FNU", 8),
    "e2m3": ("f6E2M3FN", 6),
    "e3m2": ("f6E3M2FN", 6),
    "e2m1": ("f4E2M1FN", 4),
}
MODES = {"rn": "", "rz": "toward_zero", "rp": "upward", "rm": "downward", "rna": "to_nearest_away"}


def define(name):
    source, _, result, rounding, *tags = name.split("_")
    length = next((int(tag[1:]) for tag in tags if tag.startswith("v")), 0)
    # With the tag rows, the operation has two dimensions.
    shape = f"2x{length}" if "rows" in tags else length
    lines = []

    def of(element, dimensions=length):
        return f"vector<{dimensions}x{element}>" if length else element

    def outer(kind):
        """A function passes fp6 in bytes, and fp4 in one integer."""
        bits = TYPES[kind][1]
        return f"i{4 * length}" if bits == 4 and length else of(f"i{8 if bits == 6 else bits}")

    def emit(text):
        lines.append(f"%v{len(lines)} = {text}")
        return f"%v{len(lines) - 1}"

    def enter(value, kind):
        element, bits = TYPES[kind]
        if outer(kind) != of(f"i{bits}"):
            verb = "arith.trunci" if bits == 6 else "llvm.bitcast"
            value = emit(f"{verb} {value} : {outer(kind)} to {of(f'i{bits}')}")
        value = emit(f"arith.bitcast {value} : {of(f'i{bits}')} to {of(element)}")
        if "rows" in tags:
            value = emit(f"vector.broadcast {value} : {of(element)} to {of(element, shape)}")
        return value

    operands = [("%x", source)] + [("%y", "ue8m0")] * ("scaled" in tags)
    element, bits = TYPES[result]
    verb = "scaling_" * ("scaled" in tags) + ("extf" if bits > TYPES[source][1] else "truncf")
    value = emit(
        f"arith.{verb} {', '.join([enter(*operand) for operand in operands])} {MODES[rounding]} : "
        f"{', '.join(of(TYPES[kind][0], shape) for _, kind in operands)} to {of(element, shape)}"
    )
    if "rows" in tags:
        value = emit(f"vector.extract {value}[1] : {of(element)} from {of(element, shape)}")
    value = emit(f"arith.bitcast {value} : {of(element)} to {of(f'i{bits}')}")
    if outer(result) != of(f"i{bits}"):
        verb = "arith.extui" if bits == 6 else "llvm.bitcast"
        value = emit(f"{verb} {value} : {of(f'i{bits}')} to {outer(result)}")
    parameters = ", ".join(f"{value}: {outer(kind)}" for value, kind in operands)
    head = f"func.func @{name}({parameters}) -> {outer(result)} {{"
    return "\n".join([head, *lines, f"return {value} : {outer(result)}", "}"])


print("module attributes {gpu.container_module} { gpu.module @kernels {")
for pattern in sys.argv[1:]:
    print(*map(define, expand(pattern)), sep="\n")
print("} }")
