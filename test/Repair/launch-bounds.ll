; A launch bound whose product overflows, or is zero, says nothing about a thread's place.
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_90 -O2 %s | %ptx -mcpu=sm_90 > %t.ptx
; RUN: %expect %s < %t.ptx && FileCheck %s < %t.ptx
; RUN: %assemble nvptx-ext compile --arch=sm_90 %s > %t.ptx
; RUN: %expect %s < %t.ptx && FileCheck %s < %t.ptx
target triple = "nvptx64-nvidia-cuda"

; LAUNCH: to_zero u32:3 --block=3 = 0 1 2
define ptx_kernel void @to_zero(ptr %out) "nvvm.maxntid"="65536,65536" {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %place = getelementptr i32, ptr %out, i32 %thread
  store i32 %thread, ptr %place
  ret void
}

; LLVM 19 knows only this spelling.
!nvvm.annotations = !{!0, !1}
!0 = !{ptr @to_one, !"maxntidx", i32 641, !"maxntidy", i32 6700417}
!1 = !{ptr @bounded, !"maxntidx", i32 32}

; LAUNCH: to_one u32:3 --block=3 = 0 1 2
define ptx_kernel void @to_one(ptr %out) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %place = getelementptr i32, ptr %out, i32 %thread
  store i32 %thread, ptr %place
  ret void
}

; The launch gives this cluster its size.
; CHECK-LABEL: any_cluster(
; CHECK: %cluster_ctaid.x
; CHECK: st.global
define ptx_kernel void @any_cluster(ptr %out) "nvvm.cluster_dim"="0,0,0" {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctaid.x()
  store i32 %block, ptr %out
  ret void
}

; Other bounds still help the optimizer.
; CHECK-LABEL: bounded(
; CHECK-NOT: %tid.x
; LAUNCH: bounded u32:1 --block=32 = 0
define ptx_kernel void @bounded(ptr %out) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %warp = lshr i32 %thread, 5
  store i32 %warp, ptr %out
  ret void
}
