; Repair: repairLargeCopies
; The value is read at its store, after the memory has changed.
; Upstream: https://github.com/llvm/llvm-project/pull/201177
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; LAUNCH: f u32:32=5 u32:1 = 9 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 5 | 5
@copy = addrspace(1) global [32 x i32] zeroinitializer
define ptx_kernel void @f(ptr %in, ptr %out) {
  %all = load [32 x i32], ptr %in
  store i32 9, ptr %in
  store [32 x i32] %all, ptr addrspace(1) @copy
  %first = load volatile i32, ptr addrspace(1) @copy
  store i32 %first, ptr %out
  ret void
}
