; Repair: repairOddAccesses
; Each element of twelve bits is loaded from a byte boundary.
; RUN: llc -mcpu=sm_80 < %s | %expect --wrong %s
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; LAUNCH: f x8:16=0x21 x16:6 = 21 21 21 21 21 21 21 21 21 21 21 21 21 21 21 21 | 0121 0212 0121 0212 0121 0212
define ptx_kernel void @f(ptr %in, ptr %out) {
  %all = load <6 x i12>, ptr %in
  %wide = zext <6 x i12> %all to <6 x i16>
  store <6 x i16> %wide, ptr %out
  ret void
}
