; Repair: expandProductByElements
; The backend aborts on the vector.
; RUN: not --crash llc -mcpu=sm_80 < %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x0180FE80 0x02000080 = 0x0300FF40
define <2 x i16> @f(<2 x i16> %x, <2 x i16> %y) {
  %r = call <2 x i16> @llvm.smul.fix(<2 x i16> %x, <2 x i16> %y, i32 8)
  ret <2 x i16> %r
}
