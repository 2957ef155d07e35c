; The optimizer brings a vector and an odd field together by resolving an indirect call.
; REQUIRES: newest-llvm
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_80 -O2 %s | %ptx -mcpu=sm_80 | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: by_table 0x0000B400 = 0x0000002D
@decoders = internal constant [1 x ptr] [ptr @cut_eighth]
define i32 @by_table(i32 %x) {
  %words = insertelement <3 x i32> <i32 -1, i32 0, i32 -1>, i32 %x, i32 1
  %all = bitcast <3 x i32> %words to i96
  %decode = load ptr, ptr @decoders
  %r = call i32 %decode(i96 %all)
  ret i32 %r
}
define internal i32 @cut_eighth(i96 %all) {
  %low = lshr i96 %all, 42
  %code = trunc i96 %low to i6
  %r = zext i6 %code to i32
  ret i32 %r
}
