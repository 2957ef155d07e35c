; Repair: repairVariables
; The declaration has the size of one element.
; Upstream: https://github.com/llvm/llvm-project/pull/222240
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: pair[16];
; CHECK: pair[32];
@pair = external addrspace(1) global <2 x i128>
