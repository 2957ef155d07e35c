; Each kind of error about LLVM's own intrinsics, all in one run.
; REQUIRES: newest-llvm
; RUN: rm -f %t.ptx
; RUN: not %llc -mcpu=sm_75 -mattr=+ptx65 %s -o %t.ptx 2>&1 | FileCheck %s --check-prefixes=CHECK,OLD --implicit-check-not=error:
; RUN: not %llc -mcpu=sm_75 -mattr=+ptx65 -O0 %s -o %t.ptx 2>&1 | FileCheck %s --check-prefixes=CHECK,OLD --implicit-check-not=error:
; RUN: not ls %t.ptx
; RUN: not %llc -mcpu=sm_90 %s -o %t.ptx 2>&1 | FileCheck %s --check-prefix=SM90
; RUN: not %llc -mcpu=sm_100f %s -o %t.ptx 2>&1 | FileCheck %s --check-prefix=SM100F
; RUN: not %llc -mcpu=sm_120a %s -o %t.ptx 2>&1 | FileCheck %s --check-prefix=SM120A
; RUN: not %llc -mcpu=sm_101a -mattr=+ptx90 %s -o %t.ptx 2>&1 | FileCheck %s --check-prefix=RENAMED
; RUN: not %llc -mcpu=SM_90 %s -o %t.ptx 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; RUN: not %llc %s -o %t.ptx 2>&1 | FileCheck %s --check-prefix=DEFAULT

target triple = "nvptx64-nvidia-cuda"

define i32 @targets(i32 %x, ptr addrspace(6) %t) !dbg !3 {
; OLD: error: scan.cu:7:3: in function targets: llvm.nvvm.redux.sync.add needs sm_80 and PTX 7.0, but the target is sm_75 with PTX 6.5; use -mcpu=sm_80 -mattr=+ptx70 or -nvptx-ext-emulate{{$}}
; UNKNOWN: llvm.nvvm.redux.sync.add needs a target that LLVM knows, but the target is 'SM_90'; use -mcpu=sm_90
; DEFAULT: llvm.nvvm.redux.sync.add needs sm_80 and PTX 7.0, but the target is sm_30 with PTX 3.2; use -mcpu=sm_80{{$}}
  %a = call i32 @llvm.nvvm.redux.sync.add(i32 %x, i32 -1), !dbg !4
; OLD: error: {{.*}} llvm.nvvm.bmsk.clamp needs sm_70 and PTX 7.6, but the target is sm_75 with PTX 6.5; use -mattr=+ptx76{{$}}
  %b = call i32 @llvm.nvvm.bmsk.clamp(i32 %a, i32 3)
; OLD: error: {{.*}} llvm.nvvm.shfl.down.i32 was removed after PTX 6.3 for sm_70 and later, but the target is sm_75 with PTX 6.5; use llvm.nvvm.shfl.sync.* or -mattr=+ptx63{{$}}
; SM90: llvm.nvvm.shfl.down.i32 was removed {{.*}}; use llvm.nvvm.shfl.sync.*{{$}}
  %c = call i32 @llvm.nvvm.shfl.down.i32(i32 %b, i32 1, i32 31)
; OLD: error: {{.*}} llvm.nvvm.wgmma.fence.sync.aligned needs sm_90a and PTX 8.0, but
; SM90: llvm.nvvm.wgmma.fence.sync.aligned needs an 'a' target, but the target is sm_90; use -mcpu=sm_90a{{$}}
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
; Stock LLVM aborts on this one before it selects.
; OLD: error: {{.*}} llvm.nvvm.tcgen05.ld.32x32b.x2 needs sm_100a and PTX 8.6, but
; RENAMED: llvm.nvvm.tcgen05.ld.32x32b.x2 needs the chip's name in PTX 9.0, but the target is sm_101a; use -mcpu=sm_110a
; SM120A: llvm.nvvm.tcgen05.ld.32x32b.x2 needs sm_100a and PTX 8.6, or else sm_100f or sm_101f, but the target is sm_120a with PTX 8.7; use -mcpu=sm_100a{{$}}
  %d = call <2 x i32> @llvm.nvvm.tcgen05.ld.32x32b.x2(ptr addrspace(6) %t, i1 false)
; OLD: error: {{.*}} llvm.nvvm.tcgen05.mma.shared with kind::i8 needs sm_100a
; SM100F: llvm.nvvm.tcgen05.mma.shared with kind::i8 needs an 'a' target, but the target is sm_100f; use -mcpu=sm_100a{{$}}
  call void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6) %t, i64 0, i64 0, i32 0, i1 true, i32 3, i32 1, i32 0)
  ret i32 %c
}

; Stock LLVM emits this one, and ptxas rejects it.
; OLD: error: {{.*}} llvm.nvvm.ff2f16x2.rn.relu needs sm_80 and PTX 7.0, but {{.*}} or -nvptx-ext-emulate
define <2 x half> @emitted(float %x) {
  %r = call <2 x half> @llvm.nvvm.ff2f16x2.rn.relu(float %x, float %x)
  ret <2 x half> %r
}

define double @no_target(double %x, i128 %n, ptr %p) {
; CHECK: error: {{.*}} LLVM 22 cannot compile llvm.nvvm.lg2.approx.d for any target; use llvm.nvvm.lg2.approx.f
  %r = call double @llvm.nvvm.lg2.approx.d(double %x)
; Stock LLVM hangs on this one.
; CHECK: error: {{.*}} LLVM 22 cannot compile llvm.nvvm.flo.u.i128 for any target; use i32 or i64
  %bit = call i32 @llvm.nvvm.flo.u.i128(i128 %n, i1 false)
  store i32 %bit, ptr %p
; CHECK: error: {{.*}} LLVM 22 cannot compile llvm.nvvm.discard.L2 with this size for any target; use the size 128
  call void @llvm.nvvm.discard.L2(ptr %p, i64 64)
  ret double %r
}

declare i32 @llvm.nvvm.read.ptx.sreg.tidx()
declare i32 @llvm.nvvm.activemask.i32()
declare float @llvm.nvvm.fabz.f32(float)
declare i64 @llvm.nvvm.read.ptx.sreg.laneid()
declare i64 @llvm.nvvm.read.ptx.sreg.warpid()

define void @malformed(i32 %n, ptr %p) {
; CHECK: error: {{.*}} unknown intrinsic llvm.nvvm.read.ptx.sreg.tidx; did you mean llvm.nvvm.read.ptx.sreg.tid.x?
  call i32 @llvm.nvvm.read.ptx.sreg.tidx()
; CHECK: error: {{.*}} unknown intrinsic llvm.nvvm.activemask.i32; did you mean llvm.nvvm.activemask?
  call i32 @llvm.nvvm.activemask.i32()
; CHECK: error: {{.*}} unknown intrinsic llvm.nvvm.fabz.f32; did you mean llvm.nvvm.fabs?
  call float @llvm.nvvm.fabz.f32(float 1.0)
; CHECK: error: {{.*}} llvm.nvvm.read.ptx.sreg.laneid is declared as 'i64 ()'; declare it as 'i32 ()'
  %lane = call i64 @llvm.nvvm.read.ptx.sreg.laneid()
  store i64 %lane, ptr %p
; CHECK: error: {{.*}} operand 1 of llvm.nvvm.cp.async.wait.group is not a constant
  call void @llvm.nvvm.cp.async.wait.group(i32 %n)
; CHECK: error: {{.*}} operand 1 of llvm.nvvm.setmaxnreg.inc.sync.aligned.u32 is 8; use a value from 24 to 256
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 8)
; CHECK: error: {{.*}} operand 1 of llvm.nvvm.setmaxnreg.inc.sync.aligned.u32 is 30; use a multiple of 8
  call void @llvm.nvvm.setmaxnreg.inc.sync.aligned.u32(i32 30)
; CHECK: error: {{.*}} the operand of llvm.nvvm.texsurf.handle.internal.p0 is not a global
  %handle = call i64 @llvm.nvvm.texsurf.handle.internal.p0(ptr %p)
  store volatile i64 %handle, ptr %p
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: DebugDirectivesOnly)
!1 = !DIFile(filename: "scan.cu", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "targets", file: !1, line: 5, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 7, column: 3, scope: !3)
