; Repair: hideVectorsFromOddFields
; The optimizer reads a field that starts at bit 10 of a word from bit 12.
; RUN: opt -mcpu=sm_80 -O2 %s | llc -mcpu=sm_80 | %expect --wrong %s
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_80 -O2 %s | %ptx -mcpu=sm_80 | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x0000B400 = 0x0000002D
define i32 @f(i32 %x) {
  %words = insertelement <3 x i32> <i32 -1, i32 0, i32 -1>, i32 %x, i32 1
  %all = bitcast <3 x i32> %words to i96
  %low = lshr i96 %all, 42
  %code = trunc i96 %low to i6
  %r = zext i6 %code to i32
  ret i32 %r
}
