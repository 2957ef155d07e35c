; Each requirement at its boundary, and one step below in SM and in PTX version.
; REQUIRES: sm_100
; RUN: split-file %s %t

; RUN: %ptx -mcpu=sm_80 %t/rna.ll | FileCheck %s -DN=rna --check-prefix=OK
; RUN: not %llc -mcpu=sm_75 %t/rna.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=RNA
; RUN: not %llc -mcpu=sm_75 -mattr=+ptx65 %t/rna.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=RNA65
; RUN: not %llc %t/rna.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=DEFAULT
; OK: cvt.[[N]].tf32.f32
; RNA: in function rna: cvt.rna.tf32.f32 needs sm_80 and PTX 7.0, but the target is sm_75 with PTX 6.3; use -mcpu=sm_80
; RNA65: but the target is sm_75 with PTX 6.5; use -mcpu=sm_80 -mattr=+ptx70
; DEFAULT: but the target is sm_30 with PTX {{3.2|6.0}}; use -mcpu=sm_80

; RUN: %ptx -mcpu=sm_80 -mattr=+ptx81 %t/rna-sat.ll | FileCheck %s -DN=rna.satfinite --check-prefix=OK
; RUN: not %llc -mcpu=sm_80 -mattr=+ptx80 %t/rna-sat.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=SAT-PTX
; RUN: not %llc -mcpu=sm_75 -mattr=+ptx81 %t/rna-sat.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=SAT-SM
; RUN: not %llc -mcpu=sm_75 %t/rna-sat.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=SAT-BOTH
; SAT-PTX: cvt.rna.satfinite.tf32.f32 needs sm_80 and PTX 8.1, but the target is sm_80 with PTX 8.0; use -mattr=+ptx81
; SAT-SM: but the target is sm_75 with PTX 8.1; use -mcpu=sm_80{{( or |$)}}
; SAT-BOTH: but the target is sm_75 with PTX 6.3; use -mcpu=sm_80 -mattr=+ptx81

; LLVM itself refuses sm_90 below PTX 7.8, and sm_100 below PTX 8.6.
; RUN: %ptx -mcpu=sm_90 %t/sm90.ll | FileCheck %s --check-prefix=FOUR
; RUN: not %llc -mcpu=sm_89 %t/sm90.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=SM89
; RUN: not %llc -mcpu=sm_87 -mattr=+ptx77 %t/sm90.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=PTX77
; FOUR-COUNT-4: cvt.r{{[nz]}}{{.*}}.tf32.f32
; SM89-COUNT-4: .tf32.f32 needs sm_90 and PTX 7.8, but the target is sm_89 with PTX 7.8; use -mcpu=sm_90
; PTX77-COUNT-4: but the target is sm_87 with PTX 7.7; use -mcpu=sm_90 -mattr=+ptx78

; RUN: %ptx -mcpu=sm_100 %t/sm100.ll | FileCheck %s --check-prefix=FOUR
; RUN: not %llc -mcpu=sm_90a -mattr=+ptx86 %t/sm100.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=SM90
; RUN: not %llc -mcpu=sm_90 -mattr=+ptx85 %t/sm100.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=PTX85
; SM90-COUNT-4: .satfinite.tf32.f32 needs sm_100 and PTX 8.6, but the target is sm_90a with PTX 8.6; use -mcpu=sm_100
; PTX85-COUNT-4: but the target is sm_90 with PTX 8.5; use -mcpu=sm_100 -mattr=+ptx86

; Of several versions LLVM takes the highest.
; RUN: %ptx -mcpu=sm_80 -mattr=+ptx81,+ptx70 %t/rna-sat.ll | FileCheck %s -DN=rna.satfinite --check-prefix=OK

; LLVM only warns of a name that it does not know, and prints it as the .target.
; RUN: not %llc -mcpu=sm_80 -mattr=+ptx80,+ptx81,-ptx81 %t/rna-sat.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=SAT-PTX
; RUN: not %llc -mcpu=SM_90 %t/rna.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=CASE
; RUN: not %llc -mcpu=hopper %t/rna.ll -o %t/out 2>&1 | FileCheck %s --check-prefix=NAME
; CASE: cvt.rna.tf32.f32 needs a target that LLVM knows, but the target is 'SM_90'; use -mcpu=sm_90
; NAME: but the target is 'hopper'; use one that llc -mcpu=help lists, such as sm_90

;--- rna.ll
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.cvt.float.to.tf32(float, i8, i8, i1)
define i32 @rna(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 5, i8 0, i1 false)
  ret i32 %r
}

;--- rna-sat.ll
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.cvt.float.to.tf32(float, i8, i8, i1)
define i32 @rna_satfinite(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 5, i8 1, i1 false)
  ret i32 %r
}

;--- sm90.ll
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.cvt.float.to.tf32(float, i8, i8, i1)
define i32 @rn(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 0, i1 false)
  ret i32 %r
}
define i32 @rn_relu(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 0, i1 true)
  ret i32 %r
}
define i32 @rz(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 1, i8 0, i1 false)
  ret i32 %r
}
define i32 @rz_relu(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 1, i8 0, i1 true)
  ret i32 %r
}

;--- sm100.ll
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.cvt.float.to.tf32(float, i8, i8, i1)
define i32 @rn_satfinite(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 1, i1 false)
  ret i32 %r
}
define i32 @rn_relu_satfinite(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 1, i1 true)
  ret i32 %r
}
define i32 @rz_satfinite(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 1, i8 1, i1 false)
  ret i32 %r
}
define i32 @rz_relu_satfinite(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 1, i8 1, i1 true)
  ret i32 %r
}
