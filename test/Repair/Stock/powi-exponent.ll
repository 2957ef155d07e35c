; Repair: repairExponents
; The optimizer folds the low 32 bits of the exponent.
; RUN: opt -mcpu=sm_80 -O2 %s | llc -mcpu=sm_80 | %expect --wrong %s
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_80 -O2 %s | %ptx -mcpu=sm_80 | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f = inf
define float @f() {
  %r = call float @llvm.powi.f32.i64(float 2.0, i64 4294967297)
  ret float %r
}
