; Repair: PreprocessISelDAG
; The backend cannot select a vector whose upper half is poison.
; RUN: not --crash llc -mcpu=sm_100a < %s
; RUN: %ptx -mcpu=sm_100a %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x12345678 --result=f32 = 0x12345679
define <2 x i32> @f(i32 %x) {
  %next = add i32 %x, 1
  %pair = bitcast i32 %next to <2 x half>
  %four = shufflevector <2 x half> %pair, <2 x half> poison, <4 x i32> <i32 0, i32 1, i32 poison, i32 poison>
  %all = bitcast <4 x half> %four to <2 x i32>
  ret <2 x i32> %all
}
