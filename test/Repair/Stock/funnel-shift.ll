; Repair: expandFunnelShift
; The backend wants a routine for the remainder of the count.
; RUN: not --crash llc -mcpu=sm_80 < %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x00000049 = 0x00000003
define i32 @f(i32 %n) {
  %count = zext i32 %n to i72
  %wide = call i72 @llvm.fshl.i72(i72 1, i72 -1, i72 %count)
  %r = trunc i72 %wide to i32
  ret i32 %r
}
