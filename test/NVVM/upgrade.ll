; LLVM's conversion intrinsics become ours only where that is needed or asked for.
; REQUIRES: sm_100
; RUN: llc -mcpu=sm_90 %s -o %t.stock
; RUN: %ptx -mcpu=sm_90 -nvptx-ext-emulate %s | diff %t.stock -
; RUN: %ptx -mcpu=sm_90 -nvptx-ext-upgrade-conversions %s | FileCheck %s --check-prefix=ASKED
; RUN: not %llc -mcpu=sm_80 %s -o %t.ptx 2>&1 | FileCheck %s --check-prefix=REFUSED --implicit-check-not=error:
; RUN: opt -load-pass-plugin=%plugin -O2 %s | not %llc -mcpu=sm_80 -o %t.ptx 2>&1 \
; RUN:   | FileCheck %s --check-prefix=REFUSED --implicit-check-not=error:
; RUN: %ptx -mcpu=sm_80 -nvptx-ext-emulate -pass-remarks=nvptx-ext %s 2>&1 | FileCheck %s --check-prefix=EMULATED

target triple = "nvptx64-nvidia-cuda"

; ASKED-LABEL: ) relu(
; ASKED-NOT: max
; ASKED: cvt.rn.relu.tf32.f32
; REFUSED: error: {{.*}} in function relu: llvm.nvvm.f2tf32.rn needs sm_90 and PTX 7.8, but the target is sm_80 with PTX 7.0; use -mcpu=sm_90 or -nvptx-ext-emulate
; EMULATED: upgraded llvm.nvvm.f2tf32.rn to float to tf32 (rn)
; EMULATED: emulated float to tf32 (rn, relu) on sm_80
define i32 @relu(float %x) {
  %positive = call float @llvm.maximum.f32(float %x, float 0.0)
  %r = call i32 @llvm.nvvm.f2tf32.rn(float %positive)
  ret i32 %r
}

; The attribute holds, also once the function is inlined.
define internal i32 @allowed(float %x) "nvptx-ext-emulate" {
  %r = call i32 @llvm.nvvm.f2tf32.rz(float %x)
  ret i32 %r
}
define i32 @caller(float %x) {
  %r = call i32 @allowed(float %x)
  ret i32 %r
}
