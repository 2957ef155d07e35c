; RUN: not %llc -mcpu=sm_80 -nvptx-ext-emulate %s -o %t 2>&1 | FileCheck %s --implicit-check-not='in function'
; RUN: not %lower -mcpu=sm_80 -nvptx-ext-emulate %s -o %t 2>&1 | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: in function call: cvt.rn.satfinite.e4m3x2.f32 needs sm_89 {{.*}}; this inline asm cannot be emulated, because its .param.b32 is not understood
define i16 @call(float %x0) {
  %r = call i16 asm "{ .param .b32 x; cvt.rn.satfinite.e4m3x2.f32 $0, $1, $1; }", "=h,f"(float %x0)
  ret i16 %r
}

; CHECK: in function label: cvt.rn.satfinite.e4m3x2.f32 needs sm_89 {{.*}}; this inline asm cannot be emulated, because it branches to 'away', which is outside of it
define i16 @label(float %x0) {
  %r = call i16 asm "{ cvt.rn.satfinite.e4m3x2.f32 $0, $1, $1; bra away; }", "=h,f"(float %x0)
  ret i16 %r
}

; CHECK: in function misfit: add.rn.bf16 needs sm_90 {{.*}}; this inline asm cannot be emulated, because its operands do not fit
define i16 @misfit(i32 %x0) {
  %r = call i16 asm "add.rn.bf16 $0, $1, $1;", "=h,r"(i32 %x0)
  ret i16 %r
}

; CHECK: in function outer_register: cvt.rn.satfinite.e4m3x2.f32 needs sm_89 {{.*}}; this inline asm cannot be emulated, because 'x' is no register that it declares
define i16 @outer_register(float %x0) {
  %r = call i16 asm "cvt.rn.satfinite.e4m3x2.f32 $0, x, $1;", "=h,f"(float %x0)
  ret i16 %r
}

; CHECK: in function too_few: cvt.rn.satfinite.e4m3x2.f32 needs sm_89 {{.*}}; this inline asm cannot be emulated, because its cvt.rn.satfinite.e4m3x2.f32 is not understood with these operands
define i16 @too_few(float %x0) {
  %r = call i16 asm "cvt.rn.satfinite.e4m3x2.f32 $0, $1;", "=h,f"(float %x0)
  ret i16 %r
}

; CHECK: in function no_such_operand: inline asm names $5, but has 2 operands
define i16 @no_such_operand(float %x0) {
  %r = call i16 asm "cvt.rn.satfinite.e4m3x2.f32 $0, $1, $5;", "=h,f"(float %x0)
  ret i16 %r
}

; CHECK: in function input_written: cvt.rn.satfinite.e4m3x2.f32 needs sm_89 {{.*}}; this inline asm cannot be emulated, because its mov.b32 is not understood
define i16 @input_written(float %x0) {
  %r = call i16 asm "mov.b32 $1, 0; cvt.rn.satfinite.e4m3x2.f32 $0, $1, $1;", "=h,f"(float %x0)
  ret i16 %r
}

; CHECK: in function unclosed: cvt.rn.satfinite.e4m3x2.f32 needs sm_89 {{.*}}; this inline asm cannot be emulated, because it ends too early
define i16 @unclosed(float %x0) {
  %r = call i16 asm "{ cvt.rn.satfinite.e4m3x2.f32 $0, $1, $1;", "=h,f"(float %x0)
  ret i16 %r
}

; CHECK: in function forbidden: cvt.rn.satfinite.e4m3x2.f32 needs sm_89 {{.*}} or -nvptx-ext-emulate
define i16 @forbidden(float %x0) "nvptx-ext-emulate"="false" {
  %r = call i16 asm "cvt.rn.satfinite.e4m3x2.f32 $0, $1, $1;", "=h,f"(float %x0)
  ret i16 %r
}

; CHECK: in function respelt: cvt.rn.bf16.f16 needs sm_90
define i16 @respelt(i16 %x0) "nvptx-ext-emulate"="false" {
  %r = call i16 asm "cvt.bf16.f16 $0, $1;", "=h,h"(i16 %x0)
  ret i16 %r
}

; Neither a comment nor a form that the target has is an error, whatever else is there.
define i16 @fine(float %x0) {
  %r = call i16 asm "{ .reg .pred p; /* cvt.rn.satfinite.e4m3x2.f32 */ @p cvt.rn.bf16.f32 $0, $1; }", "=h,f"(float %x0)
  ret i16 %r
}
