; Operations on <N x i4> work on packed words. Each function turns its codes into
; e4m3 and back, which changes none of them.
; RUN: %ptx -mcpu=sm_80 -nvptx-ext-emulate %s > %t.ptx
; RUN: FileCheck %s < %t.ptx
; DEFINE: %{run} = ptx-run %t.ptx

target triple = "nvptx64-nvidia-cuda"

declare <8 x i8> @llvm.nvvm.cvt.e2m1.to.e4m3(<8 x i4>, i8, i8, i1)
declare <8 x i4> @llvm.nvvm.cvt.e4m3.to.e2m1(<8 x i8>, i8, i8, i1)

; RUN: %{run} selected 0x89ABCDEF 0x1 | grep 0x89ABCDEF
; RUN: %{run} selected 0x89ABCDEF 0x0 | grep 0x00000000
; CHECK-LABEL: ) selected(
; CHECK-NOT: local
; CHECK: selp.b32
; CHECK-NOT: selp
define i32 @selected(i32 %a, i32 %b) {
entry:
  %x = bitcast i32 %a to <8 x i4>
  %c = icmp ne i32 %b, 0
  %codes = select i1 %c, <8 x i4> %x, <8 x i4> zeroinitializer
  %wide = call <8 x i8> @llvm.nvvm.cvt.e2m1.to.e4m3(<8 x i4> %codes, i8 0, i8 0, i1 false)
  %back = call <8 x i4> @llvm.nvvm.cvt.e4m3.to.e2m1(<8 x i8> %wide, i8 2, i8 1, i1 false)
  %r = bitcast <8 x i4> %back to i32
  ret i32 %r
}

; RUN: %{run} each_selected 0x89ABCDEF 0x3 | grep 0x76543DEF
; CHECK-LABEL: ) each_selected(
; CHECK-NOT: local
define i32 @each_selected(i32 %a, i32 %b) {
entry:
  %x = bitcast i32 %a to <8 x i4>
  %one = insertelement <8 x i32> poison, i32 %b, i32 0
  %limit = shufflevector <8 x i32> %one, <8 x i32> poison, <8 x i32> zeroinitializer
  %c = icmp ult <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>, %limit
  %codes = select <8 x i1> %c, <8 x i4> %x, <8 x i4> <i4 poison, i4 1, i4 2, i4 3, i4 4, i4 5, i4 6, i4 7>
  %wide = call <8 x i8> @llvm.nvvm.cvt.e2m1.to.e4m3(<8 x i4> %codes, i8 0, i8 0, i1 false)
  %back = call <8 x i4> @llvm.nvvm.cvt.e4m3.to.e2m1(<8 x i8> %wide, i8 2, i8 1, i1 false)
  %r = bitcast <8 x i4> %back to i32
  ret i32 %r
}

; RUN: %{run} rotated_in_a_loop 0x89ABCDEF 0x3 | grep 0x56701234
; CHECK-LABEL: ) rotated_in_a_loop(
; CHECK-NOT: local
define i32 @rotated_in_a_loop(i32 %a, i32 %b) {
entry:
  %x = bitcast i32 %a to <8 x i4>
  br label %loop
loop:
  %i = phi i32 [ %b, %entry ], [ %left, %loop ]
  %state = phi <8 x i4> [ %x, %entry ], [ %codes, %loop ]
  %flipped = xor <8 x i4> %state, splat (i4 -8)
  %codes = shufflevector <8 x i4> %flipped, <8 x i4> poison,
                         <8 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 0>
  %left = sub i32 %i, 1
  %more = icmp ne i32 %left, 0
  br i1 %more, label %loop, label %exit
exit:
  %wide = call <8 x i8> @llvm.nvvm.cvt.e2m1.to.e4m3(<8 x i4> %codes, i8 0, i8 0, i1 false)
  %back = call <8 x i4> @llvm.nvvm.cvt.e4m3.to.e2m1(<8 x i8> %wide, i8 2, i8 1, i1 false)
  %r = bitcast <8 x i4> %back to i32
  ret i32 %r
}

; RUN: %{run} splat 0x89ABCDEF 0x5 | grep 0x555555EF
; CHECK-LABEL: ) splat(
; CHECK-NOT: local
define i32 @splat(i32 %a, i32 %b) {
entry:
  %x = bitcast i32 %a to <8 x i4>
  %nibble = trunc i32 %b to i4
  %one = insertelement <8 x i4> poison, i4 %nibble, i32 0
  %codes = shufflevector <8 x i4> %x, <8 x i4> %one,
                         <8 x i32> <i32 0, i32 1, i32 8, i32 8, i32 8, i32 8, i32 8, i32 8>
  %wide = call <8 x i8> @llvm.nvvm.cvt.e2m1.to.e4m3(<8 x i4> %codes, i8 0, i8 0, i1 false)
  %back = call <8 x i4> @llvm.nvvm.cvt.e4m3.to.e2m1(<8 x i8> %wide, i8 2, i8 1, i1 false)
  %r = bitcast <8 x i4> %back to i32
  ret i32 %r
}

; The executor has no memory but a function's own.
; RUN: %{run} masked_load 0x89ABCDEF 0x46 | grep 0x19111DE1
; CHECK-LABEL: ) masked_load(
define i32 @masked_load(i32 %a, i32 %b) {
entry:
  %p = alloca i32
  store volatile i32 %a, ptr %p
  %bits = trunc i32 %b to i8
  %mask = bitcast i8 %bits to <8 x i1>
  %codes = call <8 x i4> @llvm.masked.load.v8i4.p0(ptr %p, i32 4, <8 x i1> %mask, <8 x i4> splat (i4 1))
  %wide = call <8 x i8> @llvm.nvvm.cvt.e2m1.to.e4m3(<8 x i4> %codes, i8 0, i8 0, i1 false)
  %back = call <8 x i4> @llvm.nvvm.cvt.e4m3.to.e2m1(<8 x i8> %wide, i8 2, i8 1, i1 false)
  %r = bitcast <8 x i4> %back to i32
  ret i32 %r
}

; RUN: %{run} masked_whole 0x89ABCDEF 0x1 | grep 0x89ABCDEF
; RUN: %{run} masked_whole 0x89ABCDEF 0x0 | grep 0x11111111
; CHECK-LABEL: ) masked_whole(
; CHECK-NOT: ld{{.*}}8
define i32 @masked_whole(i32 %a, i32 %b) {
entry:
  %p = alloca i32
  store volatile i32 %a, ptr %p
  %c = icmp ne i32 %b, 0
  %one = insertelement <8 x i1> poison, i1 %c, i32 0
  %mask = shufflevector <8 x i1> %one, <8 x i1> poison, <8 x i32> zeroinitializer
  %codes = call <8 x i4> @llvm.masked.load.v8i4.p0(ptr %p, i32 4, <8 x i1> %mask, <8 x i4> splat (i4 1))
  %wide = call <8 x i8> @llvm.nvvm.cvt.e2m1.to.e4m3(<8 x i4> %codes, i8 0, i8 0, i1 false)
  %back = call <8 x i4> @llvm.nvvm.cvt.e4m3.to.e2m1(<8 x i8> %wide, i8 2, i8 1, i1 false)
  %r = bitcast <8 x i4> %back to i32
  ret i32 %r
}

; RUN: %{run} masked_store 0x89ABCDEF 0x46 | grep 0x81ABC11F
; CHECK-LABEL: ) masked_store(
define i32 @masked_store(i32 %a, i32 %b) {
entry:
  %p = alloca i32
  store volatile i32 %a, ptr %p
  %bits = trunc i32 %b to i8
  %mask = bitcast i8 %bits to <8 x i1>
  call void @llvm.masked.store.v8i4.p0(<8 x i4> splat (i4 1), ptr %p, i32 4, <8 x i1> %mask)
  %codes = load <8 x i4>, ptr %p
  %wide = call <8 x i8> @llvm.nvvm.cvt.e2m1.to.e4m3(<8 x i4> %codes, i8 0, i8 0, i1 false)
  %back = call <8 x i4> @llvm.nvvm.cvt.e4m3.to.e2m1(<8 x i8> %wide, i8 2, i8 1, i1 false)
  %r = bitcast <8 x i4> %back to i32
  ret i32 %r
}
