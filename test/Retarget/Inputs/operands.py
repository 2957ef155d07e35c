"""Usage: operands.py STEP TARGET...

Gives each replaced statement other operands, hints and guards, one at a time. Where ptxas
takes such a variant for its own GPU, we must refuse it with a location, or ptxas must take
what we make of it. Only every STEP-th variant is tried.
"""

import re
import sys
import tempfile
from pathlib import Path

from statements import REGISTERS, assemble, header, read, run

DECLARATIONS = REGISTERS + ".reg .f16 %half; .reg .f16x2 %halves; .reg .f32 %float; "
DECLARATIONS += ".reg .f64 %double; .reg .s32 %int; .reg .b8 %byte; .reg .v2 .b32 %vector; "
DECLARATIONS += ".reg .v4 .b32 %four;"
VARIABLES = ".shared .align 16 .b8 tile[256]; .global .align 32 .b8 table[256];\n"
LITERALS = ["1", "-1", "0x10", "020", "0b100", "8U", "1.5", "1e3", "-2.5e-1", "0f3F800000"]
LITERALS += ["0d3FF8000000000000", "(2+2)", "1<<2", "~0", "!0", "WARP_SZ", "5000000000"]
NAMES = ["%h3", "%r3", "%l3", "%p3", "!%p3", "%half", "%halves", "%float", "%double", "%int"]
NAMES += ["%byte", "%vector.y", "%laneid", "tile", "_"]
ADDRESSES = ["tile", "tile+16", "table", "table+32", "%r3", "%r3+16", "%l3+-32", "%l3 + 2*16"]
ADDRESSES += ["64", "%l3+0x20", "%h3"]
HINTS = ["L1::evict_last", "L1::no_allocate", "L2::evict_first", "L2::64B", "L2::256B", "nc"]
HINTS += ["cg", "cs", "wt", "volatile", "relaxed.gpu", "L2::cache_hint"]


def vary(statement):
    opcode, _, operands = statement.rstrip(";").partition(" ")
    yield from (statement, f"@%p1 {statement}", f"@!%p0 {statement}")
    for part in re.finditer(r"\[[^\]]*\]|\{[^}]*\}", operands):
        others = [f"[{each}]" for each in ADDRESSES] if part[0][0] == "[" else ["%four", "%vector"]
        for other in others:
            yield f"{opcode} {operands[: part.start()]}{other}{operands[part.end() :]};"
    # Of a list, only the first and the last element.
    for part in re.finditer(r"\[[^\]]*\]|!?[%\w-]+", operands):
        before, after = operands[: part.start()], operands[part.end() :]
        is_inner = re.search(r"\{[^}]*, $", before) and not after.startswith("}")
        if part[0][0] == "[" or is_inner:
            continue
        is_in_pair = after.startswith("|") or before.endswith("|")
        for other in (
            [name for name in NAMES if "." not in name] if is_in_pair else NAMES + LITERALS
        ):
            yield f"{opcode} {before}{other}{after};"
    for hint in HINTS if "[" in operands else []:
        stem = "cp.async" if opcode.startswith("cp.") else opcode.split(".")[0]
        policy = ", %l3" * (hint == "L2::cache_hint")
        yield f"{stem}.{hint}{opcode[len(stem) :]} {operands}{policy};"


def list_statements():
    """One for each stem, list of types, and number of operands."""
    lines = read("replaced.txt", "replaced-pascal.txt", "replaced-rubin.txt", "approximated.txt")
    chosen = {}
    for line in lines:
        for statement in re.findall(r"(?:^|(?<=; ))[a-z][\w.:]*(?: [^;:]*)?;", line):
            if re.match(r"(mov|and|add\.[su]\d+ |bra|setp.lt.s32)", statement) or "{ ." in line:
                continue
            opcode = statement.split()[0].rstrip(";").split(".")
            words = [
                w
                for w in opcode
                if re.fullmatch(r"\w*\d\w*|relu|sat|xorsign|trans|\w*acq\w*|release", w)
            ]
            chosen.setdefault((opcode[0], *words, statement.count(",")), statement)
    return chosen.values()


def make_file(statements, per_function):
    """Statement n is in line 5 + n."""
    lines = []
    for n, statement in enumerate(statements):
        start = f".visible .func f{n}() {{ {DECLARATIONS} " * (n % per_function == 0)
        end = " }" * ((n + 1) % per_function == 0 or n + 1 == len(statements))
        lines.append(f"{start}{statement}{end}\n")
    return header("sm_107a", "9.4") + VARIABLES + "".join(lines)


def keep_valid(path, statements):
    """ptxas reports some errors only once the others are gone."""
    while True:
        path.write_text(make_file(statements, 50))
        result = assemble(path, "sm_107a", check=False, ptxas="NEWEST_PTXAS")
        wrong = {
            int(line) - 5 for line in re.findall(r"line (\d+); (?:error|fatal)", result.stderr)
        }
        if result.returncode == 0:
            return statements
        if not wrong:
            # An internal error has no line.
            half = len(statements) // 2
            parts = [statements[:half], statements[half:]] if half else []
            return [each for part in parts for each in keep_valid(path, part)]
        statements = [each for n, each in enumerate(statements) if n not in wrong]


def sweep(folder, step, *targets):
    before, after = folder / "before.ptx", folder / "after.ptx"
    variants = list(dict.fromkeys(each for s in list_statements() for each in vary(s)))[
        :: int(step)
    ]
    valid = [
        each
        for start in range(0, len(variants), 500)
        for each in keep_valid(before, variants[start : start + 500])
    ]
    for target in targets:
        command = ["nvptx-ext", "retarget", f"--arch={target}", "--ptx=8.8", before, "-o", after]
        before.write_text(make_file(valid, 1))
        warnings = run(*command, "--skip-unsupported").stderr
        refused = {int(line) - 5 for line in re.findall(r"before.ptx:(\d+):\d+: in func", warnings)}
        # What the target has is not ours to answer for: ptxas fails on its own redux of %vector.y.
        native = set(re.findall(r"%four; (.*) }$", after.read_text(), re.M))
        replaced = [s for n, s in enumerate(valid) if n not in refused and s not in native]
        before.write_text(make_file(replaced, 20))
        run(*command)
        result, lines = assemble(after, target, check=False), after.read_text().splitlines()
        for line in re.findall(r"line (\d+); (?:error|fatal)", result.stderr):
            print("REJECTED:", lines[int(line) - 1].strip())
        assert result.returncode == 0, result.stderr[-500:]
        for n in sorted(refused):
            print("refused:", valid[n])
        print(f"{target}: {len(valid)} valid, {len(replaced)} replaced, {len(refused)} refused")


with tempfile.TemporaryDirectory() as work:
    sweep(Path(work), *sys.argv[1:])
