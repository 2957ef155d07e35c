; What is known of an operand decides whether emulation clamps it, and whether it
; looks for a NaN. blocks.test executes both kinds of code.
; RUN: %ptx -mcpu=sm_80 -nvptx-ext-emulate %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare i8 @llvm.nvvm.cvt.float.to.e4m3(float, i8, i8, i1)
declare <2 x i8> @llvm.nvvm.cvt.float.to.e4m3.v2(<2 x float>, i8, i8, i1)
declare <2 x half> @llvm.nvvm.cvt.e4m3.to.half(<2 x i8>, i8, i8, i1)

; CHECK-LABEL: ) clamped(
; CHECK-NOT: min.NaN.f16x2
define <2 x i8> @clamped(float %a, i8 %small) {
  %low = call float @llvm.maxnum.f32(float %a, float -448.0)
  %x = call float @llvm.minnum.f32(float %low, float 448.0)
  %y = sitofp i8 %small to float
  %one = insertelement <2 x float> poison, float %x, i32 0
  %both = insertelement <2 x float> %one, float %y, i32 1
  %r = call <2 x i8> @llvm.nvvm.cvt.float.to.e4m3.v2(<2 x float> %both, i8 2, i8 1, i1 false)
  ret <2 x i8> %r
}

; CHECK-LABEL: ) assumed(
; CHECK-NOT: min.NaN.f16x2
define i8 @assumed(float %x) {
  %magnitude = call float @llvm.fabs.f32(float %x)
  %fits = fcmp ole float %magnitude, 100.0
  call void @llvm.assume(i1 %fits)
  %r = call i8 @llvm.nvvm.cvt.float.to.e4m3(float %x, i8 2, i8 1, i1 false)
  ret i8 %r
}

; CHECK-LABEL: ) clamped_on_one_side(
; CHECK: min.NaN.f16x2
define i8 @clamped_on_one_side(float %a) {
  %x = call float @llvm.minnum.f32(float %a, float 448.0)
  %r = call i8 @llvm.nvvm.cvt.float.to.e4m3(float %x, i8 2, i8 1, i1 false)
  ret i8 %r
}

; If %a is a NaN, the maxnum gives %b, which may be far below zero.
; CHECK-LABEL: ) nan_lets_the_other_through(
; CHECK: min.NaN.f16x2
define i8 @nan_lets_the_other_through(float %a, float %b) {
  %magnitude = call float @llvm.fabs.f32(float %a)
  %low = call float @llvm.maxnum.f32(float %magnitude, float %b)
  %x = call float @llvm.minnum.f32(float %low, float 448.0)
  %r = call i8 @llvm.nvvm.cvt.float.to.e4m3(float %x, i8 2, i8 1, i1 false)
  ret i8 %r
}

; CHECK-LABEL: ) even_codes(
; CHECK-NOT: set.gt
define <2 x half> @even_codes(<2 x i8> %codes) {
  %even = and <2 x i8> %codes, <i8 -2, i8 -2>
  %r = call <2 x half> @llvm.nvvm.cvt.e4m3.to.half(<2 x i8> %even, i8 0, i8 0, i1 false)
  ret <2 x half> %r
}

; A call with nnan cannot stand in for an equal one without.
; CHECK-LABEL: ) only_the_first_is_nnan(
; CHECK: set.gt
define <2 x half> @only_the_first_is_nnan(<2 x i8> %codes, ptr %p) {
  %first = call nnan <2 x half> @llvm.nvvm.cvt.e4m3.to.half(<2 x i8> %codes, i8 0, i8 0, i1 false)
  store <2 x half> %first, ptr %p
  %r = call <2 x half> @llvm.nvvm.cvt.e4m3.to.half(<2 x i8> %codes, i8 0, i8 0, i1 false)
  ret <2 x half> %r
}
