; Repair: expandFromInteger
; The integer is rounded to a float first.
; Upstream: https://github.com/llvm/llvm-project/pull/188118
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x01010001 --result=bf16 = 0x4B81
define bfloat @f(i32 %x) {
  %r = sitofp i32 %x to bfloat
  ret bfloat %r
}
