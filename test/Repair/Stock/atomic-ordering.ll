; Repair: repairAtomics
; The atom has neither the ordering nor the scope.
; Upstream: https://github.com/llvm/llvm-project/pull/176015
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: atom.add.u32
; CHECK: atom.acq_rel.sys.add.u32
define void @f(ptr %counter) {
  %old = atomicrmw add ptr %counter, i32 1 acq_rel
  ret void
}
