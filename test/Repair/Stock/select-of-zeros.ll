; Repair: repairSelects
; The select becomes a minimum, which chooses the other zero.
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x80000000 0x00000000 = 0x00000000
define float @f(float nofpclass(nan) %x, float nofpclass(nan) %y) {
  %less = fcmp nnan olt float %x, %y
  %r = select nnan i1 %less, float %x, float %y
  ret float %r
}
