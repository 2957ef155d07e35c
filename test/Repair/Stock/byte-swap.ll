; Repair: repairIntegers
; The backend aborts on a bswap of two words in one register.
; RUN: not --crash llc -mcpu=sm_100a < %s
; RUN: %ptx -mcpu=sm_100a %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x0102030405060708 --type=f64 = 0x0403020108070605
define <2 x i32> @f(<2 x i32> %x) {
  %r = call <2 x i32> @llvm.bswap.v2i32(<2 x i32> %x)
  ret <2 x i32> %r
}
