; Repair: expandFRem
; The quotient is rounded before it is multiplied back.
; Upstream: https://github.com/llvm/llvm-project/pull/224141
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 1e10 3 = 1
define float @f(float %x, float %y) {
  %r = frem float %x, %y
  ret float %r
}
