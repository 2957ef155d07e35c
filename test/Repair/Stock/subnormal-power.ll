; Repair: expandPowI
; The power overflows before it is inverted.
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 2 = 0x00000200
define float @f(float %x) {
  %r = call float @llvm.powi.f32.i32(float %x, i32 -140)
  ret float %r
}
