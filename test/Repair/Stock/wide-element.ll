; Repair: repairIntegers
; The elements are stored with one stride, and loaded with another.
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x00000001 0x00000007 = 0x00000007
define i32 @f(i32 %index, i32 %x) {
  %wide = zext i32 %x to i72
  %all = insertelement <2 x i72> splat (i72 -1), i72 %wide, i32 1
  %chosen = extractelement <2 x i72> %all, i32 %index
  %r = trunc i72 %chosen to i32
  ret i32 %r
}
