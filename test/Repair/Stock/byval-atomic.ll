; Repair: repairPrivateAtomics
; The atom gets the address of the parameter.
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: atom.add.u32
; LAUNCH: f u32=10 u32:1 = 11
define ptx_kernel void @f(ptr byval(i32) align 4 %word, ptr %out) {
  %old = atomicrmw add ptr %word, i32 1 monotonic
  %new = load i32, ptr %word
  store i32 %new, ptr %out
  ret void
}
