; Repair: expandRounded
; The GPU lacks the instruction, and the result is rounded to a float first.
; RUN: llc -mcpu=sm_75 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_75 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x3F88 0x3F88 0x0D80 --type=bf16 = 0x3F91
define bfloat @f(bfloat %x, bfloat %y, bfloat %z) {
  %r = call bfloat @llvm.fma(bfloat %x, bfloat %y, bfloat %z)
  ret bfloat %r
}
