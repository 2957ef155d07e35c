"""Times nvptx_ext.compile beside libNVVM on one small kernel. The argument is a CUDA toolkit."""

import ctypes
import statistics
import sys
import time
from collections.abc import Callable
from ctypes import byref, c_char_p, c_size_t, c_void_p
from pathlib import Path

import nvptx_ext

ROUNDS, BURST = 200, 5
# In the dialect that both read: y[i] = a * x[i] + y[i] where i < n.
KERNEL = b"""
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
define void @axpy(float %a, float* %x, float* %y, i32 %n) {
  %i = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %inside = icmp slt i32 %i, %n
  br i1 %inside, label %work, label %done
work:
  %at.x = getelementptr float, float* %x, i32 %i
  %at.y = getelementptr float, float* %y, i32 %i
  %old.x = load float, float* %at.x
  %old.y = load float, float* %at.y
  %product = fmul float %a, %old.x
  %sum = fadd float %product, %old.y
  store float %sum, float* %at.y
  br label %done
done:
  ret void
}
!nvvm.annotations = !{!0}
!nvvmir.version = !{!1}
!0 = !{void (float, float*, float*, i32)* @axpy, !"kernel", i32 1}
!1 = !{i32 2, i32 0}
"""


def compile_with_nvvm(nvvm: ctypes.CDLL) -> str:
    program, size = c_void_p(), c_size_t()
    nvvm.nvvmCreateProgram(byref(program))
    nvvm.nvvmAddModuleToProgram(program, KERNEL, c_size_t(len(KERNEL)), b"axpy")
    nvvm.nvvmCompileProgram(program, 1, byref(c_char_p(b"-arch=compute_80")))
    nvvm.nvvmGetCompiledResultSize(program, byref(size))
    ptx = ctypes.create_string_buffer(size.value)
    nvvm.nvvmGetCompiledResult(program, ptx)
    nvvm.nvvmDestroyProgram(byref(program))
    return ptx.value.decode()


def measure(compiler: Callable[[], str]) -> float:
    start = time.perf_counter()
    ptx = compiler()
    seconds = time.perf_counter() - start
    if "fma.rn.f32" not in ptx:
        sys.exit("error: the kernel did not compile to an FMA")
    return seconds * 1000


def main() -> None:
    nvvm = ctypes.CDLL(str(Path(sys.argv[1], "nvvm/lib64/libnvvm.so")))
    compilers: dict[str, Callable[[], str]] = {
        # libNVVM's defaults.
        "nvptx_ext": lambda: nvptx_ext.compile(KERNEL, "sm_80", opt=3, fma=True),
        "libNVVM": lambda: compile_with_nvvm(nvvm),
    }
    # Within a burst the CPU's caches are warm. The bursts take turns, to meet the same load.
    rounds = [
        [[measure(compiler) for _ in range(BURST)] for compiler in compilers.values()]
        for _ in range(ROUNDS)
    ]
    for name, bursts in zip(compilers, zip(*rounds)):
        cold, warm = (statistics.median(burst[i] for burst in bursts) for i in (0, -1))
        print(f"{name}: first {bursts[0][0]:.1f} ms, cold {cold:.2f} ms, warm {warm:.2f} ms")


if __name__ == "__main__":
    main()
