//===- CopyCases.cpp - Random maps, boxes and pipelines -------------------===//

#include "CopyCases.h"
#include "CopyPlan.h"
#include <algorithm>
#include <cstring>
#include <numeric>
#include <random>
#include <sstream>

using namespace ptx;

namespace {

/// In the order of KernelNames.
enum class Action : uint8_t { Load, Store, ReduceBox, Reduce };
/// The numbers of tensormap.replace.
enum : unsigned {
  U32 = 2,
  S32,
  U64,
  S64,
  F16,
  F32,
  F32FTZ,
  F64,
  BF16,
  TF32FTZ = 12,
  Dense4,
  Padded4,
  Padded6
};
/// Variants of loads and stores. Those from 1 to 5 are ranks.
enum : unsigned { FourRows = 6, Masked };

class Generator {
public:
  Generator(unsigned Seed, bool HasBlackwell)
      : Does(Action(std::max(int(Seed % 6) - 2, 0))), Random(Seed),
        HasBlackwell(HasBlackwell) {}

  /// False if the plan is too large.
  bool draw();

  const Action Does;
  std::mt19937 Random;
  CopyPlan Plan = {};

private:
  unsigned below(unsigned Limit) { return Random() % Limit; }
  unsigned oneOf(std::initializer_list<unsigned> Choices) {
    return Choices.begin()[below(Choices.size())];
  }
  unsigned getBits() const {
    constexpr unsigned Bits[] = {8,  16, 32, 32, 64, 64, 16, 32,
                                 32, 64, 16, 32, 32, 4,  4,  6};
    return Bits[Plan.Map.Type];
  }
  bool hasFourRows() const {
    return Does <= Action::Store && Plan.Variant == FourRows;
  }
  /// Returns the rank, or 0 for a copy without a map.
  unsigned drawVariant();
  void drawFormat();
  bool drawShape();
  bool drawStarts();

  bool HasBlackwell;
};

} // namespace

static constexpr const char *KernelNames[] = {
    "copy_loads", "copy_stores", "copy_box_reductions", "copy_reductions"};

unsigned Generator::drawVariant() {
  constexpr unsigned RanksOfReductions[] = {2, 1, 3, 4, 5, 2, 2, 2};
  Plan.Variant = below(Does > Action::Store   ? 8
                       : !HasBlackwell        ? 6
                       : Does == Action::Load ? 7
                                              : 8);
  // A sum has the most types.
  if (Does == Action::ReduceBox && below(3) == 0)
    Plan.Variant = 0;
  if (Does > Action::Store)
    return Does == Action::Reduce ? 0 : RanksOfReductions[Plan.Variant];
  return Plan.Variant == Masked ? 0 : hasFourRows() ? 2 : Plan.Variant;
}

void Generator::drawFormat() {
  MapFields &M = Plan.Map;
  M.Type = below(HasBlackwell ? 16 : 13);
  if (Does == Action::Store && M.Type == Padded4)
    M.Type = Padded6;
  if (Does == Action::ReduceBox)
    M.Type = Plan.Variant == 0 ? oneOf({U32, S32, U64, F16, F32, F32FTZ, BF16})
             : Plan.Variant <= 2 ? oneOf({U32, S32, U64, S64, F16, BF16})
             : Plan.Variant <= 4 ? unsigned(U32)
                                 : oneOf({U32, U64});
  M.Fill = M.Type >= F16 && M.Type <= TF32FTZ && below(3) == 0;
  M.Swizzle = M.Type >= Padded4 ? oneOf({0, 3}) : below(HasBlackwell ? 5 : 4);
  if (HasBlackwell && M.Swizzle == 3)
    M.Atomicity = M.Type >= Padded4 ? below(2) : oneOf({0, 0, 1, 2, 3});
}

bool Generator::drawShape() {
  MapFields &M = Plan.Map;
  constexpr unsigned ChunksOfSwizzle[] = {0, 2, 4, 8, 6};
  unsigned Span = ChunksOfSwizzle[M.Swizzle];
  unsigned Chunks = M.Type >= Padded4 ? 8
                    : Span == 0       ? 1 + below(oneOf({4, 40}))
                    : below(3) == 0   ? 1 + below(Span)
                                      : Span;
  M.Box[0] = M.Type >= Padded4 ? 128 : Chunks * 128 / getBits();
  M.Sizes[0] = M.Type >= Padded4
                   ? 128 * (1 + below(3))
                   : (1 + below(3 * M.Box[0])) << (M.Type == Dense4);
  M.Steps[0] = 1;
  uint64_t Bytes = M.Sizes[0] * getBits() / 8;
  unsigned Rows = hasFourRows() ? 4 : 1;
  for (unsigned Axis = 1; Axis < M.Rank; ++Axis) {
    M.Box[Axis] = hasFourRows() ? 1 : 1 + below(oneOf({1, 4, 70}));
    M.Steps[Axis] = hasFourRows() || below(3) != 0 ? 1 : 1 + below(8);
    M.Sizes[Axis] = 1 + below(hasFourRows() ? 100 : 3 * M.Box[Axis]);
    Rows *= (M.Box[Axis] + M.Steps[Axis] - 1) / M.Steps[Axis];
    unsigned Unit = M.Type >= Padded4 ? 32 : 16;
    M.Strides[Axis - 1] = ((Bytes + Unit - 1) / Unit + below(2)) * Unit;
    Bytes = uint64_t(M.Strides[Axis - 1]) * M.Sizes[Axis];
    if (Bytes > 64 << 10)
      return false;
  }
  Plan.TensorBytes = (Bytes + 15) / 16 * 16;
  Plan.CopyBytes = Rows * M.Box[0] * getBits() / 8;
  Plan.CopySpacing = Rows * 16 * std::max(Chunks, Span);
  return M.Box[0] <= 256;
}

/// Loads start anywhere around the tensor. Stores must not overlap, so each
/// gets its own cell of a grid that reaches beyond the tensor.
bool Generator::drawStarts() {
  const MapFields &M = Plan.Map;
  unsigned Count = Plan.NumRounds * Plan.CopiesOfRound, NumCells = 1;
  unsigned Unit = M.Type >= Padded4 ? 128 : 128 / getBits();
  std::array<unsigned, 5> CellsOfAxis = {};
  for (unsigned Axis = 0; Axis < M.Rank; ++Axis)
    NumCells *= CellsOfAxis[Axis] = M.Sizes[Axis] / M.Box[Axis] + 1;
  std::vector<unsigned> Cells(hasFourRows() ? CellsOfAxis[1] : NumCells);
  std::iota(Cells.begin(), Cells.end(), 0);
  std::shuffle(Cells.begin(), Cells.end(), Random);
  if (Does != Action::Load && Cells.size() < Count * (hasFourRows() ? 4 : 1))
    return false;

  for (unsigned I = 0; I < Count; ++I) {
    for (unsigned Place = 0; Place < (hasFourRows() ? 5 : M.Rank); ++Place) {
      unsigned Axis = hasFourRows() ? std::min(Place, 1U) : Place;
      int Start = int(below(M.Sizes[Axis] + 1));
      if (Does == Action::Load) {
        Start -= int(below(4) == 0 ? below(M.Box[Axis] + Unit) : 0);
      } else if (!hasFourRows()) {
        Start = int(Cells[I] % CellsOfAxis[Axis] * M.Box[Axis]);
        Cells[I] /= CellsOfAxis[Axis];
      } else if (Axis == 1) {
        Start = int(Cells[4 * I + Place - 1]);
      }
      Plan.Starts[I][Place] = Axis == 0 ? Start / int(Unit) * int(Unit) : Start;
    }
  }
  return true;
}

bool Generator::draw() {
  Plan = {};
  Plan.Style = CopyPlan::StyleID(below(CopyPlan::NumStyles));
  Plan.NumRounds = 1 + below(6);
  Plan.NumStages = 1 + below(CopyPlan::MaxStages);
  // With many, the queue fills up.
  Plan.CopiesOfRound = 1 + below(oneOf({1, 4, 40}));
  Plan.ByteMask = below(1 << 16);
  Plan.SkipsLastWait = HasBlackwell && below(2) == 0;
  Plan.FirstOffset = 128 * below(8);
  unsigned Count = Plan.NumRounds * Plan.CopiesOfRound;
  if (Count > CopyPlan::MaxCopies)
    return false;
  Plan.Map.Rank = drawVariant();
  if (Plan.Map.Rank != 0) {
    drawFormat();
    if (!drawShape() || !drawStarts())
      return false;
  } else {
    Plan.Map = {1, 0, 0, 0, 0, {16}, {}, {16}, {1}};
    Plan.CopySpacing = Plan.CopyBytes = 16 * (1 + below(oneOf({4, 200})));
    Plan.TensorBytes = Count * (Plan.CopyBytes + 16);
    for (unsigned I = 0; I < Count; ++I)
      Plan.Starts[I][0] = int(I * (Plan.CopyBytes + 16));
  }
  Plan.CopySpacing = (Plan.CopySpacing + 127) / 128 * 128;
  // A whole warp makes each copy 32 times, which takes the model long.
  return Plan.CopiesOfRound * Plan.CopySpacing <=
         (Plan.Style == CopyPlan::WholeWarp
              ? 1024
              : (CopyPlan::SharedBytes - Plan.FirstOffset) / Plan.NumStages);
}

CopyCase::CopyCase(unsigned Seed, bool HasBlackwell) {
  Generator G(Seed, HasBlackwell);
  while (!G.draw())
    ;
  const CopyPlan &Plan = G.Plan;
  Buffer Words(sizeof Plan / 4);
  std::memcpy(Words.data(), &Plan, sizeof Plan);
  size_t OfRounds =
      size_t(Plan.NumRounds) * Plan.CopiesOfRound * Plan.CopySpacing;
  // Some floats are tiny, and some lie halfway between two tf32.
  Buffer Data((Plan.TensorBytes + OfRounds) / 4);
  for (uint32_t &Word : Data) {
    constexpr uint32_t Masks[] = {0x80FFFFFF, 0x80FFFFFF, 0xFFFFF000, ~0U, ~0U};
    Word = G.Random();
    Word &= Masks[G.Random() % std::size(Masks)];
  }
  size_t OutputBytes = CopyPlan::MapBytes + Plan.TensorBytes +
                       (G.Does == Action::Load ? OfRounds : 0);
  // A producer needs a warp of its own.
  unsigned Threads = 32 * (2 + G.Random() % 3);
  if (Plan.Style != CopyPlan::Producer && Plan.Style != CopyPlan::WholeWarp &&
      G.Random() % 3 == 0)
    Threads -= G.Random() % 33;
  Work = {KernelNames[size_t(G.Does)],
          {1, 1},
          Threads,
          {Words, Data},
          OutputBytes / 4};

  std::ostringstream OS;
  OS << "case " << Seed << " (" << Work.Kernel << ", variant " << Plan.Variant
     << ", style " << Plan.Style << ", type " << Plan.Map.Type << ", swizzle "
     << Plan.Map.Swizzle << "." << Plan.Map.Atomicity << ", fill "
     << Plan.Map.Fill << ", rows of " << Plan.Map.Box[0] << ")";
  Description = OS.str();
}

std::string CopyCase::compare(const Buffer &Native,
                              const Buffer &Emulated) const {
  // The maps differ.
  auto [Theirs, Ours] =
      std::mismatch(Native.begin() + CopyPlan::MapBytes / 4, Native.end(),
                    Emulated.begin() + CopyPlan::MapBytes / 4);
  if (Theirs == Native.end())
    return "";
  std::ostringstream OS;
  OS << Description << ": word " << Theirs - Native.begin() << " is 0x"
     << std::hex << *Ours << ", but natively 0x" << *Theirs;
  return OS.str();
}
