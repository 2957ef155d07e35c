; Repair: dropMixedDenormalMode
; A mode that flushes only results flushes operands too.
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x00400000 4 = 0x01000000
define float @f(float %x, float %y) "denormal-fp-math-f32"="preserve-sign,ieee" {
  %r = fmul float %x, %y
  ret float %r
}
