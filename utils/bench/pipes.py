"""The cycles that machine code needs on each pipe of a multiprocessor.

The rates are those of the table "Throughput of Native Arithmetic Instructions" in
NVIDIA's CUDA C++ Programming Guide. It does not say which instructions share a
pipe; that follows the pipes which Nsight Compute reports.
"""

import re
from collections import Counter
from collections.abc import Iterable

# A quarter of a multiprocessor issues one instruction for 32 threads in a cycle.
THREADS_PER_CYCLE = 128
# Opcodes, their pipe, and the threads that a multiprocessor serves in a cycle.
RATES = [
    (r"HFMA2\.BF16", "half", 64),
    (r"H(FMA|MUL|ADD|SET|SETP)2", "half", 128),
    (r"IMAD|FFMA|FMUL|FADD", "fma", 64),
    (r"F2F\b|F2I|I2F|MUFU", "conversion", 16),
    (r"SHFL|LDS|STS|MOVM", "shared", 32),
    (
        r"LOP3|PRMT|SHF|LEA|IADD3|MOV|SEL|[IF]SETP|FSEL|[IF]MNMX|HMNMX2|F2FP|SGXT|PLOP3|VOTE",
        "alu",
        64,
    ),
]
# The products of halves that the tensor cores of a multiprocessor sum in a cycle, by
# NVIDIA's white papers on the V100, the T4, the A100 and the H100.
TENSOR_RATES = {"sm_70": 512, "sm_75": 512, "sm_80": 1024, "sm_90": 2048}


def count_cycles(opcodes: Iterable[str], target: str = "sm_80") -> Counter[str]:
    """For each pipe, and for the issue of all instructions."""
    cycles: Counter[str] = Counter()
    for opcode in opcodes:
        cycles["issue"] += 1
        if shape := re.match(r"HMMA\.168(\d+)", opcode):
            cycles["tensor"] += 4 * 16 * 8 * int(shape[1]) // TENSOR_RATES[target]
        # Each of the four steps of a V100's instruction has one product of 8 x 8 x 4.
        if opcode.startswith("HMMA.884"):
            cycles["tensor"] += 4 * 8 * 8 * 4 // TENSOR_RATES[target]
        for pattern, pipe, rate in RATES:
            if re.match(pattern, opcode):
                # An H100 has twice the units for floats.
                rate *= 2 if target == "sm_90" and opcode.startswith(("FFMA", "FADD")) else 1
                cycles[pipe] += THREADS_PER_CYCLE // rate
                break
    return cycles
