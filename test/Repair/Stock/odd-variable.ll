; Repair: repairVariables
; The variable gets a type that PTX lacks.
; Upstream: https://github.com/llvm/llvm-project/pull/197135
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: .u24 odd
; CHECK: odd[4] = {1, 2, 3};
@odd = addrspace(1) global i24 197121
