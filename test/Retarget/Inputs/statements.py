"""Puts the statements of replaced*.txt and refused*.txt into PTX, and checks them.

compare FILE TARGET...      executes each statement before and after retargeting
compare-asm FILE TARGET...  the same, with each statement as inline asm
unused-emulations TARGET... prints the emulations that these and standard input do not reach
needs TARGET:PTX...         has ptxas judge which statements a target lacks
needs-newest TARGET:PTX...  the same with the newest ptxas, and the statements that only it knows
"""

import os
import random
import re
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

sys.path.append(str(Path(__file__).parents[3] / "utils/bench"))
from make_products import list_products

REGISTERS = ".reg .b16 %h<8>; .reg .b32 %r<8>, %shared, %members; "
REGISTERS += ".reg .b64 %l<8>, %global, %generic; .reg .pred %p<8>;"
# The registers in memory: their names, types and offsets.
LAYOUT = [(f"%l{n}", "b64", 8 * n) for n in range(5)]
LAYOUT += [(f"%r{n}", "b32", 40 + 4 * n) for n in range(8)]
LAYOUT += [(f"%h{n}", "b16", 72 + 2 * n) for n in range(8)]
THREADS = 40
TRIPLE = 'target triple = "nvptx64-nvidia-cuda"\n'
# A target that has all statements of the file.
NATIVE = {
    "replaced.txt": ("sm_100a", "8.8"),
    "replaced-pascal.txt": ("sm_100a", "8.8"),
    "replaced-fp8.txt": ("sm_100a", "9.4"),
    "replaced-rubin.txt": ("sm_107f", "9.4"),
}


def expand(line):
    choice = re.search(r"<([^<>]*)>", line)
    if not choice:
        return [line.replace("~", ",")]
    lines = (line[: choice.start()] + each + line[choice.end() :] for each in choice[1].split(","))
    return list(dict.fromkeys(full for each in lines for full in expand(each)))


def read(*names):
    lines = "".join(Path(__file__).with_name(name).read_text() for name in names).splitlines()
    return [full for line in lines if line and line[0] != "#" for full in expand(line)]


def load(base, rows):
    return " ".join(f"ld.{base[0]}.{type} {name}, [{base[1]}+{at}];" for name, type, at in rows)


def store(base, rows):
    return " ".join(f"st.{base[0]}.{type} [{base[1]}+{at}], {name};" for name, type, at in rows)


def with_predicates(statement):
    """The predicates travel in the low bits of %h5 and %h6."""
    predicates = " ".join(f"and.b16 %h7, %h{n + 4}, 1; setp.ne.u16 %p{n}, %h7, 0;" for n in (1, 2))
    return f"""{predicates} not.pred %p0, %p1; not.pred %p4, %p2;
  {statement}
  selp.b16 %h5, 1, 0, %p0; selp.b16 %h6, 1, 0, %p4;"""


def wrap(base, statement):
    return f"{load(base[0], LAYOUT)} {with_predicates(statement)} {store(base[1], LAYOUT)}"


def make_function(index, statement):
    body = wrap([("param", "in"), ("param", "out")], statement)
    return f""".visible .func (.param .align 8 .b8 out[88]) f{index}(.param .align 8 .b8 in[88]) {{
  {REGISTERS} {body} ret;\n}}\n"""


def make_kernel_body(statement):
    """Each thread has 256 bytes: 64 of global memory, 64 of shared, and its registers."""
    rows = [(f"%l{5 + n % 2}", "b64", 8 * n) for n in range(8)]
    fill, empty = (
        " ".join(load(source, [row]) + store(target, [row]) for row in rows)
        for source, target in [
            (("global", "%copy"), ("shared", "%shared")),
            (("shared", "%shared"), ("global", "%copy")),
        ]
    )
    return f""".reg .b64 %copy, %own;
  mov.u32 %r0, %tid.x; mad.wide.u32 %global, %r0, 256, %global;
  add.u64 %copy, %global, 64; add.u64 %own, %global, 128;
  mov.u32 %shared, tile; mad.lo.u32 %shared, %r0, 64, %shared;
  cvt.u64.u32 %generic, %shared; cvta.shared.u64 %generic, %generic;
  mov.u32 %r0, %lanemask_eq; and.b32 %r0, %r0, 0x93C5A01A; setp.ne.u32 %p0, %r0, 0;
  selp.b32 %members, 0x93C5A01A, 0x6C3A5FE5, %p0;
  {fill} bar.sync 0; {wrap([("global", "%own")] * 2, statement)} bar.sync 0; {empty}"""


def make_kernel(index, statement):
    return f""".visible .entry k{index}(.param .u64 all) {{
  {REGISTERS} .shared .align 16 .b8 tile[{64 * THREADS}]; ld.param.u64 %global, [all];
  {make_kernel_body(statement)} ret;\n}}\n"""


def make_ir_kernel(index, statement):
    text = f"{{ {REGISTERS} mov.b64 %global, $0; {make_kernel_body(statement)} }}"
    return f"""define ptx_kernel void @k{index}(ptr %all) {{
  call void asm sideeffect "{text}", "l,l,~{{memory}}"(ptr %all, ptr addrspace(3) @tile)
  ret void\n}}\n"""


def make_ir_function(index, statement):
    """The 11 words of the parameter hold the registers, as LAYOUT has them."""
    words = [f"%l{n}" for n in range(5)] + [f"{{%r{n}, %r{n + 1}}}" for n in range(0, 8, 2)]
    words += ["{%h0, %h1, %h2, %h3}", "{%h4, %h5, %h6, %h7}"]
    unpack = " ".join(f"mov.b64 {word}, ${n + 11};" for n, word in enumerate(words))
    pack = " ".join(f"mov.b64 ${n}, {word};" for n, word in enumerate(words))
    text = f"{{ {REGISTERS} {unpack} {with_predicates(statement)} {pack} }}"
    all_words = "{" + ", ".join(["i64"] * 11) + "}"
    reads = " ".join(f"%x{n} = extractvalue {all_words} %in, {n}" for n in range(11))
    operands = ", ".join(f"i64 %x{n}" for n in range(11))
    return f"""define {all_words} @f{index}({all_words} %in) {{ {reads}
  %out = call {all_words} asm "{text}", "{"=&l," * 11}{",".join("l" * 11)}"({operands})
  ret {all_words} %out\n}}\n"""


def run(*command, text=None, check=True):
    result = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if check and result.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{result.stdout[-2000:]}{result.stderr[-2000:]}")
    return result


def assemble(path, target, check=True, ptxas="PTXAS"):
    ptxas = os.environ[ptxas if int(target[3:].rstrip("af")) >= 75 else "LEGACY_PTXAS"]
    return run(ptxas, f"-arch={target}", "-O0", "-c", path, "-o", f"{path}.o", check=check)


def header(target, version):
    return f".version {version}\n.target {target}\n.address_size 64\n"


def compare(folder, name, *targets, as_asm=False):
    """That the file itself is valid PTX shows in judge_needs."""
    statements = read(name)
    needs_kernel = re.compile("%global|%shared|%generic|elect|redux|griddep")
    kernels = {i for i, statement in enumerate(statements) if needs_kernel.search(statement)}
    before, after = folder / "before.ptx", folder / "after.ptx"
    before.write_text(
        header(*NATIVE[name])
        + "".join(
            (make_kernel if i in kernels else make_function)(i, s) for i, s in enumerate(statements)
        )
    )
    words = random.Random(1)
    memory = [
        words.choice([words.getrandbits(32)] * 30 + [0x7FC00000]) for _ in range(64 * THREADS)
    ]
    buffer = f"x32:{len(memory)}=" + ",".join(map(hex, memory))

    def launch(path, index):
        # The last warp is short, where PTX allows that.
        threads = 32 if "matrix" in statements[index] else THREADS
        return run("ptx-launch", path, f"k{index}", buffer, f"--block={threads}").stdout

    expected = {index: launch(before, index) for index in kernels}
    for target in targets:
        options = [f"--arch={target}", "--ptx=8.8", "-o", after]
        if as_asm:
            ir = (
                TRIPLE
                + f"@tile = internal addrspace(3) global [{64 * THREADS} x i8] undef, align 16\n"
            )
            for i, statement in enumerate(statements):
                ir += (make_ir_kernel if i in kernels else make_ir_function)(i, statement)
            run("nvptx-ext", "compile", "--emulate", *options, "-", text=ir)
        else:
            run("nvptx-ext", "retarget", *options, before)
        assemble(after, target)
        result = run("ptx-compare", before, after, check=False)
        wrong = [int(index) for index in re.findall(r"f(\d+) differs", result.stderr)]
        assert " functions agree" in result.stdout, result.stderr
        wrong += [index for index in kernels if launch(after, index) != expected[index]]
        for index in wrong:
            print("DIFFERS:", statements[index])
        print(f"{target}: {len(statements) - len(wrong)} of {len(statements)} statements agree")


def find_unused_emulations(_, *targets):
    statements = read(*NATIVE, "approximated.txt")
    text = "".join(f"{{ {REGISTERS} {statement} }}" for statement in statements)
    print(run("test-unused-emulations", *targets, text=text + sys.stdin.read()).stdout)


def spell_product(p):
    a, b, sums = p.operand_types
    lists = [
        "{" + ", ".join(f"%r{n}" for n in range(len(each))) + "}" for each in (sums, a, b, sums)
    ]
    return f"{p.mnemonic} {', '.join(lists)}{', %r1, {0, 0}' * 2 * bool(p.blocks)};"


def judge_needs(folder, *targets, ptxas="PTXAS"):
    """Each statement is an asm in a function of its own, on a line of its own."""
    statements = read("replaced.txt", "replaced-pascal.txt", "approximated.txt", "refused.txt")
    statements += map(spell_product, list_products())
    if ptxas == "NEWEST_PTXAS":
        statements += read("replaced-fp8.txt", "replaced-rubin.txt", "refused-rubin.txt")
    ir = TRIPLE + "".join(
        f'define void @f{i}() {{ call void asm sideeffect "{{{REGISTERS} {s}}}", ""() ret void }}\n'
        for i, s in enumerate(statements)
    )
    for given in targets:
        target, version = given.split(":")
        ours = run(
            "nvptx-ext",
            "compile",
            f"--arch={target}",
            f"--ptx={version}",
            "--opt=0",
            "-",
            text=ir,
            check=False,
        )
        refused = {int(index) for index in re.findall(r"in function f(\d+):", ours.stderr)}
        ptx = folder / "all.ptx"
        ptx.write_text(
            header(target, version)
            + "".join(f".func f{i}() {{ {REGISTERS} {s} }}\n" for i, s in enumerate(statements))
        )
        complaints = re.findall(
            r"line (\d+); (?:error|fatal) *: (.*)", assemble(ptx, target, False, ptxas).stderr
        )
        reasons = {int(line) - 4: reason for line, reason in complaints}
        # A rule need not know each version in which a modifier came.
        for_chip = {int(line) - 4 for line, reason in complaints if "PTX ISA" not in reason}
        # CUDA 12 takes these for any target, against the PTX ISA.
        lenient = {i for i, s in enumerate(statements) if re.match(r"fence\.(acquire|release)", s)}
        for index in sorted(refused - set(reasons) - lenient):
            print(f"{given}: FALSE REFUSAL: {statements[index]}")
        for index in sorted(for_chip - refused):
            print(f"{given}: MISSED: {statements[index]} {reasons[index]}")
        print(f"{given}: {len(refused)} of {len(statements)} statements are refused")


if __name__ == "__main__":
    commands = {
        "compare": compare,
        "compare-asm": partial(compare, as_asm=True),
        "unused-emulations": find_unused_emulations,
        "needs": judge_needs,
        "needs-newest": partial(judge_needs, ptxas="NEWEST_PTXAS"),
    }
    with tempfile.TemporaryDirectory() as work:
        commands[sys.argv[1]](Path(work), *sys.argv[2:])
