// Repair: relaxCUDAAtomics
// Repair: repairUnsignedCUDAAtomics
// Clang orders what CUDA leaves relaxed, and compares unsigned numbers as
// signed. Upstream: https://github.com/llvm/llvm-project/pull/200735
// clang-format off
// REQUIRES: clang, cuda-headers
// DEFINE: %{clang} = clang++ --cuda-path=%cuda-for-clang --offload-arch=sm_80 -w --cuda-device-only -O2 -S -o - %s
// RUN: %{clang} -emit-llvm | FileCheck %s --check-prefix=STOCK
// RUN: %{clang} | %expect --wrong %s
// RUN: %assemble %{clang} -fpass-plugin=%plugin > %t.ptx
// RUN: %expect %s < %t.ptx && not grep fence %t.ptx
// clang-format on

// STOCK: atomicrmw add {{.*}} seq_cst
// STOCK: cmpxchg {{.*}} seq_cst
extern "C" __global__ void relaxed(int *Count) {
  atomicAdd(Count, 1);
  atomicCAS(Count, 1, 2);
}

// LAUNCH: greatest u32:1=1 u32=3000000000 = 3000000000
extern "C" __global__ void greatest(unsigned *Seen, unsigned X) {
  atomicMax_block(Seen, X);
}
