; Repair: fenceExchanges
; Below sm_70, nothing stands for the ordering.
; Upstream: https://github.com/llvm/llvm-project/pull/222449
; RUN: llc -mcpu=sm_60 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_60 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK-NOT: membar
; STOCK: atom.sys.cas.b32
; STOCK-NOT: membar
; CHECK: membar.sys
; CHECK: atom.sys.cas.b32
; CHECK: membar.sys
define void @f(ptr %lock) {
  %old = cmpxchg ptr %lock, i32 0, i32 1 acq_rel acquire
  ret void
}
