; Repair: repairVariables
; The half is printed as a double.
; Upstream: https://github.com/llvm/llvm-project/pull/222240
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: .b16 gain = 0d4008000000000000;
; CHECK: gain[2] = {0, 66};
@gain = addrspace(1) global half 0xH4200
