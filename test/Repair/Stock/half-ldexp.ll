; Repair: expandLdexp
; The exponent is limited too tightly.
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x7BFF 0xFFE0 --type=f16 = 0x0100
define half @f(half %x, i16 %short) {
  %n = sext i16 %short to i32
  %r = call half @llvm.ldexp.f16.i32(half %x, i32 %n)
  ret half %r
}
