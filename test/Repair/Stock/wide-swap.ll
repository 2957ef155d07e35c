; Repair: repairAtomics
; The backend aborts on seq_cst for 16 bytes.
; RUN: not --crash llc -mcpu=sm_90 -mattr=+ptx84 < %s
; RUN: %ptx -mcpu=sm_90 -mattr=+ptx84 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: fence.sc.sys
; CHECK: atom.acquire.sys.exch.b128
define i128 @f(ptr %p, i128 %x) {
  %r = atomicrmw xchg ptr %p, i128 %x seq_cst
  ret i128 %r
}
