"""Writes the PTX that utils/dev gpu-run checks and times on a machine with a GPU."""

import argparse
import re
from pathlib import Path

import conversions
import remainders
from kernels import Signature, hash_kernel, map_kernel, time_kernel
from make_conversions import make_module
from toolchain import Toolchain, run

# The driver compiles PTX for this target for every later GPU.
BASELINE = "sm_75"
# Each emulates in its own way.
EMULATING = [BASELINE, "sm_80"]
# The targets that bring conversions, with a PTX version that has them all.
NATIVE = {
    "sm_80": 81,
    "sm_89": 81,
    "sm_90": 81,
    "sm_100": 86,
    "sm_100f": 88,
    "sm_110f": 90,
    "sm_120f": 88,
}
# These bring stochastic rounding and the forms of PTX 9.2, which need a newer driver.
NEWEST = ["sm_100a", "sm_103a", "sm_110a", "sm_120a", "sm_121a"]


def hash_and_time(f: Signature) -> str:
    return hash_kernel(f) + time_kernel(f)


def prepare_conversions(tools: Toolchain) -> dict[str, str]:
    listing = run(tools.build / "bin/nvptx-ext-reference", "list-forms")
    # The other forms are on every target, or leave the bits of a NaN open.
    forms = {
        name: mnemonic
        for name, mnemonic in map(str.split, listing.splitlines())
        if not re.search(r"_to_(float|double)|^(\w+)_to_\2_", name)
    }
    names = list(dict.fromkeys([*forms, *(f"{name}_v2" for name in conversions.NAMES)]))
    files = {"headers-sm_80": conversions.compile_headers(tools, "sm_80")}
    for target in EMULATING:
        files[f"emulated-{target}"] = conversions.compile_ours(
            tools, names, target, hash_and_time, conversions.EMULATE
        )

    def add_native(target: str, option: str) -> list[str]:
        module = make_module(list(forms))
        ptx = tools.compile(module, target, tools.plugin, option, conversions.EMULATE)
        native = [name for name, mnemonic in forms.items() if f"{mnemonic} " in ptx]
        files[f"native-{target}"] = conversions.compile_ours(
            tools, native, target, hash_and_time, option
        )
        return native

    found: set[str] = set()
    for target, version in NATIVE.items():
        found.update(add_native(target, f"-mattr=+ptx{version}"))
        if not target.endswith("f"):
            forms = {name: mnemonic for name, mnemonic in forms.items() if name not in found}
    forms = {name: mnemonic for name, mnemonic in forms.items() if name not in found}
    for target in NEWEST:
        add_native(target, "-nvptx-ext-ptx=9.2")
    return files


def main() -> None:
    parser = argparse.ArgumentParser(prog="utils/dev gpu-prepare", description=__doc__)
    Toolchain.add_options(parser)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    tools = Toolchain(args.llvm, args.cuda, args.build)

    files = prepare_conversions(tools)
    for peer in ("ours", "libdevice", "stock"):
        files[f"remainders-{peer}"] = remainders.compile_peer(
            tools, peer, BASELINE, map_kernel, time_kernel
        )

    args.folder.mkdir(parents=True, exist_ok=True)
    for name, ptx in files.items():
        (args.folder / f"{name}.ptx").write_text(ptx)
    print(f"wrote {len(files)} PTX files into {args.folder}")


if __name__ == "__main__":
    main()
