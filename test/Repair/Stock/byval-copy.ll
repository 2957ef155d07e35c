; Repair: copyByValParameters
; The store goes to the address of the parameter, and not to a copy.
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; STOCK-NOT: __local_depot
; STOCK: st.b32
; LAUNCH: f u32=10 u32:1 = 11
define ptx_kernel void @f(ptr byval(i32) align 4 %word, ptr %out) {
  %same = freeze ptr %word
  store i32 11, ptr %same
  %new = load i32, ptr %word
  store i32 %new, ptr %out
  ret void
}
