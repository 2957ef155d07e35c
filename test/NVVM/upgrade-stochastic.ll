; Upgraded, LLVM's stochastic conversions keep the order of their elements and of
; their random bits.
; REQUIRES: newest-llvm
; RUN: llc -mcpu=sm_103a %s -o %t.stock
; RUN: %ptx -mcpu=sm_90 -nvptx-ext-emulate %s > %t.emulated
; RUN: ptx-compare %t.stock %t.emulated
; RUN: %ptx -mcpu=sm_103a -nvptx-ext-upgrade-conversions %s > %t.upgraded
; RUN: ptx-compare %t.stock %t.upgraded

target triple = "nvptx64-nvidia-cuda"

define <2 x half> @half(float %a, float %b, i32 %random) {
  %used = and i32 %random, u0x1FFF1FFF
  %r = call <2 x half> @llvm.nvvm.ff2f16x2.rs.satfinite(float %a, float %b, i32 %used)
  ret <2 x half> %r
}

define <2 x bfloat> @bfloat(float %a, float %b, i32 %random) {
  %r = call <2 x bfloat> @llvm.nvvm.ff2bf16x2.rs.relu(float %a, float %b, i32 %random)
  ret <2 x bfloat> %r
}

define <4 x i8> @fp8(<4 x float> %x, i32 %random) {
  %r = call <4 x i8> @llvm.nvvm.f32x4.to.e5m2x4.rs.satfinite(<4 x float> %x, i32 %random)
  ret <4 x i8> %r
}

define zeroext i16 @fp4(<4 x float> %x, i32 %random) {
  %r = call i16 @llvm.nvvm.f32x4.to.e2m1x4.rs.relu.satfinite(<4 x float> %x, i32 %random)
  ret i16 %r
}
