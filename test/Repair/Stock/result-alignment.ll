; Repair: repairSignatures
; The store needs more alignment than the result has.
; Upstream: https://github.com/llvm/llvm-project/pull/188588
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: .align 4 .b8 func_retval0[8]
; STOCK: st.param.v2.b32
; CHECK: .align 16 .b8 func_retval0[8]
define internal alignstack(4) { i32, i32 } @f() {
  ret { i32, i32 } { i32 1, i32 2 }
}
