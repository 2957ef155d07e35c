; Near neighbours of the faults, which stock LLVM gets right.
; REQUIRES: newest-llvm
; RUN: split-file %s %t
; DEFINE: %{for} = -mtriple=nvptx64-nvidia-cuda -mcpu=sm_60

; These keep their bytes, on both routes and through the optimizer.
; RUN: llc %{for} %t/same.ll -o %t/stock.ptx
; RUN: %ptx %{for} %t/same.ll | diff - %t/stock.ptx
; RUN: %lower %{for} %t/same.ll | llc %{for} | diff - %t/stock.ptx
; RUN: opt %{for} -O2 %t/same.ll | llc %{for} -o %t/stock.ptx
; RUN: opt %{for} -load-pass-plugin=%plugin -O2 %t/same.ll | %ptx %{for} | diff - %t/stock.ptx

; These get inline asm, but as many instructions.
; DEFINE: %{count} = grep -cP '^\t[a-z@]'
; RUN: llc %{for} %t/as-long.ll -o - | %{count} > %t/stock.count
; RUN: %ptx %{for} %t/as-long.ll | %{count} | diff - %t/stock.count
; RUN: %lower %{for} %t/as-long.ll | llc %{for} | %{count} | diff - %t/stock.count

;--- same.ll
@table = addrspace(1) global [4 x i32] zeroinitializer
@second = addrspace(1) global i64 add (i64 ptrtoint (ptr addrspace(1) @table to i64), i64 4)
@pointers = addrspace(1) global [2 x ptr] [
  ptr addrspacecast (ptr addrspace(1) @table to ptr),
  ptr addrspacecast (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 8) to ptr)]

define i64 @short_count(i64 %x, i32 %short) {
  %n = zext i32 %short to i64
  %fits = icmp ult i64 %n, 64
  %moved = shl i64 %x, %n
  %r = select i1 %fits, i64 %moved, i64 0
  ret i64 %r
}

define i64 @no_zero(i64 %x, i64 %n) {
  %fits = icmp ult i64 %n, 64
  %moved = shl i64 %x, %n
  %r = select i1 %fits, i64 %moved, i64 %x
  ret i64 %r
}

define i64 @other_guard(i64 %x, i64 %n, i64 %lane) {
  %is_first = icmp ult i64 %lane, 32
  %moved = shl i64 %x, %n
  %r = select i1 %is_first, i64 %moved, i64 0
  ret i64 %r
}

define void @moves(ptr addrspace(1) %to, ptr addrspace(3) %tile, ptr addrspace(1) %from, i64 %n) {
  call void @llvm.memmove.p1.p3.i64(ptr addrspace(1) align 16 %to, ptr addrspace(3) align 16 %tile, i64 64, i1 false)
  call void @llvm.memmove.p1.p1.i64(ptr addrspace(1) %to, ptr addrspace(1) %from, i64 %n, i1 false)
  ret void
}

; The atomic does not touch the byval parameter, nor the volatile load the read-only one.
define ptx_kernel void @parameters(ptr byval([2 x i32]) align 4 %pair, ptr noalias readonly %in, ptr %out) "nvvm.maxntid"="256" {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %place = getelementptr i32, ptr %pair, i32 %thread
  %a = load i32, ptr %place
  %b = load i32, ptr %in
  %c = load volatile i32, ptr %out
  %old = cmpxchg ptr %out, i32 %a, i32 %b monotonic monotonic
  ret void
}

define void @exchange_byte(ptr %p) {
  %old = cmpxchg ptr %p, i8 0, i8 1 acq_rel acquire
  ret void
}

define i32 @slot_or_null(i1 %has_slot) {
  %slot = alloca i32
  %p = select i1 %has_slot, ptr %slot, ptr null
  %r = load volatile i32, ptr %p
  ret i32 %r
}

; A pixel of three bytes has nothing to do with a point of three floats.
define void @pixel_and_point(ptr %pixel, ptr %point, <3 x float> %position) {
  %color = load i24, ptr %pixel
  %weight = uitofp i24 %color to float
  %weighted = insertelement <3 x float> %position, float %weight, i32 2
  store <3 x float> %weighted, ptr %point
  ret void
}

define void @flags(ptr %in, ptr %out) {
  %flags = load <4 x i1>, ptr %in
  %shorts = zext <4 x i1> %flags to <4 x i16>
  store <4 x i16> %shorts, ptr %out
  ret void
}

;--- as-long.ll
@counters = addrspace(1) global [4 x i32] zeroinitializer

define i32 @within_block(ptr %words, ptr %sum, ptr %short, i16 %bits) {
  %fourth = getelementptr i32, ptr %words, i32 3
  %a = atomicrmw add ptr %fourth, i32 1 syncscope("block") monotonic
  %b = atomicrmw umax ptr addrspace(1) @counters, i32 %a syncscope("block") monotonic
  %c = atomicrmw fadd ptr %sum, float 1.0 syncscope("block") monotonic
  %d = atomicrmw xor ptr %short, i16 %bits syncscope("block") monotonic
  %e = atomicrmw or ptr %words, i16 %bits syncscope("block") monotonic, align 4
  ret i32 %b
}

define i64 @signed_shift(i64 %x, i64 %n) {
  %fits = icmp ult i64 %n, 64
  %moved = ashr i64 %x, %n
  %r = select i1 %fits, i64 %moved, i64 0
  ret i64 %r
}
