; Repair: expandToInteger
; The bit is the opposite.
; Upstream: https://github.com/llvm/llvm-project/pull/200718
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 1 = 0x00000001
define i32 @f(float %x) {
  %bit = fptoui float %x to i1
  %r = zext i1 %bit to i32
  ret i32 %r
}
