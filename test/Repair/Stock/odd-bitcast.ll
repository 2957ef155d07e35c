; Repair: repairBitCasts
; The optimizer folds the cast to other bits.
; RUN: opt -mcpu=sm_80 -O2 %s | llc -mcpu=sm_80 | %expect --wrong %s
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_80 -O2 %s | %ptx -mcpu=sm_80 | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f = 0x23456789
define i32 @f() {
  %halves = bitcast <4 x i12> <i12 1929, i12 1110, i12 291, i12 0> to <3 x i16>
  %low = shufflevector <3 x i16> %halves, <3 x i16> poison, <2 x i32> <i32 0, i32 1>
  %r = bitcast <2 x i16> %low to i32
  ret i32 %r
}
