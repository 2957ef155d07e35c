//===- ParseWMMA.cpp - wmma, from sm_75 on --------------------------------===//
//
// PTX does not document the layout of a fragment. These tables say what the
// machine code of ptxas 13.2 loads, from sm_75 to sm_120.
//
//===----------------------------------------------------------------------===//

#include "Parser.h"
#include <regex>

using namespace ptx;

namespace {

/// A row and a column.
using Place = std::pair<unsigned, unsigned>;

class FragmentLayout {
public:
  /// \p Matrix is 'a', 'b', or another letter for sums.
  FragmentLayout(const std::string &Shape, char Matrix, const MatrixType &Type,
                 unsigned SM);

  unsigned getElementsPerWord() const { return 32 / Type.Bits; }
  /// Of the element \p Index of \p Lane, counted through all its words.
  Place locate(unsigned Lane, unsigned Index) const;
  /// The bits of the element at \p Where, from the first lane that has it.
  uint32_t read(const Sources &S, const std::vector<Register> &Words,
                unsigned Lane, Place Where) const;

  MatrixType Type;
  unsigned Rows, Columns, NumWords;

private:
  /// A run is the neighbours that one lane has. Each entry has the line of the
  /// first quad's run, and how many runs of that quad come before it.
  std::vector<Place> Runs;
  unsigned RunLength;
  bool AreLinesColumns;
  /// For each element, row by row: the lane and the index.
  std::vector<std::pair<unsigned, unsigned>> Owners;
};

} // namespace

FragmentLayout::FragmentLayout(const std::string &Shape, char Matrix,
                               const MatrixType &Type, unsigned SM)
    : Type(Type) {
  std::smatch Sizes;
  std::regex_match(Shape, Sizes, std::regex("m(.*)n(.*)k(.*)"));
  bool IsFactor = Matrix == 'a' || Matrix == 'b';
  Rows = std::stoi(Sizes[Matrix == 'b' ? 3 : 1]);
  Columns = std::stoi(Sizes[Matrix == 'a' ? 3 : 2]);
  NumWords = IsFactor && Type.Name == "f16"
                 ? 8
                 : Rows * Columns / WarpSize / getElementsPerWord();
  RunLength = IsFactor ? getElementsPerWord() : 2;
  AreLinesColumns = IsFactor ? Matrix == 'b'
                             : Columns == 32 && (SM >= 80 || !Type.isInteger());
  if (Matrix == 'b' && Columns == 16)
    Runs = {{0, 0}, {0, 1}, {8, 0}, {8, 1}};
  else
    Runs = {{0, 0},  {8, 0},  {0, 1},  {8, 1}, {16, 0},
            {24, 0}, {16, 1}, {24, 1}, {0, 2}, {0, 3}};
  auto IsOutside = [&](Place Run) {
    return Run.first >= (AreLinesColumns ? Columns : Rows) ||
           4 * RunLength * Run.second >= (AreLinesColumns ? Rows : Columns);
  };
  Runs.erase(std::remove_if(Runs.begin(), Runs.end(), IsOutside), Runs.end());

  Owners.resize(size_t(Rows) * Columns);
  for (unsigned Lane = 0; Lane < WarpSize; ++Lane) {
    for (unsigned I = 0; I < Runs.size() * RunLength; ++I) {
      auto [Row, Column] = locate(Lane, I);
      Owners[Row * Columns + Column] = {Lane, I};
    }
  }
}

Place FragmentLayout::locate(unsigned Lane, unsigned Index) const {
  auto [Line, Before] = Runs[Index / RunLength % Runs.size()];
  Line += Lane % WarpSize / 4;
  unsigned Along = (4 * Before + Lane % 4) * RunLength + Index % RunLength;
  return AreLinesColumns ? Place(Along, Line) : Place(Line, Along);
}

uint32_t FragmentLayout::read(const Sources &S,
                              const std::vector<Register> &Words, unsigned Lane,
                              Place Where) const {
  auto [Owner, Index] = Owners[Where.first * Columns + Where.second];
  return S.Registers[Words[Index / getElementsPerWord()]]
                    [Lane / WarpSize * WarpSize + Owner] >>
             Index % getElementsPerWord() * Type.Bits &
         lowBits(Type.Bits);
}

static MatrixType takeType(ModifierSet &Parts) {
  return MatrixType(Parts.require(
      {"f16", "bf16", "tf32", "f32", "s32", "s8", "u8", "s4", "u4", "b1"}));
}

void Parser::parseFragmentAccess(ModifierSet &Parts, const std::string &Shape) {
  bool IsLoad = Parts.require({"load", "store"}) == "load";
  char Matrix = Parts.require({"a", "b", "c", "d"})[0];
  bool IsByRows = Parts.require({"row", "col"}) == "row";
  FragmentLayout Layout(Shape, Matrix, takeType(Parts), Source.SM);
  Space Where = Parts.takeSpace();
  Parts.finish();
  auto [Words, At] = parseValuesAndAddress(IsLoad);
  if (Words.size() != Layout.NumWords)
    throw notModelled("a fragment of this size");
  Register Stride = accept(",")
                        ? parseOperand(32)
                        : addRegister(IsByRows ? Layout.Columns : Layout.Rows);

  Register AllLanes = addRegister(lowBits(WarpSize));
  emitWarpSync(AllLanes);
  std::vector<Register> Loaded;
  Loaded.reserve(Words.size());
  for (unsigned W = 0; W < Words.size(); ++W) {
    Loaded.push_back(emitForWholeWarp(
        [=, At = At, Given = Words[W]](const Sources &S, unsigned Lane) {
          unsigned Bits = Layout.Type.Bits, Bytes = (Bits + 7) / 8;
          uint32_t Word = IsLoad ? 0 : S.Registers[Given][Lane];
          for (unsigned I = 0; I < 32 / Bits; ++I) {
            auto [Row, Column] = Layout.locate(Lane, W * 32 / Bits + I);
            uint64_t Step = uint32_t(S.Registers[Stride][Lane]);
            uint64_t Bit =
                Bits * (IsByRows ? Row * Step + Column : Column * Step + Row);
            Memory::Request Element{
                Where, S.Registers[At.Base][Lane] + At.Offset + Bit / 8, Bytes,
                Bytes, S.FirstThread + Lane};
            uint32_t Code = Word >> I * Bits;
            if (!IsLoad) {
              S.Variables.write(Element, &Code);
              continue;
            }
            std::memcpy(&Code, S.Variables.read(Element), Bytes);
            Word |= (Code >> Bit % 8 & lowBits(Bits)) << I * Bits;
          }
          return Word;
        }));
  }
  emitWarpSync(AllLanes);
  for (size_t W = 0; IsLoad && W < Words.size(); ++W)
    extract(Words[W], Loaded[W], 0, 32);
}

void Parser::parseFragmentProduct(ModifierSet &Parts,
                                  const std::string &Shape) {
  // The layouts in memory make no difference in registers.
  Parts.require({"row", "col"});
  Parts.require({"row", "col"});
  MatrixType TypeOfD = takeType(Parts), TypeOfC = takeType(Parts),
             Element("f16");
  // A product of halves names only the types of D and C.
  if (TypeOfC.Name != "f16" && TypeOfC.Name != "f32") {
    Element = TypeOfC;
    Parts.require({Element.Name});
    TypeOfC = takeType(Parts);
  }
  bool IsMixed = TypeOfC.Name != TypeOfD.Name;
  DotProduct Dot = takeDotProduct(Parts, Source.SM, Element,
                                  IsMixed ? MatrixType("f32") : TypeOfD);
  Parts.finish();
  FragmentLayout OfD(Shape, 'd', TypeOfD, Source.SM),
      OfA(Shape, 'a', Element, Source.SM), OfB(Shape, 'b', Element, Source.SM),
      OfC(Shape, 'c', TypeOfC, Source.SM);
  std::vector<Register> D = parseFragment(OfD.NumWords),
                        A = parseFragment(OfA.NumWords),
                        B = parseFragment(OfB.NumWords),
                        C = parseFragment(OfC.NumWords), Results;
  for (unsigned W = 0; W < D.size(); ++W) {
    Results.push_back(emitForWholeWarp([=](const Sources &S, unsigned Lane) {
      uint32_t Word = 0;
      for (unsigned I = 0; I < OfD.getElementsPerWord(); ++I) {
        auto [Row, Column] = OfD.locate(Lane, W * OfD.getElementsPerWord() + I);
        std::vector<Factor> Left, Right;
        for (unsigned K = 0; K < OfA.Columns; ++K) {
          Left.push_back(Element.decode(OfA.read(S, A, Lane, {Row, K})));
          Right.push_back(Element.decode(OfB.read(S, B, Lane, {K, Column})));
        }
        uint32_t Sum = OfC.read(S, C, Lane, {Row, Column});
        if (IsMixed)
          Sum = F32.encode(TypeOfC.decode(Sum).Value);
        Sum = Dot.compute(Left, Right, Sum);
        if (IsMixed && TypeOfD.Bits == 16)
          Sum = F16.encode(F32.decode(Sum));
        Word |= Sum << I * TypeOfD.Bits;
      }
      return Word;
    }));
  }
  for (size_t W = 0; W < D.size(); ++W)
    extract(D[W], Results[W], 0, 32);
}

void Parser::parseWMMA(const std::string &Mnemonic) {
  if (Source.SM < 75)
    throw notModelled(Mnemonic + " before sm_75");
  ModifierSet Parts(Mnemonic);
  Parts.require({"sync"});
  Parts.take({"aligned"});
  std::string Shape = Parts.require(
      {"m16n16k16", "m32n8k16", "m8n32k16", "m16n16k8", "m8n8k32", "m8n8k128"});
  Current.IsCounted = true;
  if (Parts.take({"mma"}).empty())
    parseFragmentAccess(Parts, Shape);
  else
    parseFragmentProduct(Parts, Shape);
}
