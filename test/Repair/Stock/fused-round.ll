; Repair: expandRound
; The product is fused with the sum that rounds it.
; RUN: llc -mcpu=sm_80 -fp-contract=fast < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 -fp-contract=fast %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: fma.rn
; CHECK-NOT: fma.rn
; CHECK: add.rz
define float @f(float %x, float %y) {
  %product = fmul contract float %x, %y
  %r = call contract float @llvm.round(float %product)
  ret float %r
}
