; Each spelling of a remainder is exact on both routes.
; DEFINE: %{run} = sh -c 'for f in plain vp constrained c libdevice; do ptx-run "$0" $f 1e9 7; done'
; RUN: %ptx -mcpu=sm_80 %s > %t.ptx
; RUN: %{run} %t.ptx | FileCheck %s
; RUN: %lower -mcpu=sm_80 %s | %assemble llc -mcpu=sm_80 > %t.ptx
; RUN: %{run} %t.ptx | FileCheck %s
; CHECK-COUNT-5: {{^}}6 (0x40C00000)

; RUN: %lower -mcpu=sm_80 -S %s | FileCheck %s --check-prefix=KEPT

target triple = "nvptx64-nvidia-cuda"

declare float @fmodf(float, float)
declare float @__nv_fmodf(float, float)
declare float @frem(float, float)

define float @plain(float %x, float %y) {
  %r = frem float %x, %y
  ret float %r
}

define float @vp(float %x, float %y) {
  %a = insertelement <2 x float> zeroinitializer, float %x, i32 0
  %b = insertelement <2 x float> splat (float 1.0), float %y, i32 0
  %v = call <2 x float> @llvm.vp.frem.v2f32(<2 x float> %a, <2 x float> %b, <2 x i1> <i1 true, i1 false>, i32 2)
  %r = extractelement <2 x float> %v, i32 0
  ret float %r
}

define float @constrained(float %x, float %y) strictfp {
  %r = call float @llvm.experimental.constrained.frem.f32(float %x, float %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret float %r
}

define float @c(float %x, float %y) {
  %r = call float @fmodf(float %x, float %y)
  ret float %r
}

define float @libdevice(float %x, float %y) {
  %r = call float @__nv_fmodf(float %x, float %y)
  ret float %r
}

; A function that is only named like the instruction, and an approximation.
; KEPT-LABEL: @others(
; KEPT-NEXT: call float @frem(
; KEPT-NEXT: frem afn float
define float @others(float %x, float %y) {
  %a = call float @frem(float %x, float %y)
  %r = frem afn float %a, %y
  ret float %r
}

; LLVM knows that the first frem is not negative, so the second needs no sign.
; KEPT-LABEL: @nested(
; KEPT-NOT: {{copysign.f32 \$0}}
; KEPT: ret float
define float @nested(i32 %n, float %y, float %z) {
  %x = uitofp i32 %n to float
  %a = frem float %x, %y
  %r = frem float %a, %z
  ret float %r
}
