; Repair: repairSignatures
; The parameter has no bytes, which ptxas rejects.
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: f_param_0[0]
; CHECK: .b64 f_param_0
define void @f(ptr byval({}) %nothing) {
  ret void
}
