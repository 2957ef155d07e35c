"""Asks ptxas for every narrow-float cvt, and shows that we emit each. Usage: LLC..."""

import functools
import itertools
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "utils/bench"))
from make_conversions import make_module

# No other target or version has a form that these lack.
TARGET, VERSION = "sm_107a", "9.5"
TOOLS = Path(os.environ["NEWEST_CUDA"], "bin")
WIDTHS = {"f64": 64, "f32": 32, "tf32": 32, "f16": 16, "bf16": 16, "e2m1": 4} | dict.fromkeys(
    ["e4m3", "e5m2", "e2m3", "e3m2", "ue8m0", "ue4m3", "s2f6", "ue5m3"], 8
)
FLAGS = [
    ["", ".rn", ".rna", ".rz", ".rm", ".rp", ".rs"],
    ["", ".relu"],
    ["", ".satfinite"],
    ["", ".pzo"],
    ["", ".scaled::n1::ue8m0", ".scaled::n2::ue8m0"],
]
# ptxas parses these, and then fails with an internal error.
BROKEN = re.compile(r"cvt\.r[mp]\.pzo\.b?f16\.f32")


def run(*command, text=""):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def list_candidates():
    """Each mnemonic, with the widths of its result and operands."""
    for to, source, lanes, *flags in itertools.product(WIDTHS, WIDTHS, [1, 2, 4], *FLAGS):
        result, packing = max(WIDTHS[to] * lanes, 8), f"x{lanes}" * (lanes > 1)
        if source == "f32":
            name, operands = source, [32] * lanes
        else:
            name, operands = source + packing, [max(WIDTHS[source] * lanes, 8)]
        if max(result, *operands) <= 64 and not {to, source} <= {"f32", "f64"}:
            operands += [32] * (flags[0] == ".rs") + [8 if "n1" in flags[4] else 16] * bool(
                flags[4]
            )
            yield f"cvt{''.join(flags)}.{to}{packing}.{name}", [result, *operands]


def make_statement(mnemonic, widths):
    names = [f"%b{width}_{i}" for i, width in enumerate(widths)]
    if re.search(r"x4\.f32", mnemonic):
        names[1:5] = ["{" + ", ".join(names[1:5]) + "}"]
    return f"{mnemonic} {', '.join(names)};"


def assemble(ptx):
    """The messages of ptxas, and the machine code."""
    with tempfile.TemporaryDirectory() as folder:
        source, cubin = Path(folder, "in.ptx"), Path(folder, "out")
        source.write_text(ptx)
        result = run(TOOLS / "ptxas", "-c", f"-arch={TARGET}", source, "-o", cubin)
        return result.stderr, run(TOOLS / "nvdisasm", "-c", cubin).stdout


def make_kernel(lines):
    registers = " ".join(f".reg .b{w} %b{w}_<8>;" for w in (8, 16, 32, 64))
    head = f".version {VERSION} .target {TARGET} .address_size 64 .entry k(.param .b64 p) {{"
    return "\n".join([f"{head} {registers} .reg .b64 %p; ld.param.b64 %p, [p];", *lines, "}"])


@functools.cache
def get_machine_code(mnemonic):
    result, source = widths = candidates[mnemonic]
    lines = [
        f"ld.global.b{source} %b{source}_1, [%p];",
        make_statement(mnemonic, widths),
        f"st.global.b{result} [%p], %b{result}_0;",
    ]
    code = assemble(make_kernel(lines))[1]
    assert "STG" in code
    # Into f64 nothing is rounded, but the instruction still names a rounding.
    return re.sub(r"(F2F\.F64\.BF16)\.R[ZMP]", r"\1", code).split()


candidates = dict(list_candidates())
legal = [mnemonic for mnemonic in candidates if not BROKEN.match(mnemonic)]
while errors := assemble(make_kernel(make_statement(m, candidates[m]) for m in legal))[0]:
    refused = {int(line) - 2 for line in re.findall(r"line (\d+); error", errors)}
    assert refused, errors
    legal = [mnemonic for i, mnemonic in enumerate(legal) if i not in refused]

names = run("nvptx-ext-reference", "list-forms").stdout.split()[::2]
options = ["-mcpu=sm_103f", f"-nvptx-ext-arch={TARGET}", f"-nvptx-ext-ptx={VERSION}"]
ptx = run(*sys.argv[1:], *options, text=make_module(names)).stdout
errors, code = assemble(ptx)
assert code and not errors, errors

missing = [mnemonic for mnemonic in legal if f"{mnemonic} " not in ptx]
for mnemonic in missing:
    types = mnemonic.split(".")[-2:]
    twins = [m for m in legal if m not in missing and m.split(".")[-2:] == types]
    same = (twin for twin in twins if get_machine_code(twin) == get_machine_code(mnemonic))
    print(mnemonic, "has the machine code of", next(same, "NO FORM OF OURS"))
print(f"ptxas has {len(legal)} forms, of which {len(legal) - len(missing)} are emitted")
