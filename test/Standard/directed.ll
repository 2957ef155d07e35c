; A directed operation that PTX has is that one instruction.
; RUN: %ptx -mcpu=sm_80 %s | grep -Ev '(ld|st)\.param|\.reg|mov\.|^\s*//|^$' | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: sum(
; CHECK: {{^[{]}}
; CHECK-NEXT: add.rp.f32
; CHECK-NEXT: ret;
define float @sum(float %x) strictfp {
  %r = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"round.upward", metadata !"fpexcept.strict")
  ret float %r
}

; CHECK-LABEL: quotient(
; CHECK: {{^[{]}}
; CHECK-NEXT: div.rz.f64
; CHECK-NEXT: ret;
define double @quotient(double %x) strictfp {
  %r = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %x, metadata !"round.towardzero", metadata !"fpexcept.strict")
  ret double %r
}

; CHECK-LABEL: fused(
; CHECK: {{^[{]}}
; CHECK-NEXT: fma.rm.f32
; CHECK-NEXT: ret;
define float @fused(float %x) strictfp {
  %r = call float @llvm.experimental.constrained.fma.f32(float %x, float %x, float %x, metadata !"round.downward", metadata !"fpexcept.strict")
  ret float %r
}

; CHECK-LABEL: root(
; CHECK: {{^[{]}}
; CHECK-NEXT: sqrt.rp.f64
; CHECK-NEXT: ret;
define double @root(double %x) strictfp {
  %r = call double @llvm.experimental.constrained.sqrt.f64(double %x, metadata !"round.upward", metadata !"fpexcept.strict")
  ret double %r
}

; CHECK-LABEL: from_integer(
; CHECK: {{^[{]}}
; CHECK-NEXT: cvt.rp.f32.s64
; CHECK-NEXT: ret;
define float @from_integer(i64 %x) strictfp {
  %r = call float @llvm.experimental.constrained.sitofp.f32.i64(i64 %x, metadata !"round.upward", metadata !"fpexcept.strict")
  ret float %r
}

; CHECK-LABEL: narrowed(
; CHECK: {{^[{]}}
; CHECK-NEXT: cvt.rm.f32.f64
; CHECK-NEXT: ret;
define float @narrowed(double %x) strictfp {
  %r = call float @llvm.experimental.constrained.fptrunc.f32.f64(double %x, metadata !"round.downward", metadata !"fpexcept.strict")
  ret float %r
}
