; REQUIRES: newest-llvm
; RUN: not %llc -mcpu=sm_80 -O0 %s -o %t.ptx 2>&1 | FileCheck %s --implicit-check-not=error:
; RUN: not %llc -mcpu=sm_80 -O2 %s -o %t.ptx 2>&1 | FileCheck %s --implicit-check-not=error:

target triple = "nvptx64-nvidia-cuda"

declare float @llvm.nvvm.fmod.f32(float, float, i8)

; CHECK: error: {{.*}}odd-shapes.ll: in global table: the address of llvm.nvvm.fmod.f32 is taken
@table = global { i64, ptr } { i64 0, ptr @llvm.nvvm.fmod.f32 }

; CHECK: error: {{.*}} in function in_phi: the address of llvm.nvvm.fmod.f32 is taken
define i64 @in_phi(i1 %c) {
entry:
  br i1 %c, label %other, label %join
other:
  br label %join
join:
  %r = phi i64 [ ptrtoint (ptr @llvm.nvvm.fmod.f32 to i64), %entry ], [ 0, %other ]
  ret i64 %r
}

; CHECK: error: {{.*}} in function as_own_argument: the address of llvm.nvvm.fmod.f32 is taken
; CHECK: error: {{.*}} in function as_own_argument: llvm.nvvm.fmod.f32 is called as 'void (ptr)'
define void @as_own_argument() {
  call void @llvm.nvvm.fmod.f32(ptr @llvm.nvvm.fmod.f32)
  ret void
}

declare void @llvm.nvvm.fmodf()
declare void @llvm.nvvm.fmd.f32()
declare void @llvm.nvvm.cvt.FLOAT.to.TF32()
declare void @llvm.nvvm.cvt_float_to_tf32()
declare void @llvm.nvvm.cvt()
; CHECK: error: {{.*}} unknown intrinsic llvm.nvvm.fmodf; did you mean llvm.nvvm.fmod?
; CHECK: error: {{.*}} unknown intrinsic llvm.nvvm.fmd.f32; did you mean llvm.nvvm.fmod?
; CHECK: error: {{.*}} unknown intrinsic llvm.nvvm.cvt.FLOAT.to.TF32; did you mean llvm.nvvm.cvt.float.to.tf32?
; CHECK: error: {{.*}} unknown intrinsic llvm.nvvm.cvt_float_to_tf32; did you mean llvm.nvvm.cvt.float.to.tf32?
; CHECK: error: {{.*}} unknown intrinsic llvm.nvvm.cvt; did you mean llvm.nvvm.cvt.
define void @names() {
  call void @llvm.nvvm.fmodf()
  call void @llvm.nvvm.fmd.f32()
  call void @llvm.nvvm.cvt.FLOAT.to.TF32()
  call void @llvm.nvvm.cvt_float_to_tf32()
  call void @llvm.nvvm.cvt()
  ret void
}

declare void @llvm.nvvm.fmod.nothing()
declare float @llvm.nvvm.fmod.mixed(float, double, i8)
declare float @llvm.nvvm.fmod.variadic(float, float, i8, ...)
declare fp128 @llvm.nvvm.fmod.f128(fp128, fp128, i8)
declare { i32, i1 } @llvm.nvvm.fmod.strange(metadata)
declare <2 x i32> @llvm.nvvm.cvt.float.to.tf32.lengths(<4 x float>, i8, i8, i1)
declare <4097 x float> @llvm.nvvm.fmod.long(<4097 x float>, <4097 x float>, i8)
declare <vscale x 2 x float> @llvm.nvvm.fmod.scalable(<vscale x 2 x float>, <vscale x 2 x float>, i8)
; CHECK: error: {{.*}}fmod.nothing needs operands of type {{.*}} but is declared as 'void ()'; convert the operands
; CHECK: error: {{.*}}fmod.mixed is declared as 'float (float, double, i8)'; declare it as 'float (float, float, i8)'
; CHECK: error: {{.*}}fmod.variadic is declared as 'float (float, float, i8, ...)'
; CHECK: error: {{.*}}fmod.f128 needs operands of type
; CHECK: error: {{.*}}fmod.strange needs operands of type
; CHECK: error: {{.*}}; declare it as '<4 x i32> (<4 x float>, i8, i8, i1)'
; CHECK: error: {{.*}}fmod.long needs a fixed vector of at most 4096 elements, but is declared with '<4097 x float>'; call it on parts of the vector
; CHECK: error: {{.*}}fmod.scalable needs a fixed vector of at most 4096 elements
; CHECK: error: {{.*}} the rounding flag of llvm.nvvm.fmod.f32 is not a constant
define { i32, i1 } @types() {
  call void @llvm.nvvm.fmod.nothing()
  call float @llvm.nvvm.fmod.mixed(float 1.0, double 1.0, i8 1)
  call float (float, float, i8, ...) @llvm.nvvm.fmod.variadic(float 1.0, float 1.0, i8 1)
  call fp128 @llvm.nvvm.fmod.f128(fp128 poison, fp128 poison, i8 1)
  %r = call { i32, i1 } @llvm.nvvm.fmod.strange(metadata !"text")
  call <2 x i32> @llvm.nvvm.cvt.float.to.tf32.lengths(<4 x float> poison, i8 5, i8 0, i1 false)
  call <4097 x float> @llvm.nvvm.fmod.long(<4097 x float> poison, <4097 x float> poison, i8 1)
  call <vscale x 2 x float> @llvm.nvvm.fmod.scalable(<vscale x 2 x float> poison, <vscale x 2 x float> poison, i8 1)
  call float @llvm.nvvm.fmod.f32(float 1.0, float 1.0, i8 poison)
  ret { i32, i1 } %r
}

; One call is one error, however many elements it has.
declare <8 x i32> @llvm.nvvm.cvt.float.to.tf32.v8f32(<8 x float>, i8, i8, i1)
; CHECK: error: {{.*}} in function vector: cvt.rn.tf32.f32 needs sm_90
define <8 x i32> @vector(<8 x float> %x) {
  %r = call <8 x i32> @llvm.nvvm.cvt.float.to.tf32.v8f32(<8 x float> %x, i8 2, i8 0, i1 false)
  ret <8 x i32> %r
}

; Illegal flags are a mistake even where nothing needs the result, and on constants.
; CHECK: error: {{.*}} in function unused: llvm.nvvm.fmod has no form with rounding NONE
; CHECK: error: {{.*}} in function unused: llvm.nvvm.fmod has no form with rounding NONE
define void @unused() {
  call float @llvm.nvvm.fmod.f32(float 1.0, float 2.0, i8 0)
  call float @llvm.nvvm.fmod.f32(float 1.0, float 2.0, i8 0)
  ret void
}
