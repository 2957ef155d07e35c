//===- Kernel.cpp - Launching an .entry -----------------------------------===//

#include "Kernel.h"
#include "ThreadGroup.h"
#include <list>

using namespace ptx;

static constexpr unsigned MaxThreadsOfBlock = 1024;

static uint64_t getVolume(const std::array<unsigned, 3> &Extent) {
  return uint64_t(Extent[0]) * Extent[1] * Extent[2];
}

static uint64_t readSpecialRegister(const std::string &Name,
                                    const Launch &Shape, uint64_t Block,
                                    unsigned Thread) {
  if (size_t Dot = Name.find('.'); Dot != std::string::npos) {
    std::string Stem = Name.substr(0, Dot);
    size_t Axis = std::string_view("xyz").find(Name.substr(Dot + 1));
    bool IsOfBlock = Stem == "%tid" || Stem == "%ntid";
    if (Axis > 2 || (!IsOfBlock && Stem != "%ctaid" && Stem != "%nctaid"))
      throw notModelled(Name);
    const std::array<unsigned, 3> &Extent =
        IsOfBlock ? Shape.Block : Shape.Grid;
    uint64_t Index = IsOfBlock ? Thread : Block;
    for (size_t Inner = 0; Inner < Axis; ++Inner)
      Index /= Extent[Inner];
    return startsWith(Stem, "%n") ? Extent[Axis] : Index % Extent[Axis];
  }
  unsigned Lane = Thread % WarpSize;
  auto Below = uint32_t(lowBits(Lane)), UpTo = uint32_t(lowBits(Lane + 1));
  const std::pair<const char *, uint64_t> Others[] = {
      {"%laneid", Lane},
      {"%lanemask_eq", UpTo - Below},
      {"%lanemask_lt", Below},
      {"%lanemask_le", UpTo},
      {"%lanemask_ge", ~Below},
      {"%lanemask_gt", ~UpTo},
      {"%warpid", Thread / WarpSize},
      {"%smid", 0},
      {"%envreg1", Shape.GridWorkspace >> 32},
      {"%envreg2", uint32_t(Shape.GridWorkspace)},
      {"%dynamic_smem_size", Shape.DynamicSharedBytes}};
  for (auto [Known, Value] : Others)
    if (Name == Known)
      return Value;
  throw notModelled(Name);
}

/// Opens each barrier that all its threads have reached. Returns whether there
/// was one.
static bool openBarriers(const Function &F, std::vector<ThreadGroup> &Groups,
                         unsigned NumThreads) {
  struct Arrival {
    ThreadGroup &G;
    size_t PC;
    unsigned Lane;
  };
  struct Barrier {
    std::vector<Arrival> Arrivals;
    uint64_t Expected, NumTrue;
  };
  std::map<uint64_t, Barrier> Barriers;
  for (const ThreadGroup &G : Groups)
    NumThreads -=
        NumLanes - std::count(G.Released.begin(), G.Released.end(), 0);
  for (ThreadGroup &G : Groups) {
    for (const auto &[PC, Mask] : G.AtBlockBarrier) {
      for (unsigned L = 0; L < NumLanes; ++L) {
        if (!Mask[L])
          continue;
        auto Operand = [&, &I = F.Body[PC]](unsigned N) {
          return G.Registers[I.Operands[N]][L];
        };
        Barrier &B = Barriers[Operand(0)];
        B.Arrivals.push_back({G, PC, L});
        B.Expected = Operand(1) ? Operand(1) : NumThreads;
        B.NumTrue += Operand(2) & 1;
      }
    }
  }
  bool HasOpened = false;
  for (const auto &[Number, B] : Barriers) {
    if (B.Arrivals.size() != B.Expected)
      continue;
    HasOpened = true;
    for (const auto &[G, PC, Lane] : B.Arrivals) {
      G.Registers[F.Body[PC].Result][Lane] = B.NumTrue;
      G.release(PC, Lane);
    }
  }
  return HasOpened;
}

namespace {
/// The function, the memory and the launch must outlive it.
class Block {
public:
  Block(const Function &F, Memory &Variables, const Launch &Shape,
        uint64_t Index);
  /// Gives each thread a turn. False once none can go on.
  bool advance();

private:
  bool runTurn();

  const Function &F;
  const Launch &Shape;
  uint64_t Index, NumSteps = 0;
  std::vector<ThreadGroup> Groups;
};
} // namespace

Block::Block(const Function &F, Memory &Variables, const Launch &Shape,
             uint64_t Index)
    : F(F), Shape(Shape), Index(Index) {
  unsigned NumThreads = getVolume(Shape.Block);
  Variables.startBlock(NumThreads, Shape.DynamicSharedBytes,
                       Shape.FillsLocalMemory || Variables.Device,
                       Shape.FillsSharedMemory || Variables.Device);
  for (unsigned First = 0; First < NumThreads; First += NumLanes) {
    ThreadGroup &G = Groups.emplace_back(F, Variables, First);
    for (const auto &[Name, Register] : F.SpecialRegisters)
      for (unsigned L = 0; L < NumLanes; ++L)
        G.Registers[Register][L] =
            readSpecialRegister(Name, Shape, Index, First + L);
    G.start(std::min(NumLanes, NumThreads - First));
  }
}

bool Block::runTurn() {
  uint64_t Before = NumSteps;
  for (ThreadGroup &G : Groups)
    NumSteps += G.advance(Shape.Approximation);
  if (NumSteps > Shape.MaxSteps)
    throw std::runtime_error(F.Name + " does not end");
  if (openBarriers(F, Groups, getVolume(Shape.Block)) || NumSteps != Before)
    return true;
  for (const ThreadGroup &G : Groups)
    G.checkThatAllEnded();
  return false;
}

bool Block::advance() {
  try {
    return runTurn();
  } catch (const std::runtime_error &Error) {
    throw std::runtime_error("block " + std::to_string(Index) + ": " +
                             Error.what());
  }
}

static void runBlocksInTurns(const Function &F, const Launch &Shape) {
  std::vector<Memory> OfBlocks(getVolume(Shape.Grid), F.Variables);
  std::list<Block> Running;
  for (Memory &Variables : OfBlocks)
    Running.emplace_back(F, Variables, Shape, Running.size());
  while (!Running.empty())
    Running.remove_if([](Block &Each) { return !Each.advance(); });
}

Kernel::Kernel(const File &Source, const std::string &Name) {
  auto Found = Source.Definitions.find(Name);
  if (Found == Source.Definitions.end() || !Found->second.IsKernel)
    throw std::runtime_error("there is no .entry " + Name);
  F = parseFunction(Source, Name);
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

void Kernel::launch(const Launch &Shape,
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
  if (Shape.GridWorkspace != 0)
    return runBlocksInTurns(F, Shape);
  for (uint64_t Index = 0; Index < getVolume(Shape.Grid); ++Index)
    for (Block Only(F, F.Variables, Shape, Index); Only.advance();)
      ;
}
