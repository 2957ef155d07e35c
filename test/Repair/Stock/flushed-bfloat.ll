; Repair: repairDenormalModes
; The comparison gets .ftz, which ptxas rejects.
; Upstream: https://github.com/llvm/llvm-project/pull/211128
; RUN: llc -mcpu=sm_90 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_90 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: setp.lt.ftz.bf16
; CHECK: setp.lt.bf16
define i1 @f(bfloat %x, bfloat %y) "denormal-fp-math-f32"="preserve-sign" {
  %r = fcmp olt bfloat %x, %y
  ret i1 %r
}
