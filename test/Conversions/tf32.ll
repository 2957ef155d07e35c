; All ten forms, with their text written out.
; REQUIRES: sm_100
; RUN: %ptx -mcpu=sm_100 -O0 %s | FileCheck %s
; RUN: %ptx -mcpu=sm_121a -O3 %s | FileCheck %s
; RUN: %ptx -mcpu=sm_100 %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.nvvm.cvt.float.to.tf32(float, i8, i8, i1)

; CHECK-LABEL: ) rna(
; CHECK: ld.param.b32 [[X:%r[0-9]+]],
; CHECK-NEXT: cvt.rna.tf32.f32 [[R:%r[0-9]+]], [[X]];
; CHECK-NEXT: st.param.b32 [func_retval0], [[R]];
define i32 @rna(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 5, i8 0, i1 false)
  ret i32 %r
}

; CHECK-LABEL: ) rna_satfinite(
; CHECK: ld.param.b32 [[X:%r[0-9]+]],
; CHECK-NEXT: cvt.rna.satfinite.tf32.f32 [[R:%r[0-9]+]], [[X]];
; CHECK-NEXT: st.param.b32 [func_retval0], [[R]];
define i32 @rna_satfinite(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 5, i8 1, i1 false)
  ret i32 %r
}

; CHECK-LABEL: ) rn(
; CHECK: ld.param.b32 [[X:%r[0-9]+]],
; CHECK-NEXT: cvt.rn.tf32.f32 [[R:%r[0-9]+]], [[X]];
; CHECK-NEXT: st.param.b32 [func_retval0], [[R]];
define i32 @rn(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 0, i1 false)
  ret i32 %r
}

; CHECK-LABEL: ) rn_relu(
; CHECK: ld.param.b32 [[X:%r[0-9]+]],
; CHECK-NEXT: cvt.rn.relu.tf32.f32 [[R:%r[0-9]+]], [[X]];
; CHECK-NEXT: st.param.b32 [func_retval0], [[R]];
define i32 @rn_relu(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 0, i1 true)
  ret i32 %r
}

; CHECK-LABEL: ) rn_satfinite(
; CHECK: ld.param.b32 [[X:%r[0-9]+]],
; CHECK-NEXT: cvt.rn.satfinite.tf32.f32 [[R:%r[0-9]+]], [[X]];
; CHECK-NEXT: st.param.b32 [func_retval0], [[R]];
define i32 @rn_satfinite(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 1, i1 false)
  ret i32 %r
}

; CHECK-LABEL: ) rn_relu_satfinite(
; CHECK: ld.param.b32 [[X:%r[0-9]+]],
; CHECK-NEXT: cvt.rn.relu.satfinite.tf32.f32 [[R:%r[0-9]+]], [[X]];
; CHECK-NEXT: st.param.b32 [func_retval0], [[R]];
define i32 @rn_relu_satfinite(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 1, i1 true)
  ret i32 %r
}

; CHECK-LABEL: ) rz(
; CHECK: ld.param.b32 [[X:%r[0-9]+]],
; CHECK-NEXT: cvt.rz.tf32.f32 [[R:%r[0-9]+]], [[X]];
; CHECK-NEXT: st.param.b32 [func_retval0], [[R]];
define i32 @rz(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 1, i8 0, i1 false)
  ret i32 %r
}

; CHECK-LABEL: ) rz_relu(
; CHECK: ld.param.b32 [[X:%r[0-9]+]],
; CHECK-NEXT: cvt.rz.relu.tf32.f32 [[R:%r[0-9]+]], [[X]];
; CHECK-NEXT: st.param.b32 [func_retval0], [[R]];
define i32 @rz_relu(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 1, i8 0, i1 true)
  ret i32 %r
}

; CHECK-LABEL: ) rz_satfinite(
; CHECK: ld.param.b32 [[X:%r[0-9]+]],
; CHECK-NEXT: cvt.rz.satfinite.tf32.f32 [[R:%r[0-9]+]], [[X]];
; CHECK-NEXT: st.param.b32 [func_retval0], [[R]];
define i32 @rz_satfinite(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 1, i8 1, i1 false)
  ret i32 %r
}

; CHECK-LABEL: ) rz_relu_satfinite(
; CHECK: ld.param.b32 [[X:%r[0-9]+]],
; CHECK-NEXT: cvt.rz.relu.satfinite.tf32.f32 [[R:%r[0-9]+]], [[X]];
; CHECK-NEXT: st.param.b32 [func_retval0], [[R]];
define i32 @rz_relu_satfinite(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 1, i8 1, i1 true)
  ret i32 %r
}
