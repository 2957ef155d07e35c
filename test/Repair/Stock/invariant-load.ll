; Repair: repairInvariantLoads
; The volatile load goes through the cache for read-only data.
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: ld.global.nc
; CHECK: ld.volatile.global
define ptx_kernel void @f(ptr noalias readonly %flag) {
  %v = load volatile i32, ptr %flag
  ret void
}
