; Blocks next to each other, in loops, and among names that they use themselves.
; REQUIRES: newest-llvm
; RUN: %ptx -mcpu=sm_90 -O0 %s > %t.ptx
; RUN: ptx-run %t.ptx gcd 1e9 7680 | FileCheck %s --check-prefix=GCD
; RUN: %ptx -mcpu=sm_90 -O3 %s > %t.ptx
; RUN: ptx-run %t.ptx gcd 1e9 7680 | FileCheck %s --check-prefix=GCD
; RUN: FileCheck %s < %t.ptx
; GCD: {{^}}2560 (

target triple = "nvptx64-nvidia-cuda"

@r = addrspace(1) global float 0.0
@LOOP = addrspace(1) global float 0.0

declare float @llvm.nvvm.fmod.f32(float, float, i8)
declare i32 @personality(...)

; The divisor changes in each turn, and the result takes an operand's register.
define float @gcd(float %a, float %b) {
entry:
  br label %loop
loop:
  %x = phi float [ %a, %entry ], [ %y, %loop ]
  %y = phi float [ %b, %entry ], [ %r, %loop ]
  %r = frem float %x, %y
  %more = fcmp one float %r, 0.0
  br i1 %more, label %loop, label %exit
exit:
  ret float %y
}

; CHECK-LABEL: .func q(
; CHECK: // fmod.divisor.rz.f32
; CHECK-NOT: fmod.divisor
; CHECK: // fmod.rz.f32
; CHECK-NOT: fmod.divisor
; CHECK: // fmod.rm.f32
define void @q(float %y) {
  %x = load float, ptr addrspace(1) @r
  %a = frem float %x, %y
  %b = call float @llvm.nvvm.fmod.f32(float %a, float %y, i8 4)
  store float %b, ptr addrspace(1) @LOOP
  ret void
}

; CHECK-LABEL: ) predicated(
; CHECK-COUNT-2: // fmod.rz.f32
define <2 x float> @predicated(<2 x float> %x, <2 x float> %y, <2 x i1> %mask) {
  %r = call <2 x float> @llvm.vp.frem.v2f32(<2 x float> %x, <2 x float> %y, <2 x i1> %mask, i32 2)
  ret <2 x float> %r
}

; CHECK-LABEL: ) invoked(
; CHECK: // fmod.rn.f32
define float @invoked(float %x, float %y) personality ptr @personality {
  %r = invoke float @llvm.nvvm.fmod.f32(float %x, float %y, i8 2) to label %ok unwind label %bad
ok:
  ret float %r
bad:
  %pad = landingpad i32 cleanup
  ret float 0.0
}

; What is known need not be in the same block.
; CHECK-LABEL: ) known(
; CHECK: // fmod.rz.f32
; CHECK-NOT: {{abs.f32 %_ax|copysign.f32 %r}}
; CHECK: ret;
define float @known(i32 %n, float %y, i1 %c) {
  %x = uitofp i32 %n to float
  br i1 %c, label %then, label %else
then:
  %r = frem float %x, %y
  ret float %r
else:
  ret float %x
}
