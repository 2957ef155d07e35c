; Repair: repairBitCasts
; The cast goes through a stack slot of 32 bytes, and reads past it.
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: __local_depot
; CHECK-NOT: __local_depot
; CHECK: ret;
define void @f(i231 %all, ptr %out) {
  %fields = bitcast i231 %all to <7 x i33>
  %wide = zext <7 x i33> %fields to <7 x i64>
  store <7 x i64> %wide, ptr %out
  ret void
}
