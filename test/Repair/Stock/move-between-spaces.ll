; Repair: repairMovesBetweenSpaces
; The memmove vanishes.
; Upstream: https://github.com/llvm/llvm-project/pull/200469
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; LAUNCH: f u8:2=0 u64=2 = 1 2
@digits = addrspace(4) constant [2 x i8] c"\01\02"
define ptx_kernel void @f(ptr addrspace(1) %out, i64 %n) {
  call void @llvm.memmove.p1.p4.i64(ptr addrspace(1) %out, ptr addrspace(4) @digits, i64 %n, i1 false)
  ret void
}
