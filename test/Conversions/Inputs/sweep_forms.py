"""For each target and each PTX version at which something changes, compares the
forms that we emit with those that ptxas accepts. Usage: all|sample LLC...
A sample has the lowest version of each target, and one other."""

import os
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path.insert(0, str(ROOT / "utils/bench"))
from make_conversions import make_module  # noqa: E402

# ptxas accepts these below sm_80, but the machine code that it makes does not decode.
BROKEN = {"cvt.rn.satfinite.f16.f32", "cvt.rz.satfinite.f16.f32"}
# Each version that a form needs, and the one below it.
VERSIONS = [65, 70, 71, 77, 78, 80, 81, 85, 86, 87, 88, 90, 91, 92, 93, 94, 95]
LLVM_LACKS = {"sm_107": "sm_103", "sm_107f": "sm_103f", "sm_107a": "sm_103f"}
extent, *llc = sys.argv[1:]


def run(*command, text=""):
    return subprocess.run(command, input=text, capture_output=True, text=True, check=False)


def choose(target):
    if target in LLVM_LACKS:
        return [f"-mcpu={LLVM_LACKS[target]}", f"-nvptx-ext-arch={target}"]
    return [f"-mcpu={target}"]


def compile_forms(names, target, version):
    option = f"-mattr=+ptx{version}" if version <= 90 else f"-nvptx-ext-ptx={version}"
    return run(*llc, *choose(target), option, text=make_module(names))


def is_legacy(sm):
    return sm < 75 or sm == 101


def assemble(ptx, target, sm):
    ptxas = os.environ["LEGACY_PTXAS" if is_legacy(sm) else "NEWEST_PTXAS"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.ptx").write_text(ptx)
        return run(ptxas, "-c", "-O0", f"-arch={target}", f"{folder}/in.ptx", "-o", f"{folder}/out")


def refused_by_ptxas(target, sm, version):
    """The older ptxas cannot even parse the forms after PTX 8.8, so it gets none."""
    ptx = re.sub(
        r"\.version .*", f".version {version / 10}", older if is_legacy(sm) else everything
    )
    errors = assemble(re.sub(r"\.target .*", f".target {target}", ptx), target, sm).stderr
    lines = ptx.splitlines()
    blamed = [lines[int(number) - 1] for number in re.findall(r"line (\d+); error", errors)]
    accepted = "\n".join(set(lines) - set(blamed))
    return {
        m for m in forms.values() if f"{m} " not in accepted or any(f"{m} " in b for b in blamed)
    }


def check(target, sm, version):
    errors = compile_forms(list(forms), target, version).stderr
    refused = set(re.findall(r"in function (\w+):", errors))
    accepted = compile_forms([name for name in forms if name not in refused], target, version)
    assert accepted.returncode == 0, accepted.stderr
    assembled = assemble(accepted.stdout, target, sm)
    assert assembled.returncode == 0, (target, version, assembled.stderr)

    # A call that we accept may also be put together from other forms.
    missing = {mnemonic for mnemonic in forms.values() if f"{mnemonic} " not in accepted.stdout}
    theirs = refused_by_ptxas(target, sm, version) | (BROKEN if sm < 80 else set())
    assert missing == theirs, (target, version, missing ^ theirs)


forms = dict(map(str.split, run("nvptx-ext-reference", "list-forms").stdout.splitlines()))
everything = compile_forms(list(forms), "sm_107a", 94).stdout
older = run(*llc, "-mcpu=sm_103a", "-nvptx-ext-emulate", text=make_module(list(forms))).stdout
targets = set(re.findall(r"\bsm_\d+[af]?\b", run(*llc, "-mtriple=nvptx64", "-mcpu=help").stderr))
count = 0
random.seed(1)
for target in sorted(targets | set(LLVM_LACKS)):
    sm = int(re.sub(r"\D", "", target))
    if sm >= 50:
        header = run(*llc, "-mtriple=nvptx64", *choose(target)).stdout
        floor = int(re.search(r"\.version (\S+)", header)[1].replace(".", ""))
        later = [v for v in VERSIONS if floor < v <= (88 if is_legacy(sm) else 95)]
        if extent == "sample" and later:
            later = [random.choice(later)]
        for version in [floor, *later]:
            check(target, sm, version)
            count += 1
print(f"{len(forms)} forms agree with ptxas in {count} configurations")
