//===- Tiles.cpp - A wmma.mma as several mma.sync -------------------------===//

#include "Ops/Matrix/Tiles.h"
#include "Ops/Matrix/BuildProduct.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;

/// A factor of halves always has this many, and may repeat them.
static constexpr unsigned WordsOfHalves = 8;

TileBuilder::TileBuilder(const TiledProduct &Record, StringRef Opcode,
                         const Options &Opts)
    : Opts(Opts), NumParts(Record.NumParts), Split(Record.Split) {
  OpcodeParts Parts = Record.match(Opcode).value_or(OpcodeParts());
  SmallVectorImpl<StringRef> &Types = Parts.Types;
  // A product of halves names only the types of D and C.
  if (Types.size() == 2) {
    TypeOfD = Types[0] == "f16" ? Half : Float;
    TypeOfC = Types[1] == "f16" ? Half : Float;
    StringRef Sum = TypeOfC == TypeOfD ? Types[0] : "f32";
    Types.assign({Sum, "f16", "f16", Sum});
  }
  StringRef Shape = Record.PartShape;
  // A T4 does not transpose its integers.
  if (Split == TiledProduct::BTransposed && Types[0] == "s32" &&
      Opts.SourceSM < 80) {
    Shape = "m8n8k16";
    NumParts = 4;
    Split = TiledProduct::B;
  }
  Part = findProduct(Shape, Parts.PassedOn + "." + join(Types, "."));
  if (Part && !TypeOfD)
    TypeOfC = TypeOfD = Part->Sum;
}

SmallVector<Product::OperandList> TileBuilder::getOperandLists() const {
  unsigned OfB = Part->getWordsPerRow(), OfA = Part->M / 8 * OfB;
  (Split == TiledProduct::B ? OfB : OfA) *= NumParts;
  if (Split == TiledProduct::BTransposed)
    std::swap(OfA, OfB);
  if (Part->A == Half)
    OfA = OfB = WordsOfHalves;
  return {{NumParts * getSumWords(TypeOfD)},
          {OfA},
          {OfB},
          {NumParts * getSumWords(TypeOfC)}};
}

Expected<Words> TileBuilder::build(IRBuilderBase &B,
                                   ArrayRef<Value *> Operands) const {
  SmallVector<Product::OperandList> Whole = getOperandLists(),
                                    OfPart = Part->getOperandLists();
  ArrayRef<Value *> Rows = Operands, Columns = Rows.drop_front(Whole[1].Size),
                    C = Columns.drop_front(Whole[2].Size);
  if (Split == TiledProduct::BTransposed)
    std::swap(Rows, Columns);
  FragmentBuilder Fragments(B, Opts.Target);
  auto Convert = [&](const Words &Sums, std::optional<FormatID> From,
                     std::optional<FormatID> To) {
    return From && To ? Fragments.convertSums(Sums, *From, *To) : Sums;
  };
  Words D;
  for (unsigned Index : seq(NumParts)) {
    auto GetPart = [&](ArrayRef<Value *> All, size_t Size, bool IsSplit) {
      return Words(All.slice(IsSplit ? Index * Size : 0, Size));
    };
    Words Given = GetPart(Rows, OfPart[1].Size, Split != TiledProduct::B);
    Given.append(GetPart(Columns, OfPart[2].Size, Split == TiledProduct::B));
    Given.append(Convert(GetPart(C, getSumWords(TypeOfC), /*IsSplit=*/true),
                         TypeOfC, Part->Sum));
    Expected<Words> Sums = buildProduct(B, *Part, Given, Opts);
    if (!Sums)
      return Sums.takeError();
    D.append(Convert(*Sums, Part->Sum, TypeOfD));
  }
  return D;
}
