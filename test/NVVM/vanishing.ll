; Stock LLVM compiles these, because the call that the target lacks is gone
; before it is selected. So our PTX is identical to stock LLVM's.
; REQUIRES: sm_100
; RUN: llc -mcpu=sm_75 %s -o %t.stock
; RUN: %ptx -mcpu=sm_75 %s | diff %t.stock -
; RUN: llc -mcpu=sm_75 -O0 %s -o %t.stock
; RUN: %ptx -mcpu=sm_75 -O0 %s | diff %t.stock -
; An emulation vanishes too, but LLVM 21 still declares its registers.
; RUN: grep -v '\.reg' %t.stock > %t.code
; RUN: %ptx -mcpu=sm_75 -O0 -nvptx-ext-emulate %s | grep -v '\.reg' | diff %t.code -
; RUN: not %llc -mcpu=sm_80 %s -o %t.ptx 2>&1 | FileCheck %s --implicit-check-not=error:

target triple = "nvptx64-nvidia-cuda"

@arch = private constant [12 x i8] c"__CUDA_ARCH\00"
declare i32 @__nvvm_reflect(ptr)
declare i32 @llvm.nvvm.from.the.future()

; CHECK: error: {{.*}} in function guarded: llvm.nvvm.tcgen05.st.32x32b.x2 needs
; CHECK: error: {{.*}} in function guarded: unknown intrinsic llvm.nvvm.from.the.future
; CHECK: error: {{.*}} in function guarded: llvm.nvvm.f2tf32.rn needs
define i32 @guarded(float %x, ptr addrspace(6) %t) {
  %arch = call i32 @__nvvm_reflect(ptr @arch)
  %is_new = icmp uge i32 %arch, 800
  br i1 %is_new, label %new, label %old
new:
  call void @llvm.nvvm.tcgen05.st.32x32b.x2(ptr addrspace(6) %t, <2 x i32> zeroinitializer, i1 false)
  call i32 @llvm.nvvm.from.the.future()
  %r = call i32 @llvm.nvvm.f2tf32.rn(float %x)
  ret i32 %r
old:
  ret i32 0
}

; CHECK: error: {{.*}} in function chosen: llvm.nvvm.fmax.xorsign.abs.f needs sm_86
define float @chosen(float %x, float %y) {
  %arch = call i32 @__nvvm_reflect(ptr @arch)
  %is_new = icmp uge i32 %arch, 800
  %new = call float @llvm.nvvm.fmax.xorsign.abs.f(float %x, float %y)
  %r = select i1 %is_new, float %new, float %x
  ret float %r
}

define void @unused(float %x, float %y) {
  %a = call float @llvm.nvvm.fmax.xorsign.abs.f(float %x, float %y)
  %b = call float @llvm.nvvm.fmin.xorsign.abs.f(float %a, float %y)
  ret void
}
