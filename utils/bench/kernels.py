"""Wraps the functions of an LLVM IR module in kernels. Values travel as i64."""

import re
from dataclasses import dataclass
from typing import Callable

GLOBAL = "ptr addrspace(1)"
WIDTHS = {"half": 16, "bfloat": 16, "float": 32, "double": 64}
TYPE = r"<\d+ x \w+>|\w+"
THREAD = """
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %block, %size
  %thread = add i32 %first, %lane"""


@dataclass(frozen=True)
class Signature:
    name: str
    result: str
    parameters: list[str]


def width(ir_type: str) -> int:
    if vector := re.fullmatch(r"<(\d+) x (\w+)>", ir_type):
        return int(vector[1]) * width(vector[2])
    return WIDTHS.get(ir_type) or int(ir_type[1:])


def resize(value: str, old: int, new: int) -> str:
    verb = "trunc" if new < old else "zext" if new > old else "bitcast"
    return f"{verb} i{old} {value} to i{new}"


def call(f: Signature, arguments: list[str], bits: int = 64) -> str:
    """Calls f on integers of so many bits, and leaves one in %result."""
    lines, typed = [], []
    for i, (ir_type, argument) in enumerate(zip(f.parameters, arguments)):
        lines.append(f"%cut{i} = {resize(argument, bits, width(ir_type))}")
        lines.append(f"%in{i} = bitcast i{width(ir_type)} %cut{i} to {ir_type}")
        typed.append(f"{ir_type} %in{i}")
    lines.append(f"%out = call {f.result} @{f.name}({', '.join(typed)}) alwaysinline")
    lines.append(f"%bits = bitcast {f.result} %out to i{width(f.result)}")
    lines.append(f"%result = {resize('%bits', width(f.result), bits)}")
    return "\n  ".join(lines)


def array_kernel(name: str, body: str) -> str:
    """Each thread turns its %x and %y into its %final. The body starts in %entry."""
    return f"""
define ptx_kernel void @{name}({GLOBAL} %xs, {GLOBAL} %ys, {GLOBAL} %outs, i32 %count) {{
entry:{THREAD}
  %x.at = getelementptr i64, {GLOBAL} %xs, i32 %thread
  %y.at = getelementptr i64, {GLOBAL} %ys, i32 %thread
  %out.at = getelementptr i64, {GLOBAL} %outs, i32 %thread
  %x = load i64, {GLOBAL} %x.at
  %y = load i64, {GLOBAL} %y.at
  {body}
  store i64 %final, {GLOBAL} %out.at
  ret void
}}"""


def loop(state_type: str, body: str) -> str:
    """Runs the body %count times. It turns %state, at first zero, into %next."""
    return f"""br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %i.next, %loop ]
  %state = phi {state_type} [ 0, %entry ], [ %next, %loop ]
  {body}
  %i.next = add i32 %i, 1
  %more = icmp ult i32 %i.next, %count
  br i1 %more, label %loop, label %exit
exit:"""


def map_kernel(f: Signature) -> str:
    return array_kernel(f"map_{f.name}", call(f, ["%x", "%y"]) + "\n  %final = or i64 %result, 0")


def hash_kernel(f: Signature) -> str:
    """Hashes the results for the %count inputs from %x on. The first element
    takes all 2^32 values, and so does the second."""
    body = f"""%offset = zext i32 %i to i64
  %index = add i64 %x, %offset
  %long = zext i64 %index to i128
  %input = mul i128 %long, u0xC2B2AE3D85EBCA779E3779B100000001
  %second = mul i128 %long, u0x27D4EB2F
  {call(f, ["%input", "%second"], 128)}
  %short = trunc i128 %result to i64
  %mixed = xor i64 %state, %short
  %spread = mul i64 %mixed, u0x9E3779B97F4A7C15
  %next = call i64 @llvm.fshl.i64(i64 %spread, i64 %spread, i64 32)"""
    return array_kernel(f"hash_{f.name}", loop("i64", body) + "\n  %final = or i64 %next, 0")


def time_kernel(f: Signature) -> str:
    """Makes %count calls on the same operands, which the compiler cannot tell:
    each takes in the last result under a mask that is zero only at run time."""
    bits = max(32, *map(width, [f.result, *f.parameters]))
    t = f"i{bits}"
    # A result may be narrower than the operands, which must all depend on it.
    shift = bits // 2 if width(f.result) < bits else 0
    body = f"""%high = shl {t} %state, {shift}
  %both = or {t} %high, %state
  %zero = and {t} %both, %mask
  %a = xor {t} %x.cut, %zero
  %b = xor {t} %y.cut, %zero
  {call(f, ["%a", "%b"], bits)}
  %next = or {t} %result, 0"""
    return array_kernel(
        f"time_{f.name}",
        f"""%x.cut = {resize("%x", 64, bits)}
  %y.cut = {resize("%y", 64, bits)}
  %sign = ashr i32 %count, 31
  %mask = {resize("%sign", 32, bits).replace("zext", "sext")}
  {loop(t, body)}
  %final = {resize("%next", bits, 64)}""",
    )


def size_kernels(f: Signature) -> str:
    """One call between its loads and its store, and a twin without the call."""
    bits = max(map(width, [f.result, *f.parameters]))

    def chunks(ir_type: str) -> str:
        return f"<{width(ir_type) // 32} x i32>" if width(ir_type) > 32 else f"i{width(ir_type)}"

    loads = "\n  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()"
    for i, ir_type in enumerate(f.parameters):
        loads += f"""
  %at{i} = getelementptr {chunks(ir_type)}, {GLOBAL} %p{i}, i32 %lane
  %raw{i} = load volatile {chunks(ir_type)}, {GLOBAL} %at{i}
  %word{i} = bitcast {chunks(ir_type)} %raw{i} to i{width(ir_type)}
  %value{i} = {resize(f"%word{i}", width(ir_type), bits)}"""
    pointers = ", ".join(f"{GLOBAL} %p{i}" for i in range(len(f.parameters)))
    bodies = {
        "size": call(f, ["%value0", "%value1"], bits),
        "copy": f"%result = or i{bits} %value0, 0",
    }
    return "".join(
        f"""
define ptx_kernel void @{kind}_{f.name}({pointers}) {{{loads}
  {body}
  %narrow = {resize("%result", bits, width(f.result))}
  %stored = bitcast i{width(f.result)} %narrow to {chunks(f.result)}
  store volatile {chunks(f.result)} %stored, {GLOBAL} %at0
  ret void
}}"""
        for kind, body in bodies.items()
    )


def add_kernels(ir: str, *makers: Callable[[Signature], str]) -> str:
    kernels = []
    for result, name, parameters in re.findall(rf"^define ({TYPE}) @(\w+)\((.*)\)", ir, re.M):
        types = re.findall(rf"(?:^|, )({TYPE})", parameters)
        kernels += [make(Signature(name, result, types)) for make in makers]
    return "\n".join([ir, *kernels])
