; A guard sees all bits of a count, though a shift sees only 32.
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
; RUN: %ptx -mcpu=sm_52 -O0 %s | %expect %s
; RUN: %lower -mcpu=sm_80 %s | %assemble llc -mcpu=sm_80 | %expect %s
; RUN: %assemble nvptx-ext compile --arch=sm_90 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; LAUNCH: left u64:1 u64=3 u64=2 = 12
; LAUNCH: left u64:1 u64=3 u64=64 = 0
; LAUNCH: left u64:1 u64=3 u64=0x100000002 = 0
define ptx_kernel void @left(ptr %out, i64 %x, i64 %n) {
  %fits = icmp ult i64 %n, 64
  %moved = shl i64 %x, %n
  %r = select i1 %fits, i64 %moved, i64 0
  store i64 %r, ptr %out
  ret void
}

; LAUNCH: narrow u32:1 u16:1 u32=48 u64=2 = 12 | 192
; LAUNCH: narrow u32:1 u16:1 u32=48 u64=0x100000002 = 0 | 0
define ptx_kernel void @narrow(ptr %word, ptr %half, i32 %x, i64 %n) {
  %beyond = icmp ugt i64 %n, 31
  %count = trunc i64 %n to i32
  %right = lshr i32 %x, %count
  %a = select i1 %beyond, i32 0, i32 %right
  store i32 %a, ptr %word
  %fits = icmp uge i64 15, %n
  %low = trunc i32 %x to i16
  %short = trunc i64 %n to i16
  %left = shl i16 %low, %short
  %b = select i1 %fits, i16 %left, i16 0
  store i16 %b, ptr %half
  ret void
}

; The backend makes a logical shift of this one, and a select of the mask.
; LAUNCH: masked u64:1 u64=96 u64=2 = 12
; LAUNCH: masked u64:1 u64=96 u64=0x100000002 = 0
define ptx_kernel void @masked(ptr %out, i64 %x, i64 %n) {
  %positive = lshr i64 %x, 1
  %moved = ashr i64 %positive, %n
  %frozen = freeze i64 %moved
  %fits = icmp ult i64 %n, 64
  %mask = sext i1 %fits to i64
  %r = and i64 %frozen, %mask
  store i64 %r, ptr %out
  ret void
}

; LAUNCH: two_guards u64:1 u64=3 u64=0x100000002 = 0
define ptx_kernel void @two_guards(ptr %out, i64 %x, i64 %n) {
  %fits = icmp ult i64 %n, 64
  %wanted = icmp ne i64 %x, 7
  %both = select i1 %wanted, i1 %fits, i1 false
  %moved = shl i64 %x, %n
  %r = select i1 %both, i64 %moved, i64 0
  store i64 %r, ptr %out
  ret void
}

; LAUNCH: vector u64:2=3 u64:2=2,0x100000002 = 12 0 | 2 4294967298
define ptx_kernel void @vector(ptr %numbers, ptr %counts) {
  %x = load <2 x i64>, ptr %numbers
  %n = load <2 x i64>, ptr %counts
  %fits = icmp ult <2 x i64> %n, <i64 64, i64 64>
  %moved = shl <2 x i64> %x, %n
  %r = select <2 x i1> %fits, <2 x i64> %moved, <2 x i64> zeroinitializer
  store <2 x i64> %r, ptr %numbers
  ret void
}

; LAUNCH: unoptimized u64:1 u64=3 u64=0x100000002 = 0
define ptx_kernel void @unoptimized(ptr %out, i64 %x, i64 %n) {
  %slot = alloca i64
  store i64 %n, ptr %slot
  %tested = load i64, ptr %slot
  %fits = icmp ult i64 %tested, 64
  %count = load i64, ptr %slot
  %moved = shl i64 %x, %count
  %r = select i1 %fits, i64 %moved, i64 0
  store i64 %r, ptr %out
  ret void
}
