; The statements beside a cvt are replaced as they are in whole files.
; REQUIRES: sm_100, selector
; RUN: llc -mcpu=sm_100a -mattr=+ptx88 %s -o %t.ptx
; RUN: %ptx -mcpu=sm_80 -nvptx-ext-emulate %s | ptx-compare %t.ptx - | grep '7 of 7'
; RUN: %optimized -mcpu=sm_75 %s | %assemble llc -mcpu=sm_75 -o - | ptx-compare %t.ptx - | grep '7 of 7'
; RUN: not %llc -mcpu=sm_80 %s -o %t.ptx 2>&1 | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK: in function packed: mul.rn.f32x2 needs sm_100 and PTX 8.6, {{.*}} or -nvptx-ext-emulate
define zeroext i16 @packed(i64 %x, i64 %y) {
  %r = call i16 asm "{ .reg .b64 p; .reg .b32 a, b; mul.rn.f32x2 p, $1, $2; mov.b64 {a, b}, p; cvt.rn.satfinite.e4m3x2.f32 $0, b, a; }", "=h,l,l"(i64 %x, i64 %y)
  ret i16 %r
}

define zeroext i16 @scaled(i32 %x, i32 %y) {
  %r = call i16 asm "{ .reg .b32 w; .reg .b16 a, b; mul.rn.bf16x2 w, $1, $2; mov.b32 {a, b}, w; cvt.rn.f16.bf16 $0, b; }", "=h,r,r"(i32 %x, i32 %y)
  ret i16 %r
}

define zeroext i16 @mixed(i16 %x, i16 %y) {
  %r = call i16 asm "{ .reg .f32 t; fma.rn.f32.bf16 t, $1, $2, 0f00000000; cvt.rn.satfinite.e4m3x2.f32 $0, t, t; }", "=h,h,h"(i16 %x, i16 %y)
  ret i16 %r
}

define i32 @chosen(i16 %x) {
  %r = call i32 asm "{ .reg .pred z; .reg .b32 w; cvt.rn.f16x2.e4m3x2 w, $1; setp.lt.s16 z, $1, 0; selp.b32 $0, 1, w, z; }", "=r,h"(i16 %x)
  ret i32 %r
}

define i32 @guarded(i32 %x, i16 %y) {
  %r = call i32 asm "{ .reg .pred p; setp.lt.s16 p, $2, 0; @!p cvt.rn.f16x2.e5m2x2 $0, $2; @p add.rn.bf16x2 $0, $0, $1; }", "=r,0,h"(i32 %x, i16 %y)
  ret i32 %r
}

; Another asm may use a register that is declared outside of braces.
define i32 @leaked(i32 %x, i32 %y) {
  %low = call i32 asm sideeffect ".reg .b32 sum; add.rn.bf16x2 sum, $1, $2; and.b32 $0, sum, 255;", "=r,r,r"(i32 %x, i32 %y)
  %r = call i32 asm sideeffect "{ .reg .b32 t; mul.rn.bf16x2 t, sum, sum; add.u32 $0, t, $1; }", "=r,r"(i32 %low)
  ret i32 %r
}

define i64 @labelled(i64 %x, i64 %y) {
  %r = call i64 asm "{ .reg .pred p; setp.lt.s64 p, $2, ${3}; @p bra over${:uid}; add.rn.f32x2 $0, $0, $2; over${:uid}: }", "=l,0,l,n"(i64 %x, i64 %y, i32 -5)
  ret i64 %r
}
