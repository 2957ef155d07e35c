; How libdevice is found, and what is taken from it.
; REQUIRES: libdevice
; RUN: rm -rf %t && split-file %s %t
; DEFINE: %{llc} = %llc -mcpu=sm_80 -o -

; RUN: %ptx -mcpu=sm_80 %t/exp.ll > %t/exp.ptx
; RUN: FileCheck %s --check-prefix=INLINED --implicit-check-not=__nv < %t/exp.ptx
; INLINED: ex2.approx.ftz.f32
; RUN: env CUDA_HOME=%t %{llc} -nvptx-ext-libdevice=%libdevice %t/exp.ll | diff - %t/exp.ptx

; The order of the search. This libdevice is none, so the error tells that it was chosen.
; RUN: mkdir -p %t/cuda/nvvm/libdevice %t/cuda/bin
; RUN: llvm-as %t/exp.ll -o %t/cuda/nvvm/libdevice/libdevice.10.bc
; RUN: touch %t/cuda/bin/ptxas && chmod +x %t/cuda/bin/ptxas
; RUN: env CUDA_PATH=%t/cuda %{llc} %t/exp.ll | diff - %t/exp.ptx
; RUN: not env CUDA_HOME=%t CUDA_PATH=%t/cuda %{llc} %t/exp.ll 2>&1 | FileCheck %s --check-prefix=OTHER
; RUN: not sh -c 'PATH=$0:$PATH CUDA_HOME= "$@"' %t/cuda/bin %{llc} %t/exp.ll 2>&1 | FileCheck %s --check-prefix=OTHER
; OTHER: error: k.cu:4:9: in function f{{.*}}: llvm.exp.f32 needs libdevice, but '{{.*}}/cuda/nvvm/libdevice/libdevice.10.bc' is not libdevice (it does not define __nv_sinf); pass -nvptx-ext-libdevice=PATH, where PATH is nvvm/libdevice/libdevice.10.bc in a CUDA toolkit, or set CUDA_HOME

; RUN: not %{llc} -nvptx-ext-libdevice=none %t/exp.ll 2>&1 | FileCheck %s --check-prefix=NONE
; RUN: not %lower -mcpu=sm_80 -nvptx-ext-libdevice=None -S %t/exp.ll 2>&1 | FileCheck %s --check-prefix=NONE
; NONE: error: k.cu:4:9: {{.*}}llvm.exp.f32 needs libdevice, but -nvptx-ext-libdevice=none forbids it; pass
; RUN: not %{llc} -nvptx-ext-libdevice=%t/gone %t/exp.ll 2>&1 | FileCheck %s --check-prefix=GONE
; GONE: error: k.cu:4:9: {{.*}}gone' cannot be read (No such file or directory)
; RUN: not %{llc} -nvptx-ext-libdevice=%s %t/exp.ll 2>&1 | FileCheck %s --check-prefix=TEXT
; RUN: head -c 30000 %libdevice > %t/cut.bc
; RUN: not %{llc} -nvptx-ext-libdevice=%t/cut.bc %t/exp.ll 2>&1 | FileCheck %s --check-prefix=TEXT
; TEXT: error: k.cu:4:9: {{.*}}' is not libdevice (

; RUN: %ptx -mcpu=sm_80 -nvptx-ext-libdevice=%t/gone %t/no-library.ll | FileCheck %s --check-prefix=FREE
; FREE-LABEL: folded(
; FREE: {{0f3F800000|1065353216}}
; FREE-LABEL: fast(
; FREE: lg2.approx.f32
; RUN: %{llc} %t/no-library.ll > %t/no-library.ptx
; RUN: ptx-run %t/no-library.ptx cube -2 | grep '^-8 '

; RUN: %{llc} %t/declared.ll | FileCheck %s --check-prefix=LATER
; LATER-DAG: .extern .func {{.*}} __nv_erff
; LATER-DAG: .extern .func {{.*}} cbrt
; RUN: %ptx -mcpu=sm_80 -nvptx-ext-libdevice=%libdevice %t/declared.ll | FileCheck %s --check-prefix=NOW --implicit-check-not=.extern
; NOW: .extern .func {{.*}} __nv_mine
; RUN: not %{llc} -nvptx-ext-libdevice=%libdevice %t/mistyped.ll 2>&1 | FileCheck %s --check-prefix=TYPE
; TYPE: error: {{.*}}__nv_erff is called as 'double (double)', but libdevice defines it as 'float (float)'

; The user's names do not get in the way, and are not taken for libdevice's.
; RUN: %ptx -mcpu=sm_80 %t/namesakes.ll | %unfuse > %t/namesakes.ptx
; RUN: ptx-run --type=f64 %t/namesakes.ptx f 1e22 | FileCheck %s --check-prefix=SIN
; SIN: -0.852200849767

;--- exp.ll
target triple = "nvptx64-nvidia-cuda"
define float @f(float %x) !dbg !3 {
  %r = call float @llvm.exp.f32(float %x), !dbg !5
  ret float %r
}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: DebugDirectivesOnly)
!2 = !DIFile(filename: "k.cu", directory: "")
!3 = distinct !DISubprogram(name: "f", file: !2, type: !4, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 4, column: 9, scope: !3)

;--- no-library.ll
target triple = "nvptx64-nvidia-cuda"
define float @folded(float %x) {
  %unused = call float @llvm.tan.f32(float %x)
  %r = call float @llvm.exp.f32(float 0.0)
  ret float %r
}
define half @fast(half %x) {
  %r = call afn half @llvm.log.f16(half %x)
  ret half %r
}
define float @cube(float %x) "denormal-fp-math-f32"="preserve-sign" {
  %r = call afn float @llvm.pow.f32(float %x, float 3.0)
  ret float %r
}

;--- declared.ll
target triple = "nvptx64-nvidia-cuda"
declare float @__nv_erff(float)
declare float @__nv_mine(float)
declare double @cbrt(double)
define double @f(float %x) {
  %a = call float @__nv_erff(float %x)
  %b = call float @__nv_mine(float %a)
  %c = fpext float %b to double
  %r = call double @cbrt(double %c)
  ret double %r
}

;--- mistyped.ll
target triple = "nvptx64-nvidia-cuda"
declare double @__nv_erff(double)
define double @f(double %x) {
  %r = call double @__nv_erff(double %x)
  ret double %r
}

;--- namesakes.ll
target triple = "nvptx64-nvidia-cuda"
@__cudart_i2opi_d = addrspace(1) global i32 0
define double @__nv_sin(double %x) {
  ret double 0.0
}
define double @__internal_trig_reduction_slowpathd(double %x) {
  ret double 0.0
}
define double @f(double %x) {
  %r = call double @llvm.sin.f64(double %x)
  ret double %r
}
