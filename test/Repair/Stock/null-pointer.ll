; Repair: repairNullPointers
; InferAddressSpaces crashes, here only after SROA.
; Upstream: https://github.com/llvm/llvm-project/issues/171890
; Upstream: https://github.com/llvm/llvm-project/pull/205749
; RUN: not --crash llc -mcpu=sm_80 < %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; LAUNCH: f u32:1=0 u64=0 = 7
define ptx_kernel void @f(ptr %out, i64 %offset) {
  %slot = alloca ptr
  store ptr null, ptr %slot
  %null = load ptr, ptr %slot
  %nowhere = getelementptr i8, ptr %null, i64 %offset
  %has_place = icmp eq i64 %offset, 0
  %place = select i1 %has_place, ptr %out, ptr %nowhere
  store i32 7, ptr %place
  ret void
}
