; Repair: expandAtomicPair
; PTX has one instruction for this loop.
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: .cas.b32
; CHECK: add.noftz.f16x2
define void @f(ptr %sums, <2 x half> %x) {
  %old = atomicrmw fadd ptr %sums, <2 x half> %x monotonic, align 4
  ret void
}
