; Repair: repairGuardedShifts
; The guard is dropped, and the shift sees a count of 2.
; Upstream: https://github.com/llvm/llvm-project/pull/201165
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x3 0x100000002 --type=f64 = 0
define i64 @f(i64 %x, i64 %n) {
  %fits = icmp ult i64 %n, 64
  %moved = shl i64 %x, %n
  %r = select i1 %fits, i64 %moved, i64 0
  ret i64 %r
}
