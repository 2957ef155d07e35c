"""Prints the PTX in the gpu.binary of an MLIR file."""

import re
import sys
from pathlib import Path

text = re.search(r'assembly = "([^"]*)"', Path(sys.argv[1]).read_text())[1]
print(re.sub(r"\\(\w\w)", lambda escape: chr(int(escape[1], 16)), text).rstrip("\0"))
