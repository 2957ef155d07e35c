; Repair: repairExponents
; The optimizer takes the exponent -7 for 9.
; RUN: opt -mcpu=sm_80 -O2 %s | llc -mcpu=sm_80 | %expect --wrong %s
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_80 -O2 %s | %ptx -mcpu=sm_80 | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 128 = 1
define float @f(float %x) {
  %r = call float @llvm.ldexp.f32.i4(float %x, i4 -7)
  ret float %r
}
