; RUN: %ptx -mcpu=%rich-sm -nvptx-ext-emulate -O0 %s | FileCheck %s --implicit-check-not=cvt.r
; RUN: %ptx -mcpu=sm_50 -nvptx-ext-emulate %s | FileCheck %s --implicit-check-not=cvt.r
; RUN: nvptx-ext-reference list-legal > %t.names && nvptx-ext-reference list-ftz >> %t.names
; RUN: test-folding < %t.names | FileCheck %s --check-prefix=ALL
; ALL-COUNT-1843: : 0 wrong of 8192

target triple = "nvptx64-nvidia-cuda"

declare <4 x i8> @llvm.nvvm.cvt.float.to.e4m3.v4(<4 x float>, i8, i8, i1)
declare i4 @llvm.nvvm.cvt.half.to.e2m1(half, i8, i8, i1)
declare float @llvm.nvvm.cvt.e2m1.to.float(i4, i8, i8, i1)

; 0x7F, 0xFE, 0x40, 0x38 from the high byte down.
; CHECK-LABEL: ) vector(
; CHECK: {{(st.param|mov).*}}, 2147369016;
define <4 x i8> @vector() {
  %r = call <4 x i8> @llvm.nvvm.cvt.float.to.e4m3.v4(<4 x float> <float 1.0, float 2.0, float -1024.0, float 0x7FF8000000000000>, i8 2, i8 1, i1 false)
  ret <4 x i8> %r
}

; The tie 5 goes to 4.0.
; CHECK-LABEL: ) chain(
; CHECK: {{ 1082130432|0f40800000}};
define float @chain() {
  %code = call i4 @llvm.nvvm.cvt.half.to.e2m1(half 5.0, i8 2, i8 1, i1 false)
  %r = call float @llvm.nvvm.cvt.e2m1.to.float(i4 %code, i8 0, i8 0, i1 false)
  ret float %r
}
