; Repair: dropWrongRanges
; The product of the bounds wraps to 1, and the index of a thread becomes 0.
; Upstream: https://github.com/llvm/llvm-project/pull/201245
; RUN: opt -mcpu=sm_80 -O2 %s | llc -mcpu=sm_80 | %expect --wrong %s
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_80 -O2 %s | %ptx -mcpu=sm_80 | %expect %s
target triple = "nvptx64-nvidia-cuda"

; LAUNCH: f u32:2=9 --block=2 = 0 1
define ptx_kernel void @f(ptr %out) "nvvm.maxntid"="641,6700417" {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %place = getelementptr i32, ptr %out, i32 %thread
  store i32 %thread, ptr %place
  ret void
}
