; REQUIRES: sm_100
; RUN: split-file %s %t
; RUN: %ptx -mcpu=sm_100a %t/plain.ll | FileCheck %s --check-prefixes=NO-BFLOAT,NO-HALF -DV=8.6
; RUN: %ptx -mcpu=sm_100a -nvptx-ext-ptx=9.1 %t/plain.ll | FileCheck %s --check-prefixes=NO-BFLOAT,HALF -DV=9.1
; RUN: %ptx -mcpu=sm_120f -nvptx-ext-ptx=92 %t/plain.ll | FileCheck %s --check-prefixes=BFLOAT,HALF -DV=9.2
; RUN: %if python-package %{ env PYTHONPATH=%build/python %python -c \
; RUN:   "import nvptx_ext; print(nvptx_ext.compile(open(0).read(), 'sm_100a', ptx='9.2'))" < %t/plain.ll \
; RUN:   | FileCheck %s --check-prefixes=BFLOAT,HALF -DV=9.2 %}
; A major version alone is its first release, and the ABI name is LLVM's own.
; RUN: %ptx -mcpu=sm_100a -nvptx-ext-ptx=9 %t/plain.ll | FileCheck %s --check-prefixes=NO-BFLOAT,NO-HALF -DV=9.0
; RUN: %ptx -mcpu=sm_100a -target-abi=ptx92 %t/plain.ll | FileCheck %s --check-prefixes=NO-BFLOAT,NO-HALF -DV=8.6
; NO-BFLOAT: {{^}}.version [[V]]{{$}}
; NO-BFLOAT: cvt.rn.f16x2.e4m3x2
; BFLOAT: {{^}}.version [[V]]{{$}}
; BFLOAT: cvt.rn.bf16x2.e4m3x2
; NO-HALF: cvt.rn.satfinite.e2m3x2.f32
; HALF: cvt.rn.satfinite.e2m3x2.f16x2

; RUN: %ptx -mcpu=sm_100a -nvptx-ext-ptx=9.2 %t/new.ll | FileCheck %s --check-prefix=NEW
; NEW-LABEL: ) scaled(
; NEW: cvt.rn.relu.satfinite.scaled::n2::ue8m0.s2f6x2.f32 {{%rs[0-9]+, %r[0-9]+, %r[0-9]+, %rs[0-9]+;}}
; NEW-LABEL: ) stochastic(
; NEW: cvt.rs.satfinite.e2m1x4.f32 {{%rs[0-9]+, [{]%r[0-9]+, %r[0-9]+, %r[0-9]+, %r[0-9]+[}], %r[0-9]+;}}
; 1.5 * 4 is 0x40C0 and -1 / 2 is 0xE0.
; NEW-LABEL: ) folded(
; NEW-NOT: cvt.
; NEW: 14696640;

; DEFINE: %{refuse} = not %llc -o %t/out.ptx 2>&1
; DEFINE: %{check} = FileCheck %s --check-prefix
; RUN: %{refuse} -mcpu=sm_100a %t/new.ll | %{check} LOW
; LOW: s2f6x2.f32 needs sm_100a and PTX 9.1, but the target is sm_100a with PTX 8.6; use -nvptx-ext-ptx=9.1 or -nvptx-ext-emulate
; LOW: e2m1x4.f32 needs sm_100a and PTX 8.7, but the target is sm_100a with PTX 8.6; use -mattr=+ptx87 or -nvptx-ext-emulate
; RUN: %{refuse} -mcpu=sm_90 -mattr=+ptx80 %t/new.ll | %{check} ALL
; ALL: s2f6x2.f32 needs {{.*}}; use -mcpu=sm_100a -mattr=+ptx86 -nvptx-ext-ptx=9.1 or
; RUN: %{refuse} -mcpu=sm_120a -nvptx-ext-ptx=9.2 %t/new.ll | %{check} CHIP
; CHIP: e2m1x4.f32 needs sm_100a and PTX 8.7, or else sm_103a or sm_107a, but the target is sm_120a with PTX 9.2; use -mcpu=sm_100a or -nvptx-ext-emulate

; RUN: %llc -mcpu=sm_100a -nvptx-ext-ptx=9.3 %t/new.ll -o - | %{check} FUTURE
; FUTURE: .version 9.3
; RUN: %{refuse} -mcpu=sm_100a -nvptx-ext-ptx=8.9 %t/plain.ll | %{check} UNKNOWN
; UNKNOWN: error: {{.*}}plain.ll: -nvptx-ext-ptx=8.9: unknown PTX version 8.9; use one from 8.6 to 9.5
; RUN: %{refuse} -mcpu=sm_100a -nvptx-ext-ptx=latest %t/plain.ll | %{check} WORD
; WORD: -nvptx-ext-ptx=latest is no PTX version; write it as in -nvptx-ext-ptx=9.2
; RUN: %{refuse} -mcpu=sm_100a -nvptx-ext-ptx=8.0 %t/plain.ll | %{check} FLOOR
; FLOOR: sm_100a needs PTX 8.6, but the version is 8.0; use 8.6 or later
; RUN: %{refuse} -mcpu=sm_100a -mattr=+ptx88 -nvptx-ext-ptx=8.7 %t/plain.ll | %{check} BELOW
; BELOW: -nvptx-ext-ptx=8.7 is below PTX 8.8, which LLVM compiles for; use -mattr=+ptx87 instead
; RUN: not ls %t/out.ptx

; RUN: not %lower -mcpu=sm_100a -nvptx-ext-ptx=9.2 %t/plain.ll -disable-output 2>&1 | %{check} ROUTE
; RUN: not opt -load-pass-plugin=%plugin '-passes=nvptx-ext-lower<cpu=sm_100a;ptx=9.1>' %t/plain.ll -disable-output 2>&1 | %{check} ROUTE
; ROUTE: error: {{.*}} the IR route cannot set a PTX version that LLVM lacks

; LLVM's own intrinsics need LLVM's version, and must still be there in ours.
; RUN: %{refuse} -mcpu=sm_75 -nvptx-ext-ptx=9.2 %t/theirs.ll | %{check} THEIRS
; THEIRS: llvm.nvvm.bmsk.clamp needs sm_70 and PTX 7.6, but the target is sm_75 with PTX 6.3; use -mattr=+ptx76
; THEIRS: llvm.nvvm.shfl.up.i32 was removed {{.*}} sm_75 with PTX 9.2; use llvm.nvvm.shfl.sync.*{{$}}

; RUN: %{refuse} -mcpu=sm_103a %t/malformed.ll | %{check} MALFORMED
; MALFORMED: cvt.rs.float.to.e4m3 is declared as '<2 x i8> (<2 x float>, i32, i8, i1)'; declare it as '<4 x i8> (<4 x float>, i32, i8, i1)'
; MALFORMED: cvt.rs.float.to.e5m2 has no form with saturation NONE; use SATFINITE
; MALFORMED: cvt.scaled.e4m3.to.bfloat has no form with rounding ROUND_RZ; use ROUND_RN

;--- plain.ll
target triple = "nvptx64-nvidia-cuda"
declare <2 x bfloat> @llvm.nvvm.cvt.e4m3.to.bfloat(<2 x i8>, i8, i8, i1)
declare <2 x i8> @llvm.nvvm.cvt.half.to.e2m3(<2 x half>, i8, i8, i1)
define <2 x bfloat> @up(<2 x i8> %x) {
  %r = call <2 x bfloat> @llvm.nvvm.cvt.e4m3.to.bfloat(<2 x i8> %x, i8 0, i8 0, i1 false)
  ret <2 x bfloat> %r
}
define <2 x i8> @down(<2 x half> %x) {
  %r = call <2 x i8> @llvm.nvvm.cvt.half.to.e2m3(<2 x half> %x, i8 2, i8 1, i1 false)
  ret <2 x i8> %r
}

;--- new.ll
target triple = "nvptx64-nvidia-cuda"
declare <2 x i8> @llvm.nvvm.cvt.scaled.float.to.s2f6.v2(<2 x float>, <2 x i8>, i8, i8, i1)
declare <4 x i4> @llvm.nvvm.cvt.rs.float.to.e2m1(<4 x float>, i32, i8, i1)
declare i8 @llvm.nvvm.cvt.scaled.float.to.s2f6(float, i8, i8, i8, i1)
declare bfloat @llvm.nvvm.cvt.scaled.e4m3.to.bfloat(i8, i8, i8, i8, i1)
define <2 x i8> @scaled(<2 x float> %x, <2 x i8> %scales) {
  %r = call <2 x i8> @llvm.nvvm.cvt.scaled.float.to.s2f6.v2(<2 x float> %x, <2 x i8> %scales, i8 2, i8 1, i1 true)
  ret <2 x i8> %r
}
define i16 @stochastic(<4 x float> %x, i32 %random) {
  %r = call <4 x i4> @llvm.nvvm.cvt.rs.float.to.e2m1(<4 x float> %x, i32 %random, i8 1, i1 false)
  %bits = bitcast <4 x i4> %r to i16
  ret i16 %bits
}
define i32 @folded() {
  %up = call bfloat @llvm.nvvm.cvt.scaled.e4m3.to.bfloat(i8 60, i8 129, i8 2, i8 0, i1 false)
  %down = call i8 @llvm.nvvm.cvt.scaled.float.to.s2f6(float -1.0, i8 128, i8 2, i8 1, i1 false)
  %bits = bitcast bfloat %up to i16
  %low = zext i16 %bits to i32
  %code = zext i8 %down to i32
  %high = shl i32 %code, 16
  %r = or i32 %high, %low
  ret i32 %r
}

;--- theirs.ll
target triple = "nvptx64-nvidia-cuda"
define i32 @theirs(i32 %x) {
  %a = call i32 @llvm.nvvm.bmsk.clamp(i32 %x, i32 3)
  %b = call i32 @llvm.nvvm.shfl.up.i32(i32 %a, i32 1, i32 0)
  ret i32 %b
}

;--- malformed.ll
target triple = "nvptx64-nvidia-cuda"
declare <2 x i8> @llvm.nvvm.cvt.rs.float.to.e4m3(<2 x float>, i32, i8, i1)
declare <4 x i8> @llvm.nvvm.cvt.rs.float.to.e5m2(<4 x float>, i32, i8, i1)
declare bfloat @llvm.nvvm.cvt.scaled.e4m3.to.bfloat(i8, i8, i8, i8, i1)
define void @malformed() {
  call <2 x i8> @llvm.nvvm.cvt.rs.float.to.e4m3(<2 x float> poison, i32 0, i8 1, i1 false)
  call <4 x i8> @llvm.nvvm.cvt.rs.float.to.e5m2(<4 x float> poison, i32 0, i8 0, i1 false)
  call bfloat @llvm.nvvm.cvt.scaled.e4m3.to.bfloat(i8 0, i8 0, i8 1, i8 0, i1 false)
  ret void
}
