; Vectors of i4 stay out of local memory, however they come and go.
; REQUIRES: sm_100
; RUN: %ptx -mcpu=sm_100a -O0 %s | FileCheck %s --implicit-check-not=local
; RUN: %ptx -mcpu=sm_80 -nvptx-ext-emulate %s | FileCheck %s --implicit-check-not=local
; RUN: %ptx -mcpu=sm_100a %s > %t.ptx
; RUN: FileCheck %s --implicit-check-not=local --check-prefixes=CHECK,TIGHT < %t.ptx
; RUN: ptx-run %t.ptx swapped 1 -6 | FileCheck %s --check-prefix=VALUE
; VALUE: (0x0000002F)

target triple = "nvptx64-nvidia-cuda"

declare <8 x i4> @llvm.nvvm.cvt.float.to.e2m1.v8(<8 x float>, i8, i8, i1)
declare <2 x i4> @llvm.nvvm.cvt.float.to.e2m1.v2(<2 x float>, i8, i8, i1)
declare <8 x half> @llvm.nvvm.cvt.e2m1.to.half.v8(<8 x i4>, i8, i8, i1)
declare <2 x half> @llvm.nvvm.cvt.e2m1.to.half.v2(<2 x i4>, i8, i8, i1)

; CHECK-LABEL: .func stored(
; TIGHT: st.b32
; TIGHT-NEXT: ret;
define void @stored(<8 x float> %x, ptr %p) {
  %r = call <8 x i4> @llvm.nvvm.cvt.float.to.e2m1.v8(<8 x float> %x, i8 2, i8 1, i1 false)
  store <8 x i4> %r, ptr %p, align 4
  ret void
}

; CHECK-LABEL: ) loaded(
; TIGHT: ld.b32
; TIGHT-NOT: ld.
define <8 x half> @loaded(ptr %p) {
  %x = load <8 x i4>, ptr %p, align 4
  %r = call <8 x half> @llvm.nvvm.cvt.e2m1.to.half.v8(<8 x i4> %x, i8 0, i8 0, i1 false)
  ret <8 x half> %r
}

; CHECK-LABEL: ) swapped(
define i32 @swapped(float %a, float %b) {
  %one = insertelement <2 x float> poison, float %a, i32 0
  %x = insertelement <2 x float> %one, float %b, i32 1
  %r = call <2 x i4> @llvm.nvvm.cvt.float.to.e2m1.v2(<2 x float> %x, i8 2, i8 1, i1 false)
  %s = shufflevector <2 x i4> %r, <2 x i4> poison, <2 x i32> <i32 1, i32 0>
  %byte = bitcast <2 x i4> %s to i8
  %word = zext i8 %byte to i32
  ret i32 %word
}

; CHECK-LABEL: ) across_blocks(
define <2 x half> @across_blocks(<2 x float> %x, i8 %byte, i1 %c) {
entry:
  %given = bitcast i8 %byte to <2 x i4>
  br i1 %c, label %convert, label %join
convert:
  %made = call <2 x i4> @llvm.nvvm.cvt.float.to.e2m1.v2(<2 x float> %x, i8 2, i8 1, i1 false)
  br label %join
join:
  %codes = phi <2 x i4> [ %given, %entry ], [ %made, %convert ]
  %r = call <2 x half> @llvm.nvvm.cvt.e2m1.to.half.v2(<2 x i4> %codes, i8 0, i8 0, i1 false)
  ret <2 x half> %r
}

; CHECK-LABEL: ) one_element(
define i4 @one_element(<8 x float> %x) {
  %r = call <8 x i4> @llvm.nvvm.cvt.float.to.e2m1.v8(<8 x float> %x, i8 2, i8 1, i1 false)
  %e = extractelement <8 x i4> %r, i32 5
  ret i4 %e
}

; CHECK-LABEL: ) truncated(
define <8 x half> @truncated(<8 x i32> %x) {
  %codes = trunc <8 x i32> %x to <8 x i4>
  %r = call <8 x half> @llvm.nvvm.cvt.e2m1.to.half.v8(<8 x i4> %codes, i8 0, i8 0, i1 false)
  ret <8 x half> %r
}
