; Repair: repairOverflowingHalves
; The optimizer skips the half, which overflows.
; RUN: opt -mcpu=sm_80 -O2 %s | llc -mcpu=sm_80 | %expect --wrong %s
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_80 -O2 %s | %ptx -mcpu=sm_80 | %expect %s
target triple = "nvptx64-nvidia-cuda"

; EXPECT: f 0x00000001 = inf
define float @f(i32 %x) {
  %large = shl i32 %x, 22
  %half = sitofp i32 %large to half
  %r = fpext half %half to float
  ret float %r
}
