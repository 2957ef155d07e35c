; Repair: repairVariables
; The sum is printed as 0.
; Upstream: https://github.com/llvm/llvm-project/pull/201220
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: where[16] = {1};
; CHECK: where[2] = {1, table+4};
@table = addrspace(1) global [2 x i32] zeroinitializer
@where = addrspace(1) global { i64, i64 } { i64 1, i64 add (i64 ptrtoint (ptr addrspace(1) @table to i64), i64 4) }
