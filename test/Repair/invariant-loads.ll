; A volatile or atomic load stays one, even of memory that the kernel does not write.
; REQUIRES: sm_100
; DEFINE: %{check} = FileCheck %s --implicit-check-not=ld.global.nc
; RUN: %ptx -mcpu=sm_80 %s > %t.ptx && %{check} < %t.ptx && %expect %s < %t.ptx
; RUN: %lower -mcpu=sm_80 %s | %assemble llc -mcpu=sm_80 | %{check}
; RUN: %assemble nvptx-ext compile --arch=sm_90 %s | %{check}
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: acquire(
; CHECK: ld.acquire.sys.global
; LAUNCH: acquire u32:1=6 u32:1 = 6 | 6
define ptx_kernel void @acquire(ptr noalias readonly %flag, ptr %out) {
  %v = load atomic i32, ptr %flag acquire, align 4
  store i32 %v, ptr %out
  ret void
}

; The other parameter keeps its cached loads.
; CHECK-LABEL: volatile(
; CHECK-DAG: ld.volatile.global
; CHECK-DAG: ld.global.nc
; LAUNCH: volatile u32:2=1,2 u32:1=5 u32:1 = 1 2 | 5 | 7
define ptx_kernel void @volatile(ptr noalias readonly %flags, ptr noalias readonly %data, ptr %out) {
  %slot = alloca ptr
  store ptr %flags, ptr %slot
  %start = load ptr, ptr %slot
  %second = getelementptr i32, ptr %start, i32 1
  %a = load volatile i32, ptr %second
  %b = load i32, ptr %data
  %sum = add i32 %a, %b
  store i32 %sum, ptr %out
  ret void
}

@setting = addrspace(1) externally_initialized constant i32 3

; CHECK-LABEL: constant(
; CHECK: ld.relaxed.sys.global
; CHECK: ld.volatile.global
; LAUNCH: constant u32:1=4 = 7
define ptx_kernel void @constant(ptr addrspace(1) %word) {
  %a = load atomic i32, ptr addrspace(1) @setting monotonic, align 4
  %b = load volatile i32, ptr addrspace(1) %word, !invariant.load !{}
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %word
  ret void
}

; CHECK-LABEL: copy(
; CHECK: ld.volatile.global
; LAUNCH: copy u8:2=1,2 u8:2 u64=2 = 1 2 | 1 2
define ptx_kernel void @copy(ptr noalias readonly %in, ptr noalias %out, i64 %size) {
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %in, i64 %size, i1 true)
  ret void
}
