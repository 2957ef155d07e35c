; Repair: repairSignOperations
; PTX computes the negation, and so changes the payload of a NaN.
; Upstream: https://github.com/llvm/llvm-project/pull/219089
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x7FC01234 = 0xFFC01234
define float @f(float %x) {
  %r = fneg float %x
  ret float %r
}
