; A sampler operand is for OpenCL's texture mode, where nothing is refused.
; RUN: not %llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 %s -o %t.ptx 2>&1 | FileCheck %s
; RUN: llc -mtriple=nvptx64-nvidia-nvcl -mcpu=sm_80 %s -o %t.stock
; RUN: %ptx -mtriple=nvptx64-nvidia-nvcl -mcpu=sm_80 %s | diff %t.stock -
; CHECK: llvm.nvvm.tex.cube.v4f32.f32 in unified texture mode for any target; use llvm.nvvm.tex.unified.*, or the triple

@texture = addrspace(1) global i64 0
@sampler = addrspace(1) global i64 0

define ptx_kernel void @fetch(ptr %out, float %x) {
  %t = call i64 @llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1) @texture)
  %s = call i64 @llvm.nvvm.texsurf.handle.internal.p1(ptr addrspace(1) @sampler)
  %r = call {float, float, float, float} @llvm.nvvm.tex.cube.v4f32.f32(i64 %t, i64 %s, float %x, float %x, float %x)
  store {float, float, float, float} %r, ptr %out
  ret void
}

!nvvm.annotations = !{!0, !1}
!0 = !{ptr addrspace(1) @texture, !"texture", i32 1}
!1 = !{ptr addrspace(1) @sampler, !"sampler", i32 1}
