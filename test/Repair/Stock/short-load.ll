; Repair: repairShortLoads
; The backend aborts on the pieces of the load.
; RUN: not --crash llc -mcpu=sm_100a < %s
; RUN: %lower -mcpu=sm_100a %s | %assemble llc -mcpu=sm_100a | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x4444333322221111 --type=f64 = 0x0000333322221111
define i64 @f(i64 %x) {
  %slot = alloca i64
  store i64 %x, ptr %slot
  %parts = load volatile <3 x i16>, ptr %slot, align 8
  %frozen = freeze <3 x i16> %parts
  %all = bitcast <3 x i16> %frozen to i48
  %r = zext i48 %all to i64
  ret i64 %r
}
