; Repair: expandFixedPointQuotient
; The backend aborts on the signed division.
; RUN: not --crash llc -mcpu=sm_80 < %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x00030000 0x00020000 = 0x00018000
define i32 @f(i32 %x, i32 %y) {
  %r = call i32 @llvm.sdiv.fix(i32 %x, i32 %y, i32 16)
  ret i32 %r
}
