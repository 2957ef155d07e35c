// clang-format off
// REQUIRES: newest-llvm, clang, cuda-headers
// DEFINE: %{clang} = clang++ --cuda-path=%cuda-for-clang --offload-arch=sm_80 -w --cuda-device-only -S -o - %s
// RUN: %assemble %{clang} -O2 -fpass-plugin=%plugin > %t.ptx
// RUN: %unfuse %t.ptx | %expect %s
// RUN: FileCheck %s --implicit-check-not=fence --implicit-check-not=membar < %t.ptx
// RUN: %assemble %{clang} -O0 -fpass-plugin=%plugin | FileCheck %s --check-prefix=PLAIN --implicit-check-not=fence
// RUN: %assemble %{clang} -O0 -fpass-plugin=%plugin -ffp-contract=off | %expect %s
// PLAIN: atom.add.u32
// clang-format on

#define DEVICE extern "C" __device__

// Clang lets LLVM fuse any product with any sum, but not with ours: an
// instruction with a rounding is never fused.
// CHECK: sub.rn.f32
// EXPECT: fraction 1000000.25 3.3 = 0.75
DEVICE float fraction(float A, float B) {
  float Whole;
  return __builtin_modff(A * B, &Whole);
}

// The product rounds to 2.5, and is a little less.
// CHECK: add.rz.f32
// EXPECT: nearest 0x3F555555 3 = 3
DEVICE float nearest(float A, float B) { return __builtin_roundf(A * B); }

// CUDA's atomics are relaxed, though Clang writes seq_cst for them.
// CHECK: atom.add.u32
// CHECK: atom.add.f32
// CHECK: atom.exch.b32
// CHECK: atom.relaxed.gpu.cas.b32
DEVICE void relaxed(int *Count, float *Sum) {
  atomicAdd(Count, 1);
  atomicAdd(Sum, 1.0F);
  atomicExch(Count, 2);
  atomicCAS(Count, 2, 3);
}

#define KERNEL extern "C" __global__ void

// clang-format off
// CHECK: atom.relaxed.cta.global.max.u32
// CHECK: atom.relaxed.sys.global.min.u32
// LAUNCH: unsignedWords u32:2=1 u32=3000000000 = 3000000000 1
KERNEL unsignedWords(unsigned *Seen, unsigned X) {
  atomicMax_block(Seen, X);
  atomicMin_system(Seen + 1, X);
}

// LAUNCH: unsignedLongs x64:2=1 u64=0x8000000000000000 = 8000000000000000 0000000000000001
KERNEL unsignedLongs(unsigned long long *Seen, unsigned long long X) {
  atomicMax_system(Seen, X);
  atomicMin_block(Seen + 1, X);
}
// clang-format on

// LAUNCH: signedWords s32:2=1 s32=-5 = 1 -5
KERNEL signedWords(int *Seen, int X) {
  atomicMax_block(Seen, X);
  atomicMin_system(Seen + 1, X);
}

// Clang copies the array from a constant table.
// LAUNCH: stages s32:1 s32=2 = 7
KERNEL stages(int *Out, int Stage) {
  __shared__ int First[2], Second[2], Third[2];
  int *Buffers[] = {First, Second, Third};
  Buffers[Stage][1] = 7;
  *Out = Third[1];
}

// LAUNCH: poll s32:1=6 s32:1 = 6 | 6
KERNEL poll(const int *__restrict__ Flag, int *Out) {
  *Out = __atomic_load_n(Flag, __ATOMIC_ACQUIRE);
}

// A store that is never reached is no mistake, even where nothing removes it.
__constant__ int Table[4];
DEVICE int readOrWrite(int X) {
  bool Writes = false;
  if (Writes)
    Table[0] = X;
  return Table[1];
}
