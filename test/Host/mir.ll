; Our instructions have names in MIR, and llc reads them back.
; REQUIRES: newest-llvm
; RUN: %llc -mcpu=sm_90 -stop-after=finalize-isel %s -o %t.mir
; RUN: FileCheck %s < %t.mir
; RUN: %llc -mcpu=sm_90 -run-pass=machine-cse %t.mir -o - | FileCheck %s

; CHECK: [[AY:%[0-9]+]]:b64, [[RC:%[0-9]+]]:b64 = FMOD_DIVISOR_rz_f64 [[Y:%[0-9]+]], {{[0-9]+}}
; CHECK: :b64 = FMOD_rz_f64 {{.*}}[[Y]], {{[0-9]+}}, {{.*}}[[AY]], {{.*}}[[RC]]
; CHECK: :b32 = CVT_rn_relu_tf32_f32

target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.nvvm.cvt.float.to.tf32(float, i8, i8, i1)

define i32 @f(double %x, double %y) {
  %r = frem double %x, %y
  %f = fptrunc double %r to float
  %t = call i32 @llvm.nvvm.cvt.float.to.tf32(float %f, i8 2, i8 0, i1 true)
  ret i32 %t
}
