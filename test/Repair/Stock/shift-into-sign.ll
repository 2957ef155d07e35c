; Repair: repairShiftsIntoSign
; mul.wide takes the factor 2^31 for a negative one.
; Upstream: https://github.com/llvm/llvm-project/pull/200924
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0xFFFFFFFF --result=f64 = 0xFFFFFFFF80000000
define i64 @f(i32 %x) {
  %shifted = shl nsw i32 %x, 31
  %r = sext i32 %shifted to i64
  ret i64 %r
}
