//===- TensorMaps.cpp - The maps of a GPU that has TMA --------------------===//

#include "TensorMaps.h"
#include "Lexer.h"
#include <algorithm>

using namespace ptx;

namespace {
struct ElementType {
  const char *Name;
  /// So many elements form a piece, with these sizes in the two memories.
  unsigned Count, GlobalBytes, SharedBytes;
};
} // namespace

static constexpr std::array<ElementType, 16> ElementTypes = {
    {{"u8", 1, 1, 1},
     {"u16", 1, 2, 2},
     {"u32", 1, 4, 4},
     {"s32", 1, 4, 4},
     {"u64", 1, 8, 8},
     {"s64", 1, 8, 8},
     {"f16", 1, 2, 2},
     {"f32", 1, 4, 4},
     {"f32.ftz", 1, 4, 4},
     {"f64", 1, 8, 8},
     {"bf16", 1, 2, 2},
     {"tf32", 1, 4, 4},
     {"tf32.ftz", 1, 4, 4},
     {"b4x16", 2, 1, 1},
     {"b4x16_p64", 16, 8, 16},
     {"b6x16_p32", 16, 12, 16}}};

std::string NativeTensorMap::getTypeName() const {
  return ElementTypes.at(Type).Name;
}

bool NativeTensorMap::replace(const std::string &Field, unsigned Axis,
                              uint64_t Value) {
  if (Field == "global_address")
    Address = Value;
  else if (Field == "global_stride")
    Strides.at(Axis) = Value;
  else if (Field == "global_dim")
    Sizes.at(Axis) = Value;
  else if (Field == "box_dim")
    Box.at(Axis) = Value;
  else if (Field == "element_stride")
    Steps.at(Axis) = Value;
  else if (Field == "rank")
    RankLessOne = Value;
  else if (Field == "elemtype")
    Type = Value;
  else if (Field == "interleave_layout")
    Interleave = Value;
  else if (Field == "swizzle_mode")
    Swizzle = Value;
  else if (Field == "swizzle_atomicity")
    Atomicity = Value;
  else if (Field == "fill_mode")
    Fill = Value;
  else
    return false;
  return true;
}

/// The ISA has a table for each mode. In it, the cells of each line of 128
/// bytes are permuted by the number of that line, and the lines repeat.
static uint64_t swizzle(uint64_t Address, unsigned Mode, unsigned Atomicity) {
  constexpr std::array<unsigned, 5> Periods = {1, 2, 4, 8, 2};
  constexpr std::array<unsigned, 4> CellSizes = {16, 32, 32, 64};
  unsigned Cell = Mode == 3 ? CellSizes.at(Atomicity) : 16;
  uint64_t Line = Address / 128, Index = Address % 128 / Cell,
           InCell = Address % Cell;
  if (Mode == 3 && Atomicity == 2 && Line % 2 == 1)
    InCell = InCell / 16 * 16 + (InCell + 8) % 16;
  Index ^= Line % (Periods.at(Mode) * 16 / Cell);
  return 128 * Line + Cell * Index + InCell;
}

std::vector<Piece> NativeTensorMap::locate(const std::vector<int32_t> &Start,
                                           unsigned Rank, uint64_t Shared,
                                           bool IsStore) const {
  auto Require = [](bool Holds, const char *Problem) {
    if (!Holds)
      throw std::runtime_error(std::string("a tensor copy has ") + Problem);
  };
  bool HasFourRows = Start.size() != Rank;
  Require(Reserved == 0, "a map that the driver has not made");
  if (Interleave != 0)
    throw notModelled("an interleaved tensor");
  const ElementType &Element = ElementTypes.at(Type);
  Require(RankLessOne + 1U == Rank, "a map of another rank");
  Require(Shared % 128 == 0, "a misaligned address in shared memory");
  Require(int64_t(Start[0]) * Element.GlobalBytes % (16 * Element.Count) == 0,
          "a box whose start is misaligned");
  Require(!HasFourRows || Box[1] == 1, "four rows of a box that has several");
  Require(!IsStore || *std::min_element(Start.begin(), Start.end()) >= 0,
          "a negative coordinate in a store");

  std::array<unsigned, 5> Counts = {};
  unsigned NumRows = HasFourRows ? 4 : 1;
  for (unsigned Axis = 1; Axis < Rank; ++Axis) {
    Require(Steps[Axis] != 0, "an element stride of 0");
    NumRows *= Counts[Axis] = (Box[Axis] + Steps[Axis] - 1) / Steps[Axis];
  }
  constexpr std::array<unsigned, 5> Spans = {0, 32, 64, 128, 96};
  unsigned Pitch =
      std::max(Box[0] / Element.Count * Element.SharedBytes, Spans.at(Swizzle));
  auto IsInside = [&](unsigned Axis, int64_t Coordinate) {
    return Coordinate >= 0 && Coordinate <= uint32_t(Sizes[Axis] - 1);
  };

  std::vector<Piece> Pieces;
  for (unsigned Row = 0; Row < NumRows; ++Row) {
    uint64_t RowAddress = Address;
    bool IsRowInside = true;
    for (unsigned Axis = 1, Rest = Row; Axis < Rank; Rest /= Counts[Axis++]) {
      int64_t Coordinate =
          HasFourRows
              ? Start[1 + Row]
              : Start[Axis] + int64_t(Rest % Counts[Axis]) * Steps[Axis];
      IsRowInside &= IsInside(Axis, Coordinate);
      RowAddress += Coordinate * Strides[Axis - 1];
    }
    for (int64_t I = 0; I < Box[0] / Element.Count; ++I) {
      int64_t Column = Start[0] + I * Element.Count;
      uint64_t Plain = Shared + uint64_t(Row) * Pitch + I * Element.SharedBytes;
      Piece &P = Pieces.emplace_back(
          Piece{swizzle(Plain, Swizzle, Atomicity), {}, Element.GlobalBytes});
      if (IsRowInside && IsInside(0, Column))
        P.Global = RowAddress + Column / Element.Count * Element.GlobalBytes;
    }
  }
  return Pieces;
}
