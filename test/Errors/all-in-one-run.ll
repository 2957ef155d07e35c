; Every kind of mistake: located, in source order, in one run, with status 1, no
; stack dump and no output file.
; REQUIRES: newest-llvm
; RUN: rm -f %t.ptx
; RUN: sh -c '"$@"; echo status $?' - %llc -mcpu=sm_80 -O0 %s -o %t.ptx 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not={{.}}
; RUN: not test -e %t.ptx
; RUN: sh -c '"$@"; echo status $?' - %llc -mcpu=sm_80 -O3 %s -o %t.ptx 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not={{.}}
; RUN: not test -e %t.ptx

target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.nvvm.cvt.float.to.tf32(float, i8 immarg, i8 immarg, i1 immarg)
declare float @llvm.nvvm.cvt.float.to.tf32.bad(float, i8)
declare i32 @llvm.nvvm.cvt.flaot.to.tf32(float, i8, i8, i1)
declare float @llvm.nvvm.fmod.f32(float, float, i8)
declare i32 @llvm.nvvm.fmod.i32(i32, i32, i8)

define i32 @gemm(float %x, i32 %n, i8 %flag, ptr %p) !dbg !3 {
; CHECK: error: gemm.cu:1:9: in function gemm: cvt.rn.tf32.f32 needs sm_90 and PTX 7.8, but the target is sm_80 with PTX 7.0; use -mcpu=sm_90{{.*}}
  %old = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 0, i1 false), !dbg !DILocation(line: 1, column: 9, scope: !3)

; CHECK: error: gemm.cu:2:9: in function gemm: llvm.nvvm.fmod.i32 needs operands of type double, float, half or bfloat, or vectors of them, but is declared as 'i32 (i32, i32, i8)'; use srem or urem for integers
  %integer = call i32 @llvm.nvvm.fmod.i32(i32 %old, i32 %n, i8 1), !dbg !DILocation(line: 2, column: 9, scope: !3)
  %y = bitcast i32 %integer to float

; CHECK: error: gemm.cu:3:9: in function gemm: llvm.nvvm.fmod has no form with rounding ROUND_RNA; use ROUND_RZ, ROUND_RN, ROUND_RP or ROUND_RM
  %away = call float @llvm.nvvm.fmod.f32(float %x, float %y, i8 5), !dbg !DILocation(line: 3, column: 9, scope: !3)

; CHECK: error: gemm.cu:4:9: in function gemm: llvm.nvvm.cvt.float.to.tf32 has no form with ROUND_RNA and relu; drop relu, or use ROUND_RZ or ROUND_RN
  %relu = call i32 @llvm.nvvm.cvt.float.to.tf32(float %away, i8 5, i8 0, i1 true), !dbg !DILocation(line: 4, column: 9, scope: !3)

; CHECK: error: gemm.cu:5:9: in function gemm: llvm.nvvm.cvt.float.to.tf32 has no form with rounding NONE; use ROUND_RZ, ROUND_RN or ROUND_RNA
  %none = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 0, i8 0, i1 false), !dbg !DILocation(line: 5, column: 9, scope: !3)

; CHECK: error: gemm.cu:6:9: in function gemm: the rounding flag of llvm.nvvm.cvt.float.to.tf32 has the unknown value 6; the values are 0 (NONE), 1 (ROUND_RZ), 2 (ROUND_RN), 3 (ROUND_RP), 4 (ROUND_RM) or 5 (ROUND_RNA)
  %six = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 6, i8 0, i1 false), !dbg !DILocation(line: 6, column: 9, scope: !3)

; CHECK: error: gemm.cu:7:9: in function gemm: the saturation flag of llvm.nvvm.cvt.float.to.tf32 has the unknown value -1; the values are 0 (NONE), 1 (SATFINITE), 2 (PZO) or 3 (SATFINITE_PZO)
  %minus = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 5, i8 -1, i1 false), !dbg !DILocation(line: 7, column: 9, scope: !3)

; CHECK: error: gemm.cu:8:9: in function gemm: the rounding flag of llvm.nvvm.cvt.float.to.tf32 is not a constant; make one call for each value, and select among the results
  %variable = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 %flag, i8 0, i1 false), !dbg !DILocation(line: 8, column: 9, scope: !3)

; CHECK: error: gemm.cu:9:9: in function gemm: llvm.nvvm.cvt.float.to.tf32.bad is declared as 'float (float, i8)'; declare it as 'i32 (float, i8, i8, i1)'
  %declared = call float @llvm.nvvm.cvt.float.to.tf32.bad(float %x, i8 5), !dbg !DILocation(line: 9, column: 9, scope: !3)

; CHECK: error: gemm.cu:10:9: in function gemm: llvm.nvvm.fmod.f32 is called as 'float (float, float)'; call it as 'float (float, float, i8)'
  %called = call float @llvm.nvvm.fmod.f32(float %x, float %x), !dbg !DILocation(line: 10, column: 9, scope: !3)

; CHECK: error: gemm.cu:11:9: in function gemm: unknown intrinsic llvm.nvvm.cvt.flaot.to.tf32; did you mean llvm.nvvm.cvt.float.to.tf32?
  %misspelt = call i32 @llvm.nvvm.cvt.flaot.to.tf32(float %x, i8 5, i8 0, i1 false), !dbg !DILocation(line: 11, column: 9, scope: !3)

; CHECK: error: gemm.cu:12:9: in function gemm: the address of llvm.nvvm.fmod.f32 is taken, but an intrinsic can only be called; take the address of a function that calls it
  store ptr @llvm.nvvm.fmod.f32, ptr %p, !dbg !DILocation(line: 12, column: 9, scope: !3)

  %a = add i32 %relu, %none
  %b = add i32 %a, %misspelt
  ret i32 %b
}

; CHECK: error: {{.*}}all-in-one-run.ll: in function no_debug_info: cvt.rz.tf32.f32 needs sm_90{{.*}}
define i32 @no_debug_info(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 1, i8 0, i1 false)
  ret i32 %r
}

; CHECK: status 1

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "gemm.cu", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "gemm", file: !1, type: !DISubroutineType(types: !{}), unit: !0, spFlags: DISPFlagDefinition)
