; What the optimizer added to one module does not clash with another, whose flag
; is not a constant yet.
; REQUIRES: selector
; RUN: split-file %s %t
; RUN: opt -load-pass-plugin=%plugin -O2 %t/constant.ll -o %t/constant.bc
; RUN: llvm-link %t/constant.bc %t/variable.ll -o %t/first.bc
; RUN: llvm-link %t/variable.ll %t/constant.bc -o %t/second.bc
; RUN: opt -load-pass-plugin=%plugin -O2 %t/first.bc | %ptx -mcpu=sm_90 | FileCheck %s
; Even an optimizer without the plugin keeps the two flags of @either apart.
; RUN: opt -O2 %t/second.bc | %ptx -mcpu=sm_90 | FileCheck %s
; CHECK-DAG: cvt.rn.tf32.f32
; CHECK-DAG: cvt.rna.tf32.f32
; CHECK-DAG: cvt.rz.tf32.f32

;--- constant.ll
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.cvt.float.to.tf32(float, i8, i8, i1)
define void @either(float %x, i1 %c, ptr %p) {
  br i1 %c, label %nearest, label %away
nearest:
  %a = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 0, i1 false)
  store volatile i32 %a, ptr %p
  ret void
away:
  %b = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 5, i8 0, i1 false)
  store volatile i32 %b, ptr %p
  ret void
}

;--- variable.ll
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
