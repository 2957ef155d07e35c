; A max with zero becomes .relu only where NaN and -0 give the same bits.
; RUN: %ptx -mcpu=sm_90 %s | FileCheck %s

; Where the target lacks the relu form, the max stays.
; RUN: %ptx -mcpu=sm_75 %s | FileCheck %s --check-prefix=SM75 --implicit-check-not=.relu
; SM75: cvt.rn.f16.f32

target triple = "nvptx64-nvidia-cuda"

declare half @llvm.nvvm.cvt.float.to.half(float, i8, i8, i1)

; CHECK-LABEL: ) maximum(
; CHECK-NOT: {{max\.|selp}}
; CHECK: cvt.rn.relu.f16.f32
define half @maximum(float %x) {
  %m = call float @llvm.maximum.f32(float %x, float 0.0)
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; CHECK-LABEL: ) maximum_commuted(
; CHECK-NOT: {{max\.|selp}}
; CHECK: cvt.rn.relu.f16.f32
define half @maximum_commuted(float %x) {
  %m = call float @llvm.maximum.f32(float 0.0, float %x)
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; CHECK-LABEL: ) maxnum_loses_nan(
; CHECK: cvt.rn.f16.f32
define half @maxnum_loses_nan(float %x) {
  %m = call float @llvm.maxnum.f32(float %x, float 0.0)
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; CHECK-LABEL: ) maxnum_nnan(
; CHECK-NOT: {{max\.|selp}}
; CHECK: cvt.rn.relu.f16.f32
define half @maxnum_nnan(float %x) {
  %m = call nnan float @llvm.maxnum.f32(float %x, float 0.0)
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; CHECK-LABEL: ) never_nan(
; CHECK-NOT: {{max\.|selp}}
; CHECK: cvt.rn.relu.f16.f32
define half @never_nan(float %x) {
  %i = bitcast float %x to i32
  %n = sitofp i32 %i to float
  %m = call float @llvm.maxnum.f32(float %n, float 0.0)
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; CHECK-LABEL: ) negative_zero(
; CHECK: cvt.rn.f16.f32
define half @negative_zero(float %x) {
  %m = call float @llvm.maximum.f32(float %x, float -0.0)
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; CHECK-LABEL: ) negative_zero_nsz(
; CHECK-NOT: {{max\.|selp}}
; CHECK: cvt.rn.relu.f16.f32
define half @negative_zero_nsz(float %x) {
  %m = call nsz float @llvm.maximum.f32(float %x, float -0.0)
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; CHECK-LABEL: ) not_zero(
; CHECK: cvt.rn.f16.f32
define half @not_zero(float %x) {
  %m = call float @llvm.maximum.f32(float %x, float 1.0)
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; CHECK-LABEL: ) select(
; CHECK-NOT: {{max\.|selp}}
; CHECK: cvt.rn.relu.f16.f32
define half @select(float %x) {
  %c = fcmp ugt float %x, 0.0
  %m = select i1 %c, float %x, float 0.0
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; CHECK-LABEL: ) select_inverted(
; CHECK-NOT: {{max\.|selp}}
; CHECK: cvt.rn.relu.f16.f32
define half @select_inverted(float %x) {
  %c = fcmp ole float %x, 0.0
  %m = select i1 %c, float 0.0, float %x
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; CHECK-LABEL: ) select_loses_nan(
; CHECK: cvt.rn.f16.f32
define half @select_loses_nan(float %x) {
  %c = fcmp ogt float %x, 0.0
  %m = select i1 %c, float %x, float 0.0
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; For a NaN the select gives 0, which does not break its nnan flag.
; RUN: %ptx -mcpu=sm_80 %s | ptx-run - select_nnan nan --result=f16 | FileCheck %s --check-prefix=ZERO
; ZERO: {{^}}0 (0x0000)
define half @select_nnan(float %x) {
  %c = fcmp ogt float %x, 0.0
  %m = select nnan i1 %c, float %x, float 0.0
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; RUN: %ptx -mcpu=sm_80 %s | ptx-run - select_nnan_inverted nan --result=f16 | FileCheck %s --check-prefix=ZERO
define half @select_nnan_inverted(float %x) {
  %c = fcmp ult float %x, 0.0
  %m = select fast i1 %c, float 0.0, float %x
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; CHECK-LABEL: ) compare_nnan(
; CHECK-NOT: {{max\.|selp}}
; CHECK: cvt.rn.relu.f16.f32
define half @compare_nnan(float %x) {
  %c = fcmp nnan ogt float %x, 0.0
  %m = select i1 %c, float %x, float 0.0
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; CHECK-LABEL: ) select_keeps_negative_zero(
; CHECK: cvt.rn.f16.f32
define half @select_keeps_negative_zero(float %x) {
  %c = fcmp olt float %x, 0.0
  %m = select i1 %c, float 0.0, float %x
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}

; CHECK-LABEL: ) select_is_min(
; CHECK: cvt.rn.f16.f32
define half @select_is_min(float %x) {
  %c = fcmp ult float %x, 0.0
  %m = select nnan nsz i1 %c, float %x, float 0.0
  %r = call half @llvm.nvvm.cvt.float.to.half(float %m, i8 2, i8 0, i1 false)
  ret half %r
}
