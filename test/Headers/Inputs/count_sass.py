"""Prints the SASS instructions of each kernel of the PTX on the standard input."""

import argparse
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "utils/bench"))
from toolchain import Toolchain

parser = argparse.ArgumentParser()
Toolchain.add_options(parser)
parser.add_argument("target")
args = parser.parse_args()
kernels = Toolchain(args.llvm, args.cuda, args.build).assemble(sys.stdin.read(), args.target)
for name, kernel in sorted(kernels.items()):
    print(name, len(kernel.opcodes))
