; Repair: repairPartialLoads
; The optimizer loads the element as if each had four bytes.
; RUN: opt -mcpu=sm_80 -O2 %s | llc -mcpu=sm_80 | %expect --wrong %s
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_80 -O2 %s | %ptx -mcpu=sm_80 | %expect %s
target triple = "nvptx64-nvidia-cuda"

; LAUNCH: f u8:16=0,1 u32:1 u32=2 = 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 | 526086
define ptx_kernel void @f(ptr %in, ptr %out, i32 noundef %any) {
  %all = load <4 x i24>, ptr %in
  %index = and i32 %any, 3
  %third = extractelement <4 x i24> %all, i32 %index
  %r = zext i24 %third to i32
  store i32 %r, ptr %out
  ret void
}
