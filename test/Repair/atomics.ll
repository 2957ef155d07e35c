; atomicrmw and cmpxchg keep their ordering and their scope.
; RUN: %ptx -mcpu=sm_80 %s > %t.ptx && FileCheck %s < %t.ptx
; RUN: %lower -mcpu=sm_80 %s | %assemble llc -mcpu=sm_80 | FileCheck %s
; RUN: %ptx -mcpu=sm_60 %s | FileCheck %s --check-prefix=OLD
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: unlock(
; CHECK: {{st\.[bu]32}}
; CHECK: fence.sc.sys;
; CHECK: atom.acquire.sys.exch.b32
; OLD-LABEL: unlock(
; OLD: membar.sys;
; OLD: atom.sys.exch.b32
; OLD: membar.sys;
define i32 @unlock(ptr %data, ptr %lock) {
  store i32 1, ptr %data
  %r = atomicrmw xchg ptr %lock, i32 0 seq_cst
  ret i32 %r
}

; CHECK-LABEL: scopes(
; CHECK-NOT: fence
; CHECK: atom.release.cta.shared.add.u32
; CHECK: atom.acquire.gpu.global.max.s64
; CHECK: atom.acq_rel.sys.add.f32
; CHECK: atom.relaxed.sys.or.b32
; CHECK: atom.and.b32
; CHECK-NOT: fence
; CHECK: ret;
define void @scopes(ptr addrspace(3) %shared, ptr addrspace(1) %global, ptr %any) {
  %a = atomicrmw add ptr addrspace(3) %shared, i32 1 syncscope("block") release
  %b = atomicrmw max ptr addrspace(1) %global, i64 1 syncscope("device") acquire
  %c = atomicrmw fadd ptr %any, float 1.0 acq_rel
  %d = atomicrmw or ptr %any, i32 1 monotonic
  %e = atomicrmw and ptr %any, i32 1 syncscope("device") monotonic
  ret void
}

; CHECK-LABEL: add_zero(
; CHECK: atom.relaxed.sys.add.f32 {{.*}}, 0f00000000;
define float @add_zero(ptr %sum) {
  %r = atomicrmw fadd ptr %sum, float 0.0 monotonic
  ret float %r
}

; Before sm_70, each ordering needs its own fences around atom.cas.
; OLD-LABEL: take(
; OLD-NOT: membar
; OLD: atom{{.*}}.cas.b32
; OLD: membar.gl;
define i32 @take(ptr %lock) {
  %both = cmpxchg ptr %lock, i32 0, i32 1 syncscope("device") monotonic acquire
  %r = extractvalue { i32, i1 } %both, 0
  ret i32 %r
}

; OLD-LABEL: release_by_loop(
; OLD: membar.cta;
; OLD: atom{{.*}}.cas.b32
; OLD-NOT: membar
define void @release_by_loop(ptr %byte) {
  %old = atomicrmw add ptr %byte, i8 1 syncscope("block") release
  ret void
}

; OLD-LABEL: sequential_loop(
; OLD: membar.sys;
; OLD-NOT: membar
; OLD: atom{{.*}}.cas.b64
; OLD: membar.sys;
; OLD-NOT: membar
; OLD: ret;
define void @sequential_loop(ptr %greatest, double %x) {
  %old = atomicrmw fmax ptr %greatest, double %x seq_cst
  ret void
}

; CHECK-LABEL: count(
; CHECK-NOT: cas
; CHECK: atom{{.*}}.add.noftz.f16x2
; CHECK-NOT: cas
; RUN: ptx-launch %t.ptx count f16:2=0 s32:1=0 x8:4=0x0F --grid=2 --block=40 | FileCheck %s --check-prefix=COUNT
; COUNT: 80 40{{$}}
; COUNT-NEXT: -240{{$}}
; COUNT-NEXT: 0F 8F 03 0F{{$}}
define ptx_kernel void @count(ptr %halves, ptr %word, ptr %bytes) {
  %a = atomicrmw fadd ptr %halves, <2 x half> <half 1.0, half 0.5> monotonic, align 4
  %b = atomicrmw sub ptr %word, i32 3 seq_cst
  %second = getelementptr i8, ptr %bytes, i32 1
  %c = atomicrmw or ptr %second, i8 128 release
  %third = getelementptr i8, ptr %bytes, i32 2
  %d = atomicrmw and ptr %third, i8 3 acquire
  ret void
}

; Local memory has no atomics, and needs none.
; RUN: %expect %s < %t.ptx
; EXPECT: local 0x00000007 = 0x0000000E
define i32 @local(i32 %x) {
  %slot = alloca i32
  store i32 0, ptr %slot
  %a = cmpxchg ptr %slot, i32 0, i32 %x monotonic monotonic
  %b = atomicrmw add ptr %slot, i32 %x seq_cst
  %r = load i32, ptr %slot
  ret i32 %r
}
