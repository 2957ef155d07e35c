; Repair: repairSignatures
; The element is read from beyond the parameter.
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: f_param_0[4]
; STOCK: [f_param_0+14]
; CHECK: .b32 f_param_0
; CHECK-NOT: f_param_0+
define i32 @f(<8 x i4> %x) {
  %nibble = extractelement <8 x i4> %x, i32 7
  %r = zext i4 %nibble to i32
  ret i32 %r
}
