; Repair: expandMath
; The subnormal result is flushed.
; RUN: llc -mcpu=sm_90 -mattr=+ptx78 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_90 -mattr=+ptx78 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f -130 --type=bf16 = 0x0008
define bfloat @f(bfloat %x) {
  %r = call bfloat @llvm.exp2(bfloat %x)
  ret bfloat %r
}
