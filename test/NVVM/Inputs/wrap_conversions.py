"""Wraps each of LLVM's conversion intrinsics in a function that conversion-check can run.

It reads what they mean from their names, and knows nothing of Upgrades.td.
Usage: IntrinsicsNVPTX.h [NAME TO LEAVE OUT]"""

import re
import sys
from pathlib import Path

FORMATS = {"f": "float", "f16": "half", "h": "half", "bf": "bfloat", "bf16": "bfloat"}
NARROW = "bf16|f16|tf32|e[2-5]m[1-3]|ue8m0"
FLAGS = r"(?:\.r[nzp]a?)?(?:\.relu)?(?:\.satfinite)?"
NAME = rf"(?:(ff|f|bf)(?:2|\.to\.)|({NARROW})x2\.to\.)({NARROW}|h)(x2)?({FLAGS})"

print('target triple = "nvptx64-nvidia-cuda"')
for name in re.findall(r"// llvm\.nvvm\.(\S+)", Path(sys.argv[1]).read_text()):
    match = re.fullmatch(NAME, name)
    if not match or name in sys.argv[2:]:
        continue
    scalars, packed, to, is_pair, flags = match.groups()
    source = "f" if scalars == "ff" else scalars or packed
    source, result = FORMATS.get(source, source), FORMATS.get(to, to)
    tags = flags.replace("satfinite", "sat").split(".")[1:] or ["rn"]
    tags += ["sat"] * (result in ("e4m3", "e5m2")) + ["old"] * (to == "h") + ["v2"] * bool(is_pair)

    def get_type(format_name, is_pair=is_pair):
        if format_name in FORMATS.values():
            return f"<2 x {format_name}>" if is_pair else format_name
        return "i32" if format_name == "tf32" else "i16"

    argument, returned = get_type(source), "i16" if to == "h" else get_type(result)
    print(f"define {returned} @{source}_to_{result}_{'_'.join(tags)}({argument} %x) {{")
    operands = f"{argument} %x"
    if scalars == "ff":
        # In PTX the first operand goes to the high half.
        print("  %low = extractelement <2 x float> %x, i32 0")
        print("  %high = extractelement <2 x float> %x, i32 1")
        operands = "float %high, float %low"
    print(f"  %r = call {returned} @llvm.nvvm.{name}({operands})\n  ret {returned} %r\n}}")
