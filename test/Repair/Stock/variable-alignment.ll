; Repair: repairVariables
; The load counts on 16 bytes of alignment, and the variable declares 4.
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: .align 4 .b8 large
; STOCK: ld.global.v
; CHECK: .align 16 .b8 large
@large = addrspace(1) global [8 x i32] zeroinitializer
define <4 x i32> @f() {
  %r = load <4 x i32>, ptr addrspace(1) @large, align 4
  ret <4 x i32> %r
}
