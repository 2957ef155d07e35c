"""Usage: expect.py [--wrong] TEST < PTX

Runs ptx-run for each line "EXPECT: ARGUMENTS = RESULT" of the test. A result is the bits in
hexadecimal, or the number as ptx-run prints it.

Runs ptx-launch for each line "LAUNCH: ARGUMENTS = BUFFERS", where "|" separates the buffers.

With --wrong, the PTX is stock LLVM's, and each line must give another result.
"""

import re
import subprocess
import sys
from pathlib import Path

*options, test = sys.argv[1:]
must_be_wrong = options == ["--wrong"]
ptx = sys.stdin.read()
cases = re.findall(r"(EXPECT|LAUNCH): (.*) = (.*\S)", Path(test).read_text())
assert cases, "the test expects nothing"
failures = []
for kind, arguments, result in cases:
    command = ["ptx-run" if kind == "EXPECT" else "ptx-launch", "-", *arguments.split()]
    run = subprocess.run(command, input=ptx, text=True, stdout=subprocess.PIPE, check=True)
    if kind == "EXPECT":
        is_right = result in re.split(r"[ ()]+", run.stdout)[:2]
    else:
        is_right = result == " | ".join(re.findall(r": (.*)", run.stdout))
    if is_right and must_be_wrong:
        failures.append(f"LLVM now gets {arguments} right, so its repair may retire")
    elif not is_right and not must_be_wrong:
        failures.append(f"{arguments} is {run.stdout.strip()}, not {result}")
sys.exit("\n".join(failures) or None)
