//===- MapsAndBarriers.h - What test kernels with copies share --*- C++ -*-===//
//
// For nvcc, or for Clang without CUDA's headers.
//
//===----------------------------------------------------------------------===//

#ifndef COPY_CHECK_MAPSANDBARRIERS_H
#define COPY_CHECK_MAPSANDBARRIERS_H

#include "CopyPlan.h"

#ifndef __global__
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#include <__clang_cuda_builtin_vars.h>
#endif
#ifndef HAS_BLACKWELL
#define HAS_BLACKWELL 1
#endif
#define INLINE static __device__ __attribute__((always_inline)) inline
#define ASM(...) asm volatile(__VA_ARGS__ : "memory")

using ptx::CopyPlan;
using ptx::MapFields;

INLINE unsigned toShared(const void *Generic) {
  unsigned long long Address;
  asm("cvta.to.shared.u64 %0, %1;" : "=l"(Address) : "l"(Generic));
  return Address;
}

#define REPLACE(Field, Width)                                                  \
  "tensormap.replace.tile." Field ".shared::cta.b1024.b" #Width " [%0], "
#define CHOOSE(Field, Given, Value)                                            \
  if ((Given) == (Value))                                                      \
  ASM(REPLACE(Field, 32) "%1;" : : "r"(Map), "n"(Value))

template <int Axis> INLINE void setAxis(unsigned Map, const MapFields &F) {
#define SET(Field, Width, Value)                                               \
  ASM(REPLACE(Field, Width) "%1, %2;" : : "r"(Map), "n"(Axis), Value)
  SET("global_dim", 32, "r"(F.Sizes[Axis]));
  SET("box_dim", 32, "r"(F.Box[Axis]));
  SET("element_stride", 32, "r"(F.Steps[Axis]));
  SET("global_stride", 64, "l"(0ULL + F.Strides[Axis]));
#undef SET
  if constexpr (Axis < 4)
    if (Axis + 1 < F.Rank)
      setAxis<Axis + 1>(Map, F);
}

template <int Type> INLINE void setType(unsigned Map, unsigned Given) {
  CHOOSE("elemtype", Given, Type);
  if constexpr (Type > 0)
    setType<Type - 1>(Map, Given);
}

/// For the first warp. The block must then pass a barrier.
INLINE void makeMap(void *Out, const MapFields &F, const void *Tensor) {
  alignas(128) __shared__ unsigned Words[32];
  unsigned Map = toShared(Words);
  Words[threadIdx.x] = 0;
  ASM("bar.warp.sync -1;" : :);
  if (threadIdx.x == 0) {
    ASM(REPLACE("global_address", 64) "%1;" : : "r"(Map), "l"(Tensor));
    ASM(REPLACE("rank", 32) "%1;" : : "r"(Map), "r"(F.Rank - 1));
    setAxis<0>(Map, F);
    setType<HAS_BLACKWELL ? 15 : 12>(Map, F.Type);
    CHOOSE("interleave_layout", 0, 0);
    CHOOSE("fill_mode", F.Fill, 1);
    CHOOSE("swizzle_mode", F.Swizzle, 1);
    CHOOSE("swizzle_mode", F.Swizzle, 2);
    CHOOSE("swizzle_mode", F.Swizzle, 3);
#if HAS_BLACKWELL
    CHOOSE("swizzle_mode", F.Swizzle, 4);
    CHOOSE("swizzle_atomicity", F.Atomicity, 1);
    CHOOSE("swizzle_atomicity", F.Atomicity, 2);
    CHOOSE("swizzle_atomicity", F.Atomicity, 3);
#endif
  }
  ASM("bar.warp.sync -1;"
      "tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release."
      "gpu.sync.aligned [%0], [%1], 128;" : : "l"(Out),
      "r"(Map));
}

/// After this, copies see the map, the barriers and all that the block wrote.
INLINE void publish(const void *Map) {
  ASM("fence.acq_rel.gpu; fence.proxy.async; bar.sync 0;"
      "fence.proxy.tensormap::generic.acquire.gpu [%0], 128;" : : "l"(Map));
}

INLINE void syncThreads() { ASM("bar.sync 0;" : :); }
INLINE void initialize(unsigned Barrier, unsigned Count) {
  ASM("mbarrier.init.shared.b64 [%0], %1; "
      "fence.mbarrier_init.release.cluster;" : : "r"(Barrier),
      "r"(Count));
}
INLINE void expect(unsigned Barrier, unsigned Bytes) {
  ASM("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" : : "r"(Barrier),
      "r"(Bytes));
}
INLINE void arrive(unsigned Barrier) {
  ASM("mbarrier.arrive.shared.b64 _, [%0];" : : "r"(Barrier));
}
INLINE void wait(unsigned Barrier, unsigned Phase) {
  ASM("{ .reg .pred done; again:"
      "mbarrier.try_wait.parity.shared.b64 done, [%0], %1; @!done bra again; "
      "}" : : "r"(Barrier),
      "r"(Phase % 2));
}

#endif // COPY_CHECK_MAPSANDBARRIERS_H
