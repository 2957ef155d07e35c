; The shapes that libraries write. A target that has each instruction keeps the asm,
; and its results are the reference for the emulation.
; REQUIRES: sm_100
; RUN: %ptx -mcpu=sm_100a -mattr=+ptx87 -nvptx-ext-emulate %s > %t.native
; RUN: llc -mcpu=sm_100a -mattr=+ptx87 %s -o - | diff - %t.native
; The executor takes modifiers only in their usual order, and few kinds of literal.
; RUN: sed -i -e 's/cvt.e4m3x2.satfinite .f32.relu.rn/cvt.rn.relu.satfinite.e4m3x2.f32/' \
; RUN:   -e 's/-1.5e+1/0fC1700000/; s/0d3FF8000000000000/0f3FC00000/; s|/\*.*\*/||' %t.native
; DEFINE: %{compare} = ptx-compare %t.native - | grep '^16 of 16 functions agree'
; RUN: %ptx -mcpu=sm_75 -nvptx-ext-emulate %s | %{compare}
; RUN: %ptx -mcpu=sm_80 -nvptx-ext-emulate -O0 %s | %{compare}
; RUN: %optimized -mcpu=sm_80 %s | llc -mcpu=sm_80 | %{compare}

target triple = "nvptx64-nvidia-cuda"

define zeroext i16 @bare(float %x0, float %x1) {
  %r = call i16 asm "cvt.rn.satfinite.e4m3x2.f32  $0, $2, $1; \0A", "=h,f,f"(float %x0, float %x1)
  ret i16 %r
}

define zeroext i16 @braces(float %x0) {
  %r = call i16 asm "{cvt.rn.satfinite.e5m2x2.f32 $0, $2, $1;}\0A", "=h,f,f"(float %x0, float 0.0)
  ret i16 %r
}

define zeroext i16 @any_order(float %x0, float %x1) {
  %r = call i16 asm "cvt.e4m3x2.satfinite .f32.relu.rn ${0}, ${2}, $1;", "=h,f,f"(float %x0, float %x1)
  ret i16 %r
}

define i32 @comments(i16 %x0) {
  %r = call i32 asm "// cvt.rn.tf32.f32 }\0A{ /* $$; */ cvt.rn.f16x2.e4m3x2 $0, $1; // done\0D\0A}", "=r,h"(i16 %x0)
  ret i32 %r
}

define i32 @literals(float %x0) {
  %r = call i32 asm "{ .reg .b16 a, b; cvt.rn.satfinite.e4m3x2.f32 a, -1.5e+1, $1; cvt.rn.satfinite.e2m3x2.f32 b, 0f40400000, 0d3FF8000000000000; mov.b32 $0, {a, b}; }", "=r,f"(float %x0)
  ret i32 %r
}

define i32 @four_bytes(float %x0, float %x1, float %x2, float %x3) {
  %r = call i32 asm sideeffect "{\0A.reg .b8 b0;\0A.reg .b8 b1;\0Acvt.rn.satfinite.e2m1x2.f32 b0, $2, $1;\0Acvt.rn.satfinite.e2m1x2.f32 b1, $4, $3;\0Amov.b32 $0, {b0, b1, 0, 0};\0A}", "=r,f,f,f,f"(float %x0, float %x1, float %x2, float %x3)
  ret i32 %r
}

define i32 @dollar_in_a_name(i16 %x0) {
  %r = call i32 asm "{ .reg .b8 t$$a, t$$z; mov.b16 {t$$a, t$$z}, $1; cvt.rn.f16x2.e2m1x2 $0, t$$a; }", "=r,h"(i16 %x0)
  ret i32 %r
}

define i32 @sink(i32 %x0) {
  %r = call i32 asm "{ .reg .b8 %t; mov.b32 {_, _, %t, _}, $1; cvt.rn.relu.f16x2.e2m1x2 $0, %t; }", "=r,r"(i32 %x0)
  ret i32 %r
}

define i32 @integer_cvt(float %x0, float %x1) {
  %r = call i32 asm "{ .reg .b8 b; cvt.rn.satfinite.e2m1x2.f32 b, $1, $2; cvt.s32.s8 $0, b; }", "=r,f,f"(float %x0, float %x1)
  ret i32 %r
}

define { <2 x half>, i32 } @two_outputs(i32 %x0) {
  %r = call { <2 x half>, i32 } asm "{ .reg .b16 h<2>; mov.b32 {h0, h1}, $2; cvt.rn.f16x2.e3m2x2 $0, h0; cvt.rn.f16x2.e5m2x2 $1, h1; }", "=r,=&r,r"(i32 %x0)
  ret { <2 x half>, i32 } %r
}

define i32 @read_and_written(i32 %x0) {
  %r = call i32 asm "{ .reg .b16 t; cvt.rn.satfinite.e4m3x2.f16x2 t, $0; cvt.rn.f16x2.e4m3x2 $0, t; }", "=r,0"(i32 %x0)
  ret i32 %r
}

define i32 @through_float(i16 %x0) {
  %r = call i32 asm "{ .reg .b32 a; .reg .f16 a<2>; .reg .f32 f<2>; .reg .b16 c<2>; cvt.rn.f16x2.e4m3x2 a, $1; mov.b32 {a0, a1}, a; cvt.f32.f16 f0, a0; cvt.f32.f16 f1, a1; cvt.rn.bf16.f32 c0, f0; cvt.rn.bf16.f32 c1, f1; mov.b32 $0, {c0, c1}; }", "=r,h"(i16 %x0)
  ret i32 %r
}

define i32 @with_arithmetic(i32 %x0, i32 %x1) {
  %r = call i32 asm "{ .reg .b32 t; .reg .b16 h; shr.u32 t, $1, $3; cvt.u16.u32 h, t; cvt.rn.f16x2.e4m3x2 t, h; mul.rn.f16x2 t, t, $2; xor.b32 $0, t, 0x8000; }", "=r,r,r,n"(i32 %x0, i32 %x1, i32 8)
  ret i32 %r
}

define i32 @nested(i16 %x0) {
  %r = call i32 asm sideeffect "{ .reg .b16 t; mov.b16 t, $1; { .reg .b16 t; mov.b16 t, 0; } cvt.rn.bf16x2.ue8m0x2 $0, t; }", "=r,h,~{memory}"(i16 %x0)
  ret i32 %r
}

define i32 @stochastic(float %x0, float %x1, float %x2, float %x3, i32 %x4) {
  %r = call i32 asm "cvt.rs.satfinite.e4m3x4.f32 $0, {$1, $2, $3, $4}, $5;", "=r,f,f,f,f,r"(float %x0, float %x1, float %x2, float %x3, i32 %x4)
  ret i32 %r
}

define i32 @tf32(float %x0) {
  %r = call i32 asm "cvt.rn.satfinite.tf32.f32 $0, $1;", "=r,f"(float %x0)
  ret i32 %r
}
