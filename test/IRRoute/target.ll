; Where nvptx-ext-lower takes the target from, and what it does with errors.
; RUN: split-file %s %t
; DEFINE: %{opt} = opt -load-pass-plugin=%plugin -S
; RUN: %lower -S -mcpu=sm_90 %t/plain.ll | FileCheck %s --implicit-check-not=llvm.
; RUN: %{opt} '-passes=nvptx-ext-lower<cpu=SM_90;ptx=8.0>' -mcpu=sm_80 %t/plain.ll | FileCheck %s
; RUN: %lower -S %t/attributes.ll | FileCheck %s
; CHECK: call i32 asm "cvt.rn.tf32.f32 \09$0, $1;", "=r,r"

; With no triple, opt has no target machine.
; RUN: grep -v triple %t/plain.ll | %{opt} '-passes=nvptx-ext-lower<cpu=sm_90>' | FileCheck %s

; RUN: %{opt} '-passes=nvptx-ext-lower<cpu=sm_75;emulate>' %t/plain.ll | %assemble llc -mcpu=sm_75 > %t/out.ptx
; RUN: ptx-run %t/out.ptx first 1.00146484375 | FileCheck %s --check-prefix=VALUE
; VALUE: (0x3F804000)

; RUN: not %lower -mcpu=sm_80 %t/plain.ll -o %t/out.bc 2>&1 | FileCheck %s --check-prefix=ERRORS
; RUN: not ls %t/out.bc
; ERRORS: error: {{.*}} in function first: cvt.rn.tf32.f32 needs sm_90 and PTX 7.8, but the target is sm_80
; ERRORS-NEXT: error: {{.*}} in function second: cvt.rz.tf32.f32 needs sm_90

; RUN: not %{opt} '-passes=nvptx-ext-lower<cpu=hopper>' %t/plain.ll 2>&1 | FileCheck %s --check-prefix=PARAMETER
; PARAMETER: error: {{.*}} cannot use the parameter 'cpu=hopper'; write it as in nvptx-ext-lower<cpu=sm_90;
; RUN: not %{opt} '-passes=nvptx-ext-lower<cpu=sm_90;ptx=7.0>' %t/plain.ll 2>&1 | FileCheck %s --check-prefix=VERSION
; VERSION: error: {{.*}} sm_90 needs PTX 7.8, but the version is 7.0

; A guard as Clang leaves it at -O0.
; RUN: %lower -mcpu=sm_75 %t/guarded.ll | %assemble llc -mcpu=sm_75 -O0
; RUN: not %lower -mcpu=sm_80 %t/guarded.ll -disable-output 2>&1 | FileCheck %s --check-prefix=TAKEN
; TAKEN: llvm.nvvm.read.ptx.sreg.clusterid.x needs sm_90

;--- plain.ll
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.cvt.float.to.tf32(float, i8, i8, i1)
define i32 @first(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 0, i1 false)
  ret i32 %r
}
define i32 @second(float %x) {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 1, i8 0, i1 false)
  ret i32 %r
}

;--- attributes.ll
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.cvt.float.to.tf32(float, i8, i8, i1)
define i32 @first(float %x) "target-cpu"="sm_90" "target-features"="+ptx80,+sm_90" {
  %r = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 0, i1 false)
  ret i32 %r
}

;--- guarded.ll
target triple = "nvptx64-nvidia-cuda"
@arch = private constant [12 x i8] c"__CUDA_ARCH\00"
declare i32 @__nvvm_reflect(ptr)
define i32 @guarded() {
  %variable = alloca i32
  %answer = call i32 @__nvvm_reflect(ptr @arch)
  store i32 %answer, ptr %variable
  %arch = load i32, ptr %variable
  %is_new = icmp uge i32 %arch, 800
  br i1 %is_new, label %new, label %old
new:
  %r = call i32 @llvm.nvvm.read.ptx.sreg.clusterid.x()
  ret i32 %r
old:
  ret i32 0
}
