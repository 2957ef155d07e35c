//===- Kernel.cpp - Launching an .entry -----------------------------------===//

#include "Kernel.h"
#include "Block.h"
#include <list>

using namespace ptx;

static constexpr unsigned MaxThreadsOfBlock = 1024;

static std::vector<uint64_t> runBlocksInTurns(const Function &F,
                                              const Launch &Shape) {
  std::vector<Memory> OfBlocks(getVolume(Shape.Grid), F.Variables);
  std::list<Block> Blocks;
  for (Memory &Variables : OfBlocks)
    Blocks.emplace_back(F, Variables, Shape, Blocks.size());
  for (bool IsRunning = true; std::exchange(IsRunning, false);)
    for (Block &Each : Blocks)
      IsRunning |= Each.advance();
  std::vector<uint64_t> Counts;
  for (const Block &Each : Blocks)
    Each.reportCounts(Counts);
  return Counts;
}

Kernel::Kernel(const File &Source, const std::string &Name) {
  auto Found = Source.Definitions.find(Name);
  if (Found == Source.Definitions.end() || !Found->second.IsKernel)
    throw std::runtime_error("there is no .entry " + Name);
  F = parseFunction(Source, Name);
  Unused = F.Variables;
}

uint64_t Kernel::addBuffer(const std::string &Name, uint64_t Size,
                           const void *Contents) {
  // cudaMalloc promises this alignment.
  Region &R = F.Variables.allocate(Name, Space::Global, Size, 256);
  if (const auto *Bytes = static_cast<const uint8_t *>(Contents))
    R.initialize({Bytes, Bytes + Size});
  return R.Address;
}

const Region &Kernel::get(const std::string &Name) const {
  if (const Region *R = F.Variables.find(Name))
    return *R;
  throw std::runtime_error("there is no variable " + Name);
}

std::vector<uint64_t> Kernel::getParameterSizes() const {
  std::vector<uint64_t> Sizes;
  Sizes.reserve(F.KernelParameters.size());
  for (const std::string &Name : F.KernelParameters)
    Sizes.push_back(get(Name).Size);
  return Sizes;
}

std::vector<uint64_t> Kernel::launch(const Launch &Shape,
                                     const std::vector<Argument> &Arguments) {
  if (Arguments.size() != F.KernelParameters.size())
    throw std::runtime_error(F.Name + " takes " +
                             std::to_string(F.KernelParameters.size()) +
                             " arguments");
  if (getVolume(Shape.Block) - 1 >= MaxThreadsOfBlock)
    throw std::runtime_error("a block has 1 to " +
                             std::to_string(MaxThreadsOfBlock) + " threads");
  for (size_t I = 0; I < Arguments.size(); ++I) {
    Region &Parameter = *F.Variables.find(F.KernelParameters[I]);
    if (Arguments[I].size() != Parameter.Size)
      throw std::runtime_error(Parameter.Name + " has " +
                               std::to_string(Parameter.Size) + " bytes");
    Parameter.initialize(Arguments[I]);
  }
  if (F.UsesClusters && Shape.BlocksOfCluster != 1)
    throw notModelled("a cluster of several blocks");
  F.Variables.CancelBlock = [] { return std::array<uint32_t, 4>(); };
  if (Shape.GridWorkspace != 0)
    return runBlocksInTurns(F, Shape);
  std::vector<uint64_t> Counts;
  uint64_t Next = 0;
  std::mt19937 Random(Shape.Seed);
  F.Variables.CancelBlock = [&]() -> std::array<uint32_t, 4> {
    if (Next == getVolume(Shape.Grid) || Random() % 4 == 0)
      return {};
    uint64_t Index = Next++;
    auto [X, Y, Z] = Shape.Grid;
    return {uint32_t(Index % X), uint32_t(Index / X % Y),
            uint32_t(Index / X / Y), 1};
  };
  while (Next < getVolume(Shape.Grid)) {
    Block Only(F, F.Variables, Shape, Next++);
    while (Only.advance())
      ;
    Only.reportCounts(Counts);
  }
  return Counts;
}
