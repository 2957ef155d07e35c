; A memmove moves, whatever its address spaces.
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
; RUN: %ptx -mcpu=sm_52 -O0 %s | %expect %s
; RUN: %lower -mcpu=sm_80 %s | %assemble llc -mcpu=sm_80 | %expect %s
; RUN: %assemble nvptx-ext compile --arch=sm_90 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [160 x i8] undef
@digits = addrspace(4) constant [4 x i8] c"\01\02\03\04"

; LAUNCH: through_shared u8:4=1,2 u8:4=0 u64=3 = 1 2 3 4 | 1 2 3 0
define ptx_kernel void @through_shared(ptr addrspace(1) %in, ptr addrspace(1) %out, i64 %n) {
  call void @llvm.memmove.p3.p1.i64(ptr addrspace(3) @tile, ptr addrspace(1) %in, i64 %n, i1 false)
  call void @llvm.memmove.p1.p3.i64(ptr addrspace(1) %out, ptr addrspace(3) @tile, i64 %n, i1 true)
  ret void
}

; LAUNCH: from_constant u8:4=0 u32=3 = 1 2 3 0
define ptx_kernel void @from_constant(ptr %out, i32 %n) {
  call void @llvm.memmove.p0.p4.i32(ptr %out, ptr addrspace(4) @digits, i32 %n, i1 false)
  ret void
}

; A generic address may overlap a specific one, on either side.
; LAUNCH: overlapping u8:5=1,2 u8:5=1,2 u64=4 = 1 1 2 3 4 | 2 3 4 5 5
define ptx_kernel void @overlapping(ptr addrspace(1) %up, ptr addrspace(1) %down, i64 %n) {
  %up.any = addrspacecast ptr addrspace(1) %up to ptr
  %up.second = getelementptr i8, ptr %up.any, i64 1
  call void @llvm.memmove.p0.p1.i64(ptr %up.second, ptr addrspace(1) %up, i64 %n, i1 false)
  %down.any = addrspacecast ptr addrspace(1) %down to ptr
  %down.second = getelementptr i8, ptr %down.any, i64 1
  call void @llvm.memmove.p1.p0.i64(ptr addrspace(1) %down, ptr %down.second, i64 %n, i1 false)
  ret void
}

; A constant size needs a loop from 128 bytes on.
; LAUNCH: long u8:1 = 7
define ptx_kernel void @long(ptr %out) {
  %slot = alloca [160 x i8]
  call void @llvm.memset.p0.i64(ptr %slot, i8 7, i64 160, i1 true)
  call void @llvm.memmove.p3.p0.i64(ptr addrspace(3) @tile, ptr %slot, i64 160, i1 false)
  %last = load volatile i8, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @tile, i64 159)
  store i8 %last, ptr %out
  ret void
}

; repairLargeCopies makes a memmove of this.
; LAUNCH: as_value u32:1 = 7
@words = addrspace(1) global [200 x i32] zeroinitializer
@staged = internal addrspace(3) global [200 x i32] undef
define ptx_kernel void @as_value(ptr %out) {
  store volatile i32 7, ptr addrspace(1) @words
  call void @copy(ptr addrspace(3) @staged, ptr addrspace(1) @words)
  %first = load i32, ptr addrspace(3) @staged
  store i32 %first, ptr %out
  ret void
}
define void @copy(ptr addrspace(3) %to, ptr addrspace(1) %from) noinline {
  %all = load [200 x i32], ptr addrspace(1) %from
  store [200 x i32] %all, ptr addrspace(3) %to
  ret void
}
