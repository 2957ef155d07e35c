; A flag that only inlining makes constant is fine.
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_90 -O2 -verify-each %s -o %t.bc
; RUN: %ptx -mcpu=sm_90 %t.bc | FileCheck %s
; CHECK: cvt.rz.tf32.f32

target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.nvvm.cvt.float.to.tf32(float, i8, i8, i1)

define internal i32 @wrapper(float %x, i8 %rounding) alwaysinline {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 %rounding, i8 0, i1 false)
  ret i32 %r
}

define i32 @f(float %x) {
  %r = call i32 @wrapper(float %x, i8 1)
  ret i32 %r
}
