; Our calls fold and leave loops in the optimizer. Conversions/pure.ll has the rest.
; REQUIRES: selector
; RUN: opt -load-pass-plugin=%plugin -O2 -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare float @llvm.nvvm.fmod.f32(float, float, i8) convergent
declare <2 x i8> @llvm.nvvm.cvt.float.to.e4m3(<2 x float>, i8, i8, i1)

define internal float @wrap(float %x) {
  %r = call float @llvm.nvvm.fmod.f32(float %x, float 7.0, i8 4)
  ret float %r
}

; CHECK-LABEL: @folded(
; CHECK-NEXT: ret <2 x i8> <i8 56, i8 126>
define <2 x i8> @folded() {
  %one = call float @wrap(float -1.0e9)
  %pair = insertelement <2 x float> <float 0.0, float 1.0e3>, float %one, i32 0
  %r = call <2 x i8> @llvm.nvvm.cvt.float.to.e4m3(<2 x float> %pair, i8 2, i8 1, i1 false)
  ret <2 x i8> %r
}

; CHECK-LABEL: @malformed(
; CHECK-NEXT: call float @llvm.nvvm.fmod.f32(float 1.000000e+00, float 2.000000e+00, i8 9)
define float @malformed() {
  %r = call float @llvm.nvvm.fmod.f32(float 1.0, float 2.0, i8 9)
  ret float %r
}

; CHECK-LABEL: @hoisted(
; CHECK: call float @llvm.nvvm.fmod.f32
; CHECK: {{^}}body:
; CHECK-NOT: call float
define void @hoisted(float %x, float %y, ptr %p) {
entry:
  br label %loop
loop:
  %again = load volatile i1, ptr %p
  br i1 %again, label %body, label %exit
body:
  %r = call float @llvm.nvvm.fmod.f32(float %x, float %y, i8 1) convergent
  store volatile float %r, ptr %p
  br label %loop
exit:
  ret void
}
