// The kernels of copy-check. Each builds its map itself, from zeros, so it
// needs no encoder. With sm_90a, they lack what came with Blackwell.
//
// A copy_* kernel takes a CopyPlan, random words, and its output. That has the
// map, then the tensor, and for loads then the shared memory of each round.

#include "MapsAndBarriers.h"

//===--- The opcodes ------------------------------------------------------===//

struct Copy {
  const void *Map;
  char *Data;
  const int *Start;
  unsigned Shared, Barrier, Size;
  unsigned short Mask;
};

#define ISSUE(Text)                                                            \
  ASM(Text : : "l"(C.Map), "r"(C.Start[0]), "r"(C.Start[1]), "r"(C.Start[2]),  \
      "r"(C.Start[3]), "r"(C.Start[4]), "r"(C.Shared), "r"(C.Barrier),         \
      "l"(C.Data + C.Start[0]), "r"(C.Size), "h"(C.Mask))
#define BOX1 "[%0, {%1}]"
#define BOX2 "[%0, {%1, %2}]"
#define BOX3 "[%0, {%1, %2, %3}]"
#define BOX4 "[%0, {%1, %2, %3, %4}]"
#define BOX5 "[%0, {%1, %2, %3, %4, %5}]"
#define LOAD "shared::cluster.global.mbarrier::complete_tx::bytes "
#define STORE "global.shared::cta.bulk_group"
#define LOAD_BOX(Mode, Box)                                                    \
  ISSUE("cp.async.bulk.tensor." Mode "." LOAD "[%6], " Box ", [%7];")
#define STORE_BOX(Mode, Box)                                                   \
  ISSUE("cp.async.bulk.tensor." Mode "." STORE " " Box ", [%6];")
#define REDUCE_BOX(Mode, Box)                                                  \
  ISSUE("cp.reduce.async.bulk.tensor." Mode "." STORE " " Box ", [%6];")
#define REDUCE(Operation)                                                      \
  ISSUE("cp.reduce.async.bulk." STORE "." Operation " [%8], [%6], %9;")

// CopyCases.cpp knows these variants by their numbers.
// clang-format off
INLINE void load(unsigned Variant, const Copy &C) {
  switch (Variant) {
  case 0: ISSUE("cp.async.bulk." LOAD "[%6], [%8], %9, [%7];"); break;
  case 1: LOAD_BOX("1d", BOX1); break;
  case 2: LOAD_BOX("2d.tile", BOX2); break;
  case 3: LOAD_BOX("3d", BOX3); break;
  case 4: LOAD_BOX("4d", BOX4); break;
  case 5: LOAD_BOX("5d", BOX5); break;
#if HAS_BLACKWELL
  case 6: LOAD_BOX("2d.tile::gather4", BOX5); break;
#endif
  }
}

INLINE void store(unsigned Variant, const Copy &C) {
  switch (Variant) {
  case 0: ISSUE("cp.async.bulk." STORE " [%8], [%6], %9;"); break;
  case 1: STORE_BOX("1d", BOX1); break;
  case 2: STORE_BOX("2d.tile", BOX2); break;
  case 3: STORE_BOX("3d", BOX3); break;
  case 4: STORE_BOX("4d", BOX4); break;
  case 5: STORE_BOX("5d", BOX5); break;
#if HAS_BLACKWELL
  case 6: STORE_BOX("2d.tile::scatter4", BOX5); break;
  case 7: ISSUE("cp.async.bulk." STORE ".cp_mask [%8], [%6], %9, %10;"); break;
#endif
  }
}

INLINE void reduceBox(unsigned Variant, const Copy &C) {
  switch (Variant) {
  case 0: REDUCE_BOX("2d.add", BOX2); break;
  case 1: REDUCE_BOX("1d.min", BOX1); break;
  case 2: REDUCE_BOX("3d.max", BOX3); break;
  case 3: REDUCE_BOX("4d.inc", BOX4); break;
  case 4: REDUCE_BOX("5d.dec", BOX5); break;
  case 5: REDUCE_BOX("2d.and", BOX2); break;
  case 6: REDUCE_BOX("2d.or", BOX2); break;
  case 7: REDUCE_BOX("2d.xor", BOX2); break;
  }
}

INLINE void reduce(unsigned Variant, const Copy &C) {
  switch (Variant) {
  case 0: REDUCE("add.f32"); break;
  case 1: REDUCE("add.f64"); break;
  case 2: REDUCE("add.noftz.f16"); break;
  case 3: REDUCE("max.bf16"); break;
  case 4: REDUCE("min.s32"); break;
  case 5: REDUCE("max.s64"); break;
  case 6: REDUCE("min.u64"); break;
  case 7: REDUCE("xor.b32"); break;
  }
}
// clang-format on

//===--- Pipelines --------------------------------------------------------===//

alignas(1024) static __shared__ unsigned Tiles[CopyPlan::SharedBytes / 4];

struct Pipeline {
  __device__ Pipeline(const CopyPlan &Plan, const unsigned *Random,
                      unsigned *Output)
      : Plan(Plan), Map(Output), Tensor(Output + CopyPlan::MapBytes / 4),
        StageWords(Plan.CopiesOfRound * Plan.CopySpacing / 4) {
    for (unsigned I = threadIdx.x; I < Plan.TensorBytes / 4; I += blockDim.x)
      Tensor[I] = Random[I];
    if (threadIdx.x < 32)
      makeMap(Output, Plan.Map, Tensor);
  }

  __device__ unsigned *getStage(unsigned Round) const {
    return Tiles + Plan.FirstOffset / 4 + Round % Plan.NumStages * StageWords;
  }

  /// Calls \p Issue with this thread's copies of \p Round.
  template <typename Fn>
  __device__ void issue(unsigned Round, unsigned Barrier, Fn Issue) const {
    unsigned Thread = blockDim.x - 1 - threadIdx.x, Step = 1, First = 0;
    if (Plan.Style == CopyPlan::ManyThreads) {
      First = Thread;
      Step = blockDim.x;
    } else if (Thread >= (Plan.Style == CopyPlan::WholeWarp ? 32 : 1)) {
      return;
    }
#pragma unroll 1
    for (unsigned I = First; I < Plan.CopiesOfRound; I += Step)
      Issue(Plan.Variant,
            Copy{Map, reinterpret_cast<char *>(Tensor),
                 Plan.Starts[Round * Plan.CopiesOfRound + I],
                 toShared(getStage(Round)) + I * Plan.CopySpacing, Barrier,
                 Plan.CopyBytes, static_cast<unsigned short>(Plan.ByteMask)});
  }

  const CopyPlan &Plan;
  const void *Map;
  unsigned *Tensor;
  unsigned StageWords;
};

extern "C" __global__ void
copy_loads(const CopyPlan *Plan, const unsigned *Random, unsigned *Output) {
  __shared__ unsigned long long Barriers[2][CopyPlan::MaxStages];
  Pipeline P(*Plan, Random, Output);
  unsigned Stages = Plan->NumStages, Thread = threadIdx.x;
  bool HasProducer = Plan->Style == CopyPlan::Producer,
       Leads = Thread == blockDim.x - 1;
  unsigned NumReaders = blockDim.x - (HasProducer ? 32 : 0);
  auto Full = [&](unsigned R) { return toShared(&Barriers[0][R % Stages]); };
  auto Empty = [&](unsigned R) { return toShared(&Barriers[1][R % Stages]); };
  for (unsigned I = Thread; I < Stages * P.StageWords; I += blockDim.x)
    P.getStage(0)[I] = I;
  if (Thread < Stages) {
    initialize(Full(Thread), 1);
    initialize(Empty(Thread), NumReaders);
  }
  publish(P.Map);

  // The loads run ahead of the reads by all stages but one.
#pragma unroll 1
  for (unsigned Next = 0; Next < Plan->NumRounds + Stages - 1; ++Next) {
    if (Next < Plan->NumRounds) {
      if (HasProducer && Leads && Next >= Stages)
        wait(Empty(Next), Next / Stages - 1);
      P.issue(Next, Full(Next),
              [](unsigned Variant, const Copy &C) { load(Variant, C); });
      // The bytes may be complete before they are expected.
      if (Leads)
        expect(Full(Next), Plan->CopiesOfRound * Plan->CopyBytes *
                               (Plan->Style == CopyPlan::WholeWarp ? 32 : 1));
    }
    unsigned Round = Next - (Stages - 1);
    if (Next < Stages - 1 || Thread >= NumReaders)
      continue;
    if (Plan->Style != CopyPlan::Loner || Leads)
      wait(Full(Round), Round / Stages);
    if (Plan->Style == CopyPlan::Loner)
      syncThreads();
    for (unsigned I = Thread; I < P.StageWords; I += NumReaders)
      P.Tensor[Plan->TensorBytes / 4 + Round * P.StageWords + I] =
          P.getStage(Round)[I];
    if (HasProducer)
      arrive(Empty(Round));
    else
      syncThreads();
  }
}

template <typename Fn>
INLINE void runStores(const CopyPlan &Plan, const unsigned *Random,
                      unsigned *Output, Fn Issue) {
  Pipeline P(Plan, Random, Output);
  publish(P.Map);
#pragma unroll 1
  for (unsigned Round = 0; Round < Plan.NumRounds; ++Round) {
    for (unsigned I = threadIdx.x; I < P.StageWords; I += blockDim.x)
      P.getStage(Round)[I] =
          Random[Plan.TensorBytes / 4 + Round * P.StageWords + I];
    ASM("fence.proxy.async.shared::cta; bar.sync 0;" : :);
    P.issue(Round, 0, Issue);
    if (Plan.Style != CopyPlan::Loner || threadIdx.x == blockDim.x - 1) {
      ASM("cp.async.bulk.commit_group;" : :);
      if (Plan.NumStages == 1)
        ASM("cp.async.bulk.wait_group.read 0;" : :);
      else
        ASM("cp.async.bulk.wait_group.read 1;" : :);
    }
    syncThreads();
  }
  if (!Plan.SkipsLastWait)
    ASM("cp.async.bulk.wait_group 0;" : :);
}

#define STORE_KERNEL(Name, Issue)                                              \
  extern "C" __global__ void Name(const CopyPlan *Plan,                        \
                                  const unsigned *Random, unsigned *Output) {  \
    runStores(*Plan, Random, Output,                                           \
              [](unsigned Variant, const Copy &C) { Issue(Variant, C); });     \
  }
STORE_KERNEL(copy_stores, store)
STORE_KERNEL(copy_box_reductions, reduceBox)
STORE_KERNEL(copy_reductions, reduce)

//===--- For speed --------------------------------------------------------===//

// Each block of 256 threads moves tiles of 128 x 128 bytes with the widest
// swizzle, through two stages. The tensor has 8 tiles for each block, and the
// output a map for each.

constexpr unsigned TileBytes = 128 * 128, TilesOfBlock = 8;

INLINE const void *makeTiledMap(const char *Tensor, char *Maps) {
  char *Map = Maps + blockIdx.x * CopyPlan::MapBytes;
  MapFields F = {/*Rank=*/2, /*Type=*/0, /*Swizzle=*/3};
  F.Sizes[0] = F.Strides[0] = 128 * TilesOfBlock;
  F.Sizes[1] = 128 * gridDim.x;
  F.Box[0] = F.Box[1] = 128;
  F.Steps[0] = F.Steps[1] = 1;
  if (threadIdx.x < 32)
    makeMap(Map, F, Tensor);
  publish(Map);
  return Map;
}

template <typename Fn>
INLINE void moveTile(const void *Map, unsigned Round, unsigned Barrier,
                     Fn Issue) {
  const int Start[5] = {int(Round % TilesOfBlock * 128), int(blockIdx.x * 128)};
  Issue(Copy{Map, nullptr, Start, toShared(Tiles) + Round % 2 * TileBytes,
             Barrier, 0, 0});
}

extern "C" __global__ void stream_loads(const char *Tensor, char *Maps,
                                        unsigned NumRounds) {
  __shared__ unsigned long long Barriers[2];
  if (threadIdx.x < 2)
    initialize(toShared(&Barriers[threadIdx.x]), 1);
  const void *Map = makeTiledMap(Tensor, Maps);
#pragma unroll 1
  for (unsigned Next = 0; Next <= NumRounds; ++Next) {
    if (threadIdx.x == 0 && Next < NumRounds) {
      unsigned Barrier = toShared(&Barriers[Next % 2]);
      expect(Barrier, TileBytes);
      moveTile(Map, Next, Barrier, [](const Copy &C) { load(2, C); });
    }
    if (Next > 0)
      wait(toShared(&Barriers[(Next - 1) % 2]), (Next - 1) / 2);
    syncThreads();
  }
}

extern "C" __global__ void stream_stores(char *Tensor, char *Maps,
                                         unsigned NumRounds) {
  for (unsigned I = threadIdx.x; I < 2 * TileBytes / 4; I += blockDim.x)
    Tiles[I] = I;
  const void *Map = makeTiledMap(Tensor, Maps);
#pragma unroll 1
  for (unsigned Round = 0; Round < NumRounds; ++Round) {
    if (threadIdx.x == 0) {
      moveTile(Map, Round, 0, [](const Copy &C) { store(2, C); });
      ASM("cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 1;" : :);
    }
    syncThreads();
  }
  ASM("cp.async.bulk.wait_group 0;" : :);
}
