; Repair: repairIntegers
; The elements are stored with one stride, and loaded with another.
; RUN: llc -mcpu=sm_80 < %s | not ptx-launch - f u32:9=1,2 u32=2 2>&1 | grep 'reads 4 bytes at __local_depot'
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; LAUNCH: f u32:9=1,2 u32=2 = 4 5 6 4 5 6 7 8 9
define ptx_kernel void @f(ptr %words, i32 %index) {
  %all = load <3 x i96>, ptr %words, align 4
  %changed = insertelement <3 x i96> %all, i96 0, i32 %index
  %other = lshr i32 %index, 1
  %chosen = extractelement <3 x i96> %changed, i32 %other
  store i96 %chosen, ptr %words, align 4
  ret void
}
