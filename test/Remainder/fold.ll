; RUN: %ptx -mcpu=sm_90 -O0 %s | FileCheck %s --implicit-check-not="// fmod"
; RUN: echo x_rz_f16 x_rn_f16 x_rm_bf16 x_rn_bf16 x_rz_f32 x_rn_f32 x_rm_f32 x_rp_f32 \
; RUN:   x_rm_f32_ftz x_rn_f32_ftz x_rz_f64 x_rn_f64 x_rp_f64 \
; RUN:   | test-folding | FileCheck %s --check-prefix=LIBC
; LIBC-COUNT-13: : 0 wrong of 7168

target triple = "nvptx64-nvidia-cuda"

declare float @llvm.nvvm.fmod.f32(float, float, i8)
declare <2 x double> @llvm.nvvm.fmod.v2f64(<2 x double>, <2 x double>, i8)

; CHECK-LABEL: ) chain(
; CHECK: {{ 1065353216|0f3F800000}};
define float @chain() {
  %six = frem float 1.0e9, 7.0
  %minus_one = call float @llvm.nvvm.fmod.f32(float %six, float 7.0, i8 2)
  %one = call float @llvm.nvvm.fmod.f32(float %minus_one, float 2.0, i8 4)
  ret float %one
}

; CHECK-LABEL: ) vector(
; CHECK-DAG: 0dC000000000000000
; CHECK-DAG: 0d8000000000000000
define <2 x double> @vector() {
  %r = call <2 x double> @llvm.nvvm.fmod.v2f64(<2 x double> <double 1.0, double 6.0>, <2 x double> splat (double 3.0), i8 3)
  ret <2 x double> %r
}

; CHECK-LABEL: ) flushed(
; CHECK: {{ 0|0f00000000}};
define float @flushed() "denormal-fp-math-f32"="preserve-sign" {
  %r = frem float 0x36A0000000000000, 1.0
  ret float %r
}
