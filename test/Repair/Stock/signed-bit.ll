; Repair: expandFromInteger
; A true bit is -1, and becomes 1.
; RUN: llc -mcpu=sm_90 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_90 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x00000001 --result=bf16 = 0xBF80
define bfloat @f(i32 %x) {
  %bit = trunc i32 %x to i1
  %r = sitofp i1 %bit to bfloat
  ret bfloat %r
}
