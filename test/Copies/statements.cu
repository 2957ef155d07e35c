// clang-format off
// Barriers, clusters of one block and the layouts of copies give the values of
// the PTX ISA, natively and emulated.
// REQUIRES: newest-llvm, cuda-headers, ptxas, legacy-ptxas, clang
// DEFINE: %{source} = -std=c++17 -I%root/test/Programs/copy-check %s
// RUN: %cuda-root/bin/nvcc -arch=sm_103a -ptx %{source} -o %t.ptx
// RUN: %expect %s < %t.ptx
// RUN: %assemble nvptx-ext retarget --arch=sm_80 %t.ptx | %expect %s
// RUN: %assemble nvptx-ext retarget --arch=sm_70 %t.ptx | %expect %s
// RUN: %assemble clang++ -fpass-plugin=%plugin -mllvm -nvptx-ext-emulate -O1 \
// RUN:   -nocudainc -nocudalib --cuda-device-only --offload-arch=sm_89 -S \
// RUN:   %{source} -o - | %expect %s
// RUN: %cuda-root/bin/nvcc -arch=sm_103a -G -ptx %{source} -o %t.ptx
// RUN: %assemble nvptx-ext retarget --arch=sm_80 --whole-program %t.ptx | %expect %s

#include "MapsAndBarriers.h"

#define KERNEL extern "C" __global__ void

INLINE unsigned hasEnded(unsigned Barrier, unsigned Parity) {
  unsigned Answer;
  ASM("{ .reg .pred p; mbarrier.test_wait.parity.shared.b64 p, [%1], %2;"
      "selp.u32 %0, 1, 0, p; }" : "=r"(Answer) : "r"(Barrier),
      "r"(Parity));
  return Answer;
}

// A phase ends when no arrival and no transaction is left, in either order.
// LAUNCH: phases u32:9 = 1 5 0 0 1 0 1 1 0
KERNEL phases(unsigned *Out) {
  __shared__ unsigned long long Word;
  unsigned At = toShared(&Word);
  unsigned long long State;
  initialize(At, 5);
  Out[0] = hasEnded(At, 1);
  ASM("mbarrier.arrive.noComplete.shared.b64 %1, [%2], 2;"
      "mbarrier.pending_count.b64 %0, %1;" : "=r"(Out[1]),
      "=&l"(State) : "r"(At));
  Out[2] = hasEnded(At, 0);
  ASM("mbarrier.expect_tx.shared.b64 [%0], 1048575;"
      "mbarrier.arrive_drop.shared.b64 _, [%0], 3;" : : "r"(At));
  Out[3] = hasEnded(At, 0);
  ASM("mbarrier.complete_tx.b64 [%0], 1048575;" : : "l"(&Word));
  Out[4] = hasEnded(At, 0);
  // Two arrivals are left for each phase. These bytes come too early.
  ASM("mbarrier.complete_tx.shared.b64 [%1], 48;"
      "mbarrier.arrive.shared.b64 %0, [%1];" : "=l"(State) : "r"(At));
  Out[5] = hasEnded(At, 1);
  expect(At, 48);
  Out[6] = hasEnded(At, 1);
  ASM("{ .reg .pred p; mbarrier.try_wait.shared.b64 p, [%1], %2, 1000;"
      "selp.u32 %0, 1, 0, p; }" : "=r"(Out[7]) : "r"(At),
      "l"(State));
  Out[8] = hasEnded(At, 0);
  ASM("mbarrier.inval.shared.b64 [%0];" : : "r"(At));
}

// Lanes arrive at once, at two barriers, after their cp.async.
// LAUNCH: lanes u32:1=0 --block=64 = 2016
KERNEL lanes(unsigned *Out) {
  static __device__ unsigned In[64];
  __shared__ unsigned long long Words[2];
  __shared__ unsigned Tile[64];
  unsigned Thread = threadIdx.x, Own = toShared(&Words[Thread % 2]);
  In[Thread] = Thread;
  if (Thread < 2)
    initialize(Own, 32);
  syncThreads();
  ASM("cp.async.ca.shared.global [%0], [%1], 4;" : : "r"(
          toShared(Tile + Thread)),
      "l"(In + Thread));
  if (Thread < 40)
    ASM("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" : : "r"(Own));
  else
    ASM("cp.async.mbarrier.arrive.shared.b64 [%0];"
        "mbarrier.arrive.shared.b64 _, [%0];" : : "r"(Own));
  wait(toShared(&Words[0]), 0);
  wait(toShared(&Words[1]), 0);
  ASM("red.add.u32 [%0], %1;" : : "l"(Out), "r"(Tile[63 - Thread]));
}

// LAUNCH: registers u32:9 --grid=3,2 = 2 1 3 0 1 0 1 0 7
KERNEL registers(unsigned *Out) {
  __shared__ unsigned Word;
  if (blockIdx.x != 2 || blockIdx.y != 1)
    return;
#define READ(Index, Name) ASM("mov.u32 %0, %%" Name ";" : "=r"(Out[Index]) :)
  READ(0, "clusterid.x");
  READ(1, "clusterid.y");
  READ(2, "nclusterid.x");
  READ(3, "cluster_ctaid.x");
  READ(4, "cluster_nctaid.y");
  READ(5, "cluster_ctarank");
  READ(6, "cluster_nctarank");
  ASM("{ .reg .b32 at, rank; .reg .b64 generic;"
      "mapa.shared::cluster.u32 at, %2, 0; mapa.u64 generic, %3, 0;"
      "getctarank.shared::cluster.u32 rank, at; getctarank.u64 %0, generic;"
      "add.u32 %0, %0, rank;"
      "st.shared::cluster.u32 [at], 7; ld.u32 %1, [generic]; }" : "=&r"(Out[7]),
      "=r"(Out[8]) : "r"(toShared(&Word)), "l"(&Word));
}

// An arrival does not block, and a thread that has ended does not count.
// LAUNCH: cluster_barrier u32:1=0 --block=96 --schedules=5 = 12096 | 12096 | 12096 | 12096 | 12096
KERNEL cluster_barrier(unsigned *Out) {
  __shared__ unsigned Numbers[3][64];
  if (threadIdx.x >= 64)
    return;
  for (unsigned Round = 0; Round < 3; ++Round) {
    Numbers[Round][threadIdx.x] = threadIdx.x * (Round + 1);
    ASM("barrier.cluster.arrive; bar.sync 1, 64; barrier.cluster.wait;" : :);
    ASM("red.add.u32 [%0], %1;" : : "l"(Out),
        "r"(Numbers[Round][63 - threadIdx.x]));
  }
}

// Whether or not a block can cancel another, each one's work is done once.
// LAUNCH: steal u32:4=0 --grid=4 = 1 1 1 1
KERNEL steal(unsigned *Out) {
  __shared__ unsigned long long Word;
  alignas(16) __shared__ unsigned Answer[4];
  unsigned At = toShared(&Word), Block = blockIdx.x, Goes = 1;
  initialize(At, 1);
  for (unsigned Round = 0; Goes; ++Round) {
    ++Out[Block];
    expect(At, 16);
    ASM("clusterlaunchcontrol.try_cancel.async.shared::cta.mbarrier::"
        "complete_tx::bytes.b128 [%0], [%1];" : : "r"(toShared(Answer)),
        "r"(At));
    wait(At, Round);
    ASM("{ .reg .b128 answer; .reg .pred p; ld.shared.b128 answer, [%2];"
        "clusterlaunchcontrol.query_cancel.is_canceled.pred.b128 p, answer;"
        "@p clusterlaunchcontrol.query_cancel.get_first_ctaid::x.b32.b128 "
        "%1, answer; selp.u32 %0, 1, 0, p; fence.proxy.async; }" : "=r"(Goes),
        "+r"(Block) : "r"(toShared(Answer)));
  }
}

// LAUNCH: within_shared u32:4 = 2 4 6 8
KERNEL within_shared(unsigned *Out) {
  __shared__ unsigned long long Word;
  alignas(16) __shared__ unsigned From[4], To[4];
  unsigned At = toShared(&Word);
  for (unsigned I = 0; I < 4; ++I)
    From[I] = I + 1;
  initialize(At, 1);
  ASM("fence.proxy.async;" : :);
#define WITHIN(Stem, Operation)                                                \
  expect(At, 16);                                                              \
  ASM(Stem ".async.bulk.shared::cluster.shared::cta.mbarrier::complete_tx::"   \
           "bytes" Operation " [%0], [%1], 16, [%2];" : : "r"(toShared(To)),   \
      "r"(toShared(From)), "r"(At))
  WITHIN("cp", "");
  wait(At, 0);
  WITHIN("cp.reduce", ".add.u32");
  wait(At, 1);
  for (unsigned I = 0; I < 4; ++I)
    Out[I] = To[I];
}

/// Loads 1,024 bytes in rows of \p Width. Each word of the tensor tells its
/// chunk's place in its line of 128 bytes, and each word of \p Out has a line.
template <unsigned Width>
INLINE void loadSwizzled(unsigned *Out, unsigned Swizzle, unsigned Atomicity) {
  alignas(128) static __device__ unsigned Tensor[256], Map[32];
  alignas(1024) __shared__ unsigned Tile[256];
  __shared__ unsigned long long Word;
  for (unsigned I = threadIdx.x; I < 256; I += 32)
    Tensor[I] = I / 4 % 8;
  MapFields F = {2, 0, Swizzle, Atomicity};
  F.Sizes[0] = F.Box[0] = F.Strides[0] = Width;
  F.Sizes[1] = F.Box[1] = 1024 / Width;
  F.Steps[0] = F.Steps[1] = 1;
  makeMap(Map, F, Tensor);
  unsigned At = toShared(&Word);
  if (threadIdx.x == 0)
    initialize(At, 1);
  publish(Map);
  if (threadIdx.x == 0) {
    expect(At, 1024);
    ASM("prefetch.tensormap [%1];"
        "cp.async.bulk.prefetch.tensor.2d.L2.global [%1, {0, 0}];"
        "cp.async.bulk.tensor.2d.shared::cta.global.mbarrier::complete_tx::"
        "bytes.cta_group::1 [%0], [%1, {0, 0}], [%2];" : : "r"(toShared(Tile)),
        "l"(Map), "r"(At));
  }
  wait(At, 0);
  unsigned Line = 0;
  for (unsigned Chunk = 0; Chunk < 8; ++Chunk)
    Line = Line << 4 | Tile[threadIdx.x % 8 * 32 + 4 * Chunk];
  if (threadIdx.x < 8)
    Out[threadIdx.x] = Line;
}

// The tables of the PTX ISA's "Swizzling Modes".
// LAUNCH: swizzle x32:8 u32=0 u32=0 --block=32 = 01234567 01234567 01234567 01234567 01234567 01234567 01234567 01234567
// LAUNCH: swizzle x32:8 u32=1 u32=0 --block=32 = 01234567 10325476 01234567 10325476 01234567 10325476 01234567 10325476
// LAUNCH: swizzle x32:8 u32=2 u32=0 --block=32 = 01234567 10325476 23016745 32107654 01234567 10325476 23016745 32107654
// LAUNCH: swizzle x32:8 u32=3 u32=0 --block=32 = 01234567 10325476 23016745 32107654 45670123 54761032 67452301 76543210
// LAUNCH: swizzle x32:8 u32=3 u32=1 --block=32 = 01234567 23016745 45670123 67452301 01234567 23016745 45670123 67452301
// LAUNCH: swizzle x32:8 u32=3 u32=3 --block=32 = 01234567 45670123 01234567 45670123 01234567 45670123 01234567 45670123
KERNEL swizzle(unsigned *Out, unsigned Swizzle, unsigned Atomicity) {
  if (Swizzle == 1)
    loadSwizzled<32>(Out, Swizzle, Atomicity);
  else if (Swizzle == 2)
    loadSwizzled<64>(Out, Swizzle, Atomicity);
  else
    loadSwizzled<128>(Out, Swizzle, Atomicity);
}

/// A copy in a function that is not inlined, whose kernel waits for it.
static __device__ __attribute__((noinline)) void
fetch(unsigned To, const unsigned *From, unsigned Barrier) {
  expect(Barrier, 16);
  ASM("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], "
      "[%1], 16, [%2];" : : "r"(To),
      "l"(From), "r"(Barrier));
}

// LAUNCH: calls u32:4=1,2 --block=64 = 1 2 3 40
KERNEL calls(unsigned *Data) {
  __shared__ unsigned long long Word;
  alignas(16) __shared__ unsigned Tile[4];
  if (threadIdx.x == 0)
    initialize(toShared(&Word), 1);
  syncThreads();
  // This thread ends at once, and must not take its load along.
  if (threadIdx.x == 0)
    return fetch(toShared(Tile), Data, toShared(&Word));
  wait(toShared(&Word), 0);
  if (threadIdx.x == 63)
    Data[3] = 10 * Tile[3];
}
