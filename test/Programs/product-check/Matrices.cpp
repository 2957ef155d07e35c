//===- Matrices.cpp - Random matrices, and their exact product ------------===//

#include "Matrices.h"
#include "MiniFloats.h"
#include <array>
#include <sstream>

using namespace ptx;

uint32_t Dice::any(const MatrixType &Type) {
  uint32_t Code = Engine() & lowBits(Type.Bits);
  if (Type.Name == "e2m1" && Type.Bits == 8)
    return Code & 0x3C;
  if (Type.Name == "e2m3" || Type.Name == "e3m2")
    return Code & 0x3F;
  return Type.Name == "ue4m3" ? Code & 0x7F : Code;
}

uint32_t Dice::within(const MatrixType &Type, double Least, double Most) {
  while (true) {
    uint32_t Code = any(Type);
    if (double Size = std::abs(Type.decode(Code).Value);
        Size >= Least && Size <= Most)
      return Code;
  }
}

uint32_t Dice::special(const MatrixType &Type) {
  uint32_t Sign = below(2) << (Type.Bits - 1);
  if (Type.Name == "ue8m0" || Type.Name == "ue4m3")
    return lowBits(Type.Name == "ue8m0" ? 8 : 7);
  if (Type.Name == "e4m3")
    return Sign | (below(4) ? 0x7F : 0);
  if (Type.Name == "e5m2")
    return Sign | std::array{0, 0x7C, 0x7C, 0x7C, 0x7D, 0x7E, 0x7F}[below(7)];
  if (Type.Bits <= 8 || Type.isInteger())
    return 0;
  FloatFormat Format = findFormat(Type.Name).value_or(F32);
  return Sign |
         Format.encode(std::array{0.F, INFINITY, INFINITY, NAN}[below(4)]);
}

uint32_t Dice::typical(const MatrixType &Type) {
  // The sum of three uniform numbers is nearly normal.
  double Number = -3;
  for (int I = 0; I < 3; ++I)
    Number += std::ldexp(below(1U << 30), -29);
  for (const MiniFloat &Format : MiniFloats)
    if (Type.Name == Format.Name)
      return Format.encode(Number)
             << (Type.Name == "e2m1" && Type.Bits == 8 ? 2 : 0);
  if (Type.isInteger())
    return any(Type);
  if (Type.Name[0] == 'u')
    return within(Type, 0.25, 4);
  return findFormat(Type.Name).value_or(F32).encode(Number);
}

void Verdict::judge(const Matrices &Given, size_t Row, size_t Column,
                    uint32_t Bits) {
  const auto &[A, B, ScalesOfA, ScalesOfB, C, Saturates, CountsDifferences] =
      Given;
  // Each term is exact, and their sum is off by far less than any bound.
  double Exact = 0, Sizes = 0;
  auto Add = [&](double Term) {
    Exact += Term;
    Sizes += std::isfinite(Term) ? std::abs(Term) : 0;
  };
  Add(C.get(Row, Column));
  for (size_t K = 0; K < A.Length; ++K) {
    double Term = CountsDifferences ? A.at(Row, K) ^ B.at(Column, K)
                                    : A.get(Row, K) * B.get(Column, K);
    if (size_t Block = K * ScalesOfA.Length / A.Length; ScalesOfA.Length != 0)
      Term *= ScalesOfA.get(Row, Block) * ScalesOfB.get(Column, Block);
    Add(Term);
  }

  bool IsHalf = C.Type.Bits == 16;
  if (Sizes > (IsHalf ? 0x1.fcp15 : 0x1.fffp127)) {
    ++Unpromised;
    return;
  }
  ++Checked;
  double Bound = 0;
  if (C.Type.isInteger())
    Exact = Saturates ? std::clamp<double>(Exact, INT32_MIN, INT32_MAX)
                      : int32_t(int64_t(Exact));
  else if (IsHalf)
    Bound = 0x1p-8 * Sizes + 0x1p-23;
  else
    Bound = 0x1p-17 * Sizes + (A.Type.Bits == 4 ? 0x1p-138 : 0x1p-146);
  double Got = C.Type.decode(Bits).Value;
  if (Got == Exact || (std::isnan(Got) && std::isnan(Exact)))
    return;
  if (double Error = std::abs(Got - Exact); Error <= Bound) {
    Worst = std::max(Worst, Error / Bound);
  } else if (Wrong++ == 0) {
    std::ostringstream OS;
    OS << std::hexfloat << "row " << Row << ", column " << Column << " is "
       << Got << " and not " << Exact;
    FirstWrong = OS.str();
  }
}
