; Repair: repairVariables
; Each element of four bits gets a byte.
; Upstream: https://github.com/llvm/llvm-project/pull/183628
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; LAUNCH: f x8:1 = 17
@codes = addrspace(1) global <4 x i4> <i4 3, i4 5, i4 7, i4 1>
define ptx_kernel void @f(ptr %out) {
  %second = load i8, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @codes, i32 1)
  store i8 %second, ptr %out
  ret void
}
