; Repair: repairIntegers
; Without optimization, the size counts as variable, which this PTX cannot have.
; RUN: not llc -mcpu=sm_50 -O0 < %s 2>&1 | grep 'dynamic alloca'
; RUN: %ptx -mcpu=sm_50 -O0 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x00000007 = 0x00000007
define i32 @f(i32 %x) {
  %size = add i32 2, 2
  %slot = alloca i8, i32 %size, align 4
  store volatile i32 %x, ptr %slot
  %r = load volatile i32, ptr %slot
  ret i32 %r
}
