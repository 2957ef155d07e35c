; Equal calls are merged and dead ones vanish, in the backend and the optimizer.
; REQUIRES: selector
; RUN: %ptx -mcpu=sm_90 -O0 %s | FileCheck %s --check-prefix=PTX
; RUN: %ptx -mcpu=sm_90 -O3 %s | FileCheck %s --check-prefixes=PTX,O3
; RUN: opt -load-pass-plugin=%plugin -O2 -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=OPT < %t.ll
; RUN: %ptx -mcpu=sm_90 %t.ll

target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.nvvm.cvt.float.to.tf32(float, i8, i8, i1)
declare i32 @llvm.nvvm.cvt.float.to.tf32.any.suffix(float, i8, i8, i1)

; PTX-LABEL: ) equal(
; PTX: cvt.rn.tf32.f32
; PTX-NOT: cvt.
define i32 @equal(float %x) {
  %a = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 0, i1 false)
  %b = call i32 @llvm.nvvm.cvt.float.to.tf32.any.suffix(float %x, i8 2, i8 0, i1 false)
  %r = mul i32 %a, %b
  ret i32 %r
}

; PTX-LABEL: ) different(
; PTX-DAG: cvt.rn.tf32.f32
; PTX-DAG: cvt.rz.tf32.f32
; OPT-LABEL: @different(
; OPT-DAG: (float %x, i8 2, i8 0, i1 false)
; OPT-DAG: (float %x, i8 1, i8 0, i1 false)
define i32 @different(float %x, i1 %c) {
  br i1 %c, label %nearest, label %zero
nearest:
  %a = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 0, i1 false)
  br label %join
zero:
  %b = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 1, i8 0, i1 false)
  br label %join
join:
  %r = phi i32 [ %a, %nearest ], [ %b, %zero ]
  ret i32 %r
}

; The second call needs sm_100, but nothing needs the call.
; PTX-LABEL: .func dead(
; PTX-NOT: {{cvt|fmod}}
; OPT-LABEL: @dead(
; OPT-NEXT: ret void
define void @dead(float %x) {
  %a = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 0, i1 false)
  %b = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 2, i8 1, i1 false)
  %c = frem float %x, %x
  ret void
}

; PTX-LABEL: ) across_blocks(
; O3: cvt.rna.tf32.f32
; O3-NOT: cvt.
define i32 @across_blocks(float %x, i1 %c, ptr %p) {
  %a = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 5, i8 0, i1 false)
  br i1 %c, label %again, label %exit
again:
  %b = call i32 @llvm.nvvm.cvt.float.to.tf32(float %x, i8 5, i8 0, i1 false)
  store i32 %b, ptr %p
  br label %exit
exit:
  ret i32 %a
}
