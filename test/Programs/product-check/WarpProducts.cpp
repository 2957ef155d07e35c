//===- WarpProducts.cpp - Inputs for one mma in each warp -----------------===//

#include "WarpProducts.h"
#include "Function.h"
#include <regex>

using namespace ptx;

static constexpr unsigned NumColumns = 8;
/// The words that each thread reads and writes.
static constexpr size_t InputWords = 16, OutputWords = 4;

static void fillTypical(Matrices &M, Dice &D) {
  for (Matrix *Each : {&M.A, &M.B, &M.ScalesOfA, &M.ScalesOfB, &M.C})
    for (uint32_t &Code : Each->Codes)
      Code = D.typical(Each->Type);
}

/// As large as the type of the sums allows.
static void fillRandom(Matrices &M, Dice &D) {
  double Most = M.C.Type.Bits == 16 ? 64 : 0x1p40;
  for (Matrix *Each : {&M.A, &M.B, &M.ScalesOfA, &M.ScalesOfB, &M.C})
    for (uint32_t &Code : Each->Codes)
      Code =
          D.within(Each->Type, Each->Type.Name == "ue8m0" ? 1 / Most : 0, Most);
  if (D.below(2))
    std::fill(M.C.Codes.begin(), M.C.Codes.end(), 0);
}

static void fillSingle(Matrices &M, Dice &D, unsigned Warp) {
  fillRandom(M, D);
  std::fill(M.C.Codes.begin(), M.C.Codes.end(), 0);
  for (Matrix *Side : {&M.A, &M.B}) {
    size_t Rows = Side->Codes.size() / Side->Length;
    uint32_t Used = 0;
    for (int I = 0; I < 64; ++I)
      Used |= D.any(Side->Type);
    std::fill(Side->Codes.begin(), Side->Codes.end(), 0);
    for (size_t Row = 0; Row < Rows; ++Row)
      Side->at(Row, Warp % Side->Length) =
          Side->Type.Bits <= 8 ? (Warp * Rows + Row) & Used
                               : D.within(Side->Type, 0, 0x1p60);
  }
}

static void fillSpecial(Matrices &M, Dice &D) {
  fillRandom(M, D);
  for (Matrix *Each : {&M.A, &M.B, &M.ScalesOfA, &M.ScalesOfB, &M.C})
    for (unsigned Left = Each->Codes.empty() ? 0 : D.below(4); Left > 0; --Left)
      Each->Codes[D.below(Each->Codes.size())] = D.special(Each->Type);
}

/// Where the one side is huge, the other is tiny. Each k or block has its turn.
static void fillExtreme(Matrices &M, Dice &D) {
  fillRandom(M, D);
  if (M.C.Type.isInteger()) {
    for (uint32_t &Code : M.C.Codes)
      Code = 0x80000000 + D.below(1 << 18) - (1 << 17);
    return;
  }
  bool HasScales = M.ScalesOfA.Length != 0;
  std::array Sides = {HasScales ? &M.ScalesOfA : &M.A,
                      HasScales ? &M.ScalesOfB : &M.B};
  if (Sides[0]->Type.Bits <= 16 && !HasScales && Sides[0]->Type.Name != "bf16")
    return;
  using Range = std::pair<double, double>;
  bool IsNarrow = Sides[0]->Type.Name == "ue4m3";
  const Range Tiny{0, IsNarrow ? 0x1p-6 : 0x1p-125},
      Huge{IsNarrow ? 256 : 0x1p125, 0x1p128}, Middle{0x1p-30, 1};
  std::fill(M.C.Codes.begin(), M.C.Codes.end(), 0);
  // Otherwise the results are near the end of the range themselves.
  bool Cancels = D.below(4) != 0, IsLow = D.below(2);
  for (size_t I = 0; I < Sides[0]->Length; ++I) {
    if (D.below(2))
      std::swap(Sides[0], Sides[1]);
    for (Matrix *Side : Sides) {
      auto [Least, Most] = Side == Sides[0] ? (Cancels || IsLow ? Tiny : Huge)
                                            : (Cancels ? Huge : Middle);
      for (size_t Row = 0; Row < Side->Codes.size() / Side->Length; ++Row)
        Side->at(Row, I) = D.within(Side->Type, Least, Most);
    }
  }
}

/// The exponents of each factor lie close together, as a fast path wants them.
/// How close, and where, varies from inside its limits to just outside.
static void fillClustered(Matrices &M, Dice &D) {
  fillRandom(M, D);
  bool HasScales = M.ScalesOfA.Type.Name == "ue8m0" && M.ScalesOfA.Length != 0;
  if (!HasScales && M.A.Type.Name != "bf16" && M.A.Type.Name != "tf32")
    return;
  std::fill(M.C.Codes.begin(), M.C.Codes.end(), 0);
  constexpr std::array Limits = {-126, -110, -77, -48, 0, 7, 15, 63};
  int Top = Limits[D.below(Limits.size())] + int(D.below(5)) - 1;
  std::array Sides = {std::pair(&M.A, &M.ScalesOfA),
                      std::pair(&M.B, &M.ScalesOfB)};
  if (D.below(2))
    std::swap(Sides[0], Sides[1]);
  for (auto [Elements, Scales] : Sides) {
    int Width = HasScales ? 2 : 28 + int(D.below(4));
    Matrix &Spread = HasScales ? *Scales : *Elements;
    for (uint32_t &Code : Spread.Codes)
      Code = D.within(Spread.Type, std::ldexp(1, Top + 1 - Width),
                      std::ldexp(0x1.FFFFFEp0, Top));
    // With many zeros, a small term is often all that a result has.
    unsigned Rarity = 1 + D.below(8);
    for (uint32_t &Code : Elements->Codes)
      Code = D.below(Rarity) == 0 ? Code : 0;
    if (HasScales) {
      std::fill_n(Elements->Codes.begin(), Elements->Length, 0);
      std::fill_n(Scales->Codes.begin(), Scales->Length, D.below(8) ? 0 : 255);
    }
    Top = D.below(4) == 0 && Top < 0 ? Top : -int(D.below(40));
  }
}

WarpProducts::WarpProducts(const std::string &Kernel, Operands Kind,
                           unsigned Count)
    : Work{Kernel, {Count / 8, 1}, 256, {{}}, OutputWords * WarpSize * Count} {
  static const std::regex Syntax(
      "product_(?:m8_)?k([0-9]+)_([^_]+)_([^_]+)_([^_]+)"
      "(_satfinite|_xor|_and)?(?:_[mf][^_]+)?"
      "(?:_(ue[^_]+)_([124])X(?:_implied)?)?"
      "(?:_at([0-3]{4}))?");
  std::smatch Parts;
  if (!std::regex_match(Kernel, Parts, Syntax))
    throw std::runtime_error("the name " + Kernel + " describes no product");
  NumRows = startsWith(Kernel, "product_m8") ? 8 : 16;
  size_t K = std::stoi(Parts[1]),
         NumBlocks = Parts[7].matched ? std::stoi(Parts[7]) : 0;
  MatrixType Scale(Parts[6].matched ? Parts.str(6) : "ue8m0");
  const Matrices Zeros{{MatrixType(Parts[3], K == 64), NumRows, K},
                       {MatrixType(Parts[4], K == 64), NumColumns, K},
                       {Scale, NumRows, NumBlocks},
                       {Scale, NumColumns, NumBlocks},
                       {MatrixType(Parts[2]), NumRows, NumColumns},
                       Parts[5] == "_satfinite",
                       Parts[5] == "_xor"};
  if (Parts[8].matched)
    std::transform(Parts[8].first, Parts[8].second, Selectors.emplace().begin(),
                   [](char Digit) { return Digit - '0'; });

  Dice D(uint64_t(Kind) + 1);
  for (unsigned Warp = 0; Warp < Count; ++Warp) {
    Matrices &M = All.emplace_back(Zeros);
    if (Kind == Operands::Typical)
      fillTypical(M, D);
    else if (Kind == Operands::Random)
      fillRandom(M, D);
    else if (Kind == Operands::Single)
      fillSingle(M, D, Warp);
    else if (Kind == Operands::Special)
      fillSpecial(M, D);
    else if (Kind == Operands::Clustered)
      fillClustered(M, D);
    else
      fillExtreme(M, D);
    addToInput(M, D);
  }
}

/// \p Count codes of a row, from \p First on, with the first in the low bits.
static uint32_t pack(const Matrix &M, size_t Row, size_t First, size_t Count) {
  uint32_t Word = 0;
  for (size_t I = 0; I < Count; ++I)
    Word |= M.at(Row, First + I) << I * M.Type.Bits;
  return Word;
}

/// The layouts are those of "Matrix Fragments for mma" in the PTX ISA.
void WarpProducts::addToInput(const Matrices &Given, Dice &D) {
  size_t NumBlocks = Given.ScalesOfA.Length;
  auto DrawByte = [&] {
    return unsigned(NumBlocks ? D.below(4 / NumBlocks) * NumBlocks : 0);
  };
  auto [ByteOfA, ThreadOfA, ByteOfB, ThreadOfB] = Selectors.value_or(
      std::array<unsigned, 4>{DrawByte(), D.below(2), DrawByte(), D.below(4)});
  // What the selectors leave out is junk.
  auto GetScales = [&](const Matrix &Scales, size_t Row, unsigned Byte,
                       bool IsSelected) -> uint32_t {
    uint32_t Junk = D.below(1ULL << 32);
    return !IsSelected ? Junk
                       : (Junk & ~(lowBits(8 * NumBlocks) << 8 * Byte)) |
                             pack(Scales, Row, 0, NumBlocks) << 8 * Byte;
  };
  size_t PerWord = 32 / Given.A.Type.Bits, SumsPerWord = 32 / Given.C.Type.Bits;
  for (size_t Lane = 0; Lane < WarpSize; ++Lane) {
    size_t Group = Lane / 4, InGroup = Lane % 4;
    Buffer Words;
    for (size_t K = InGroup * PerWord; K < Given.A.Length; K += 4 * PerWord)
      for (size_t Row = Group; Row < NumRows; Row += 8)
        Words.push_back(pack(Given.A, Row, K, PerWord));
    for (size_t K = InGroup * PerWord; K < Given.B.Length; K += 4 * PerWord)
      Words.push_back(pack(Given.B, Group, K, PerWord));
    for (size_t Row = Group; Row < NumRows; Row += 8)
      for (size_t I = 0; I < 2; I += SumsPerWord)
        Words.push_back(pack(Given.C, Row, 2 * InGroup + I, SumsPerWord));
    if (NumBlocks != 0)
      Words.insert(
          Words.end(),
          {GetScales(Given.ScalesOfA, Group + InGroup % 2 * 8, ByteOfA,
                     InGroup / 2 == ThreadOfA),
           ByteOfA, ThreadOfA,
           GetScales(Given.ScalesOfB, Group, ByteOfB, InGroup == ThreadOfB),
           ByteOfB, ThreadOfB});
    Words.resize(InputWords);
    Work.Inputs[0].insert(Work.Inputs[0].end(), Words.begin(), Words.end());
  }
}

uint32_t WarpProducts::getResult(const Buffer &Output, size_t Warp,
                                 unsigned Row, unsigned Column) const {
  unsigned Bits = All[Warp].C.Type.Bits, Lane = Row % 8 * 4 + Column / 2,
           Bit = (Row / 8 * 2 + Column % 2) * Bits;
  return Output[(Warp * WarpSize + Lane) * OutputWords + Bit / 32] >> Bit % 32 &
         lowBits(Bits);
}

void WarpProducts::judge(const Buffer &Output, Verdict &Result) const {
  for (size_t Warp = 0; Warp < All.size(); ++Warp)
    for (unsigned Row = 0; Row < NumRows; ++Row)
      for (unsigned Column = 0; Column < NumColumns; ++Column)
        Result.judge(All[Warp], Row, Column,
                     getResult(Output, Warp, Row, Column));
}

std::pair<uint64_t, uint64_t>
WarpProducts::countEqual(const Buffer &First, const Buffer &Second) const {
  uint64_t Equal = 0;
  for (size_t Warp = 0; Warp < All.size(); ++Warp)
    for (unsigned Row = 0; Row < NumRows; ++Row)
      for (unsigned Column = 0; Column < NumColumns; ++Column)
        Equal += getResult(First, Warp, Row, Column) ==
                 getResult(Second, Warp, Row, Column);
  return {All.size() * NumRows * NumColumns, Equal};
}

std::vector<std::string> ptx::listKernels(const std::string &Text,
                                          const std::string &Prefix) {
  std::vector<std::string> Names;
  for (const auto &[Name, Definition] : File(Text).Definitions)
    if (Definition.IsKernel && startsWith(Name, Prefix))
      Names.push_back(Name);
  return Names;
}
