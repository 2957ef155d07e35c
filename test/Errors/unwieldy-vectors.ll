; NVPTX cannot get through these functions, so they are refused before it tries.
; RUN: rm -f %t.ptx
; RUN: not %llc -mcpu=sm_80 %s -o %t.ptx 2>&1 | FileCheck %s --implicit-check-not={{.}}
; RUN: not test -e %t.ptx

target triple = "nvptx64-nvidia-cuda"

declare <vscale x 4 x i8> @llvm.nvvm.cvt.float.to.e4m3.nxv4f32(<vscale x 4 x float>, i8, i8, i1)
declare <1000000 x float> @llvm.nvvm.fmod.huge(<1000000 x float>, <1000000 x float>, i8)
declare i8 @llvm.nvvm.cvt.float.to.e4m3(float, i8, i8, i1)

; CHECK: error: {{.*}} in function scalable: {{.*}} needs a fixed vector of at most 4096 elements{{.*}}
define i8 @scalable(float %x) {
  %v = insertelement <vscale x 4 x float> poison, float %x, i32 0
  %r = call <vscale x 4 x i8> @llvm.nvvm.cvt.float.to.e4m3.nxv4f32(<vscale x 4 x float> %v, i8 2, i8 1, i1 false)
  %first = extractelement <vscale x 4 x i8> %r, i32 0
  ret i8 %first
}

; CHECK: error: {{.*}} in function huge: {{.*}} needs a fixed vector of at most 4096 elements{{.*}}
define ptx_kernel void @huge(ptr %p) {
  %x = load <1000000 x float>, ptr %p
  %r = call <1000000 x float> @llvm.nvvm.fmod.huge(<1000000 x float> %x, <1000000 x float> %x, i8 1)
  store <1000000 x float> %r, ptr %p
  ret void
}

; CHECK: error: {{.*}} in function other: cvt.rn.satfinite.e4m3x2.f32 needs sm_89{{.*}}
define i8 @other(float %x) {
  %r = call i8 @llvm.nvvm.cvt.float.to.e4m3(float %x, i8 2, i8 1, i1 false)
  ret i8 %r
}
