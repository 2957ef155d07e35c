; A constant table may hold addresses of shared memory.
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
; RUN: %ptx -mcpu=sm_52 -mattr=+ptx60 -O0 %s | %expect %s
; RUN: %lower -mcpu=sm_80 %s | %assemble llc -mcpu=sm_80 | %expect %s
; RUN: %assemble nvptx-ext compile --arch=sm_90 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

@a = internal addrspace(3) global [2 x i32] undef
@b = internal addrspace(3) global [2 x i32] undef
@c = internal addrspace(3) global [2 x i32] undef

define internal void @fill() {
  store volatile [2 x i32] [i32 10, i32 11], ptr addrspace(3) @a
  store volatile [2 x i32] [i32 20, i32 21], ptr addrspace(3) @b
  store volatile [2 x i32] [i32 30, i32 31], ptr addrspace(3) @c
  ret void
}

; The optimizer makes a table of this switch. It needs no stack.
; RUN: nvptx-ext compile --arch=sm_80 %s | FileCheck %s
; CHECK-LABEL: by_switch(
; CHECK-NOT: .local
; CHECK: ret;
; LAUNCH: by_switch u32:1 u32=0 = 30
; LAUNCH: by_switch u32:1 u32=1 = 21
; LAUNCH: by_switch u32:1 u32=2 = 20
; LAUNCH: by_switch u32:1 u32=3 = 31
; LAUNCH: by_switch u32:1 u32=9 = 10
define ptx_kernel void @by_switch(ptr %out, i32 %stage) {
entry:
  call void @fill()
  switch i32 %stage, label %join [ i32 0, label %zero  i32 1, label %one  i32 2, label %two  i32 3, label %three ]
zero:
  br label %join
one:
  br label %join
two:
  br label %join
three:
  br label %join
join:
  %p = phi ptr addrspace(3) [ @a, %entry ], [ @c, %zero ], [ getelementptr (i8, ptr addrspace(3) @b, i64 4), %one ],
                            [ @b, %two ], [ getelementptr (i8, ptr addrspace(3) @c, i64 4), %three ]
  %v = load volatile i32, ptr addrspace(3) %p
  store i32 %v, ptr %out
  ret void
}

; Clang writes this for int *buffers[] = {a, b, c}.
@buffers = private unnamed_addr constant [3 x ptr] [
  ptr addrspacecast (ptr addrspace(3) @a to ptr),
  ptr addrspacecast (ptr addrspace(3) @b to ptr),
  ptr addrspacecast (ptr addrspace(3) @c to ptr)], align 8

; LAUNCH: by_copy u32:1 u32=2 = 30
define ptx_kernel void @by_copy(ptr %out, i32 %stage) {
  %local = alloca [3 x ptr]
  call void @fill()
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %local, ptr align 8 @buffers, i64 24, i1 false)
  %entry = getelementptr ptr, ptr %local, i32 %stage
  %p = load ptr, ptr %entry
  %v = load volatile i32, ptr %p
  store i32 %v, ptr %out
  ret void
}

; LAUNCH: by_callee u32:1 = 20
define ptx_kernel void @by_callee(ptr %out) {
  call void @fill()
  %v = call i32 @read_first(ptr getelementptr (ptr, ptr @buffers, i64 1))
  store i32 %v, ptr %out
  ret void
}
define i32 @read_first(ptr nocapture %entry) noinline {
  %p = load ptr, ptr %entry
  %v = load volatile i32, ptr %p
  ret i32 %v
}

@slices = internal addrspace(4) constant [2 x { ptr addrspace(3), i32 }] [
  { ptr addrspace(3), i32 } { ptr addrspace(3) @b, i32 0 },
  { ptr addrspace(3), i32 } { ptr addrspace(3) @c, i32 1 }]

; LAUNCH: with_numbers u32:1 u32=0 = 20
; LAUNCH: with_numbers u32:1 u32=1 = 31
define ptx_kernel void @with_numbers(ptr %out, i32 %stage) {
  call void @fill()
  %slice = getelementptr { ptr addrspace(3), i32 }, ptr addrspace(4) @slices, i32 %stage
  %start = load ptr addrspace(3), ptr addrspace(4) %slice
  %field = getelementptr i8, ptr addrspace(4) %slice, i32 8
  %index = load i32, ptr addrspace(4) %field
  %p = getelementptr i32, ptr addrspace(3) %start, i32 %index
  %v = load volatile i32, ptr addrspace(3) %p
  store i32 %v, ptr %out
  ret void
}

; This has too many entries to choose among.
@long = private constant { [20 x ptr addrspace(3)], ptr addrspace(3) } {
  [20 x ptr addrspace(3)] zeroinitializer, ptr addrspace(3) @b }

; LAUNCH: long_table u32:1 u32=20 = 20
define ptx_kernel void @long_table(ptr %out, i32 %stage) {
  call void @fill()
  %entry = getelementptr ptr addrspace(3), ptr @long, i32 %stage
  %p = load ptr addrspace(3), ptr %entry
  %v = load volatile i32, ptr addrspace(3) %p
  store i32 %v, ptr %out
  ret void
}
