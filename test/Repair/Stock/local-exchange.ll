; Repair: repairPrivateAtomics
; PTX has no atomics on local memory.
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: atom{{.*}}.local.cas
; EXPECT: f 0x00000007 = 0x00000007
define i32 @f(i32 %x) {
  %slot = alloca i32
  store i32 0, ptr %slot
  %old = cmpxchg ptr %slot, i32 0, i32 %x monotonic monotonic
  %r = load i32, ptr %slot
  ret i32 %r
}
