; Repair: repairSharedTables
; The optimizer makes a table of shared addresses, which ptxas rejects.
; Upstream: https://github.com/llvm/llvm-project/pull/219793
; Upstream: https://github.com/llvm/llvm-project/pull/220088
; RUN: opt -mcpu=sm_80 -O2 %s | llc -mcpu=sm_80 | FileCheck %s --check-prefix=STOCK
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_80 -O2 %s | %ptx -mcpu=sm_80 | %expect %s
target triple = "nvptx64-nvidia-cuda"

@a = internal addrspace(3) global i32 undef
@b = internal addrspace(3) global i32 undef

; STOCK: .global {{.*}} = {a, b, b, a};
; LAUNCH: f u32:1 u32=2 = 42
define ptx_kernel void @f(ptr %out, i32 %stage) {
entry:
  switch i32 %stage, label %join [ i32 0, label %first  i32 1, label %second  i32 2, label %second  i32 3, label %first ]
first:
  br label %join
second:
  br label %join
join:
  %p = phi ptr addrspace(3) [ null, %entry ], [ @a, %first ], [ @b, %second ]
  store volatile i32 42, ptr addrspace(3) %p
  %v = load volatile i32, ptr addrspace(3) @b
  store i32 %v, ptr %out
  ret void
}
