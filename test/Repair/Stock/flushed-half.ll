; Repair: repairDenormalModes
; A mode for floats flushes halves too.
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x0001 0x0001 --type=f16 = 0x0002
define half @f(half %x, half %y) "denormal-fp-math-f32"="preserve-sign" {
  %r = fadd half %x, %y
  ret half %r
}
