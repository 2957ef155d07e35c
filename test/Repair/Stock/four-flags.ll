; Repair: repairOddAccesses
; The store keeps only the first of four bytes that are cut to bits.
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; LAUNCH: f x8:4=1 x8:1 = 01 01 01 01 | 0F
define ptx_kernel void @f(ptr %in, ptr %out) {
  %bytes = load <4 x i8>, ptr %in
  %flags = trunc <4 x i8> %bytes to <4 x i1>
  store <4 x i1> %flags, ptr %out
  ret void
}
