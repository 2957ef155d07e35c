//===- TensorCore.cpp - How each GPU sums a matrix product ----------------===//

#include "TensorCore.h"
#include "Lexer.h"
#include "MiniFloats.h"
#include <climits>

using namespace ptx;

static Factor makeFactor(double Value, int MinExponent) {
  return {Value, std::isnormal(Value) ? std::max(std::ilogb(Value), MinExponent)
                                      : MinExponent};
}

static Factor decodeNarrow(const std::string &Name, uint32_t Code) {
  if (Name == "u8" || Name == "u4" || Name == "b1")
    return {double(Code), 0};
  if (Name == "s8" || Name == "s4") {
    int Sign = Name == "s8" ? 0x80 : 8;
    return {double(int(Code ^ Sign) - Sign), 0};
  }
  if (Name == "ue8m0")
    return {Code == 255 ? NAN : std::ldexp(1, int(Code) - 127),
            int(Code) - 127};
  if (Name == "ue4m3")
    return decodeNarrow("e4m3", Code & 0x7F);
  for (const MiniFloat &Format : MiniFloats)
    if (Name == Format.Name)
      return makeFactor(Format.decode(Code), Format.Layout.minExponent());
  throw notModelled(Name);
}

MatrixType::MatrixType(const std::string &Name, bool IsPacked)
    : Name(Name), Bits(Name == "tf32" || Name == "f32" || Name == "s32" ? 32
                       : Name == "f16" || Name == "bf16"                ? 16
                       : Name == "b1"                                   ? 1
                       : IsPacked || Name == "s4" || Name == "u4"       ? 4
                                                                        : 8) {
  if (!isInteger())
    Format = findFormat(Name).value_or(TF32);
  // In a byte, an e2m1 has the bits 2 to 5.
  unsigned Shift = Name == "e2m1" && !IsPacked ? 2 : 0;
  for (uint32_t Code = 0; Bits <= 8 && Code < 1U << Bits; ++Code)
    Table.push_back(decodeNarrow(Name, Code >> Shift));
}

Factor MatrixType::decode(uint32_t Code) const {
  if (!Table.empty())
    return Table[Code & lowBits(Bits)];
  if (!Format)
    return {double(int32_t(Code)), 0};
  return makeFactor(Format->decode(Code >> (Bits - Format->bits())),
                    Format->minExponent());
}

TensorCore::TensorCore(unsigned SM, const MatrixType &Element,
                       const MatrixType &Sum)
    : Sum(Sum), ProductsPerStep((SM < 90 ? 128 : 256) / Element.Bits),
      TermBits(SM < 90 ? 24 : 25) {
  if (SM < 75) {
    ProductsPerStep = 4;
    TermBits = 23;
  } else if (Element.Bits == 4) {
    TermBits = 35;
  } else if (Element.Bits == 8 && SM < 90) {
    TermBits = SumBits = 13;
  } else if (Element.Bits == 8 && SM < 120) {
    IsSplit = true;
    ProductsPerStep = 16;
  }
}

uint32_t TensorCore::addInSteps(const std::vector<Factor> &Products,
                                uint32_t C) const {
  for (size_t First = 0; First < Products.size(); First += ProductsPerStep) {
    std::vector<Factor> Terms(
        &Products[First],
        Products.data() + std::min(First + ProductsPerStep, Products.size()));
    Terms.push_back(Sum.decode(C));
    int Largest = INT_MIN / 2;
    for (const Factor &Term : Terms)
      if (Term.Value != 0)
        Largest = std::max(Largest, Term.Exponent);
    double Total = 0;
    for (const Factor &Term : Terms)
      Total += std::trunc(std::ldexp(Term.Value, TermBits - Largest));
    Total = std::ldexp(Total, Largest - TermBits);

    // A float is cut toward zero, but still overflows.
    if (Sum.Bits == 16)
      C = F16.encode(Total);
    else if (!(std::abs(Total) < 0x1p128))
      C = F32.encode(Total);
    else
      C = F32.encode(Total, Round::Zero) & ~lowBits(23 - SumBits);
  }
  return C;
}

uint32_t TensorCore::add(const std::vector<Factor> &Products,
                         uint32_t C) const {
  if (!IsSplit)
    return addInSteps(Products, C);
  // First the bytes 0 and 1 of each register, then the others, and then C.
  std::vector<Factor> Reordered;
  for (size_t Half : {0, 1})
    for (size_t K = 0; K < Products.size(); ++K)
      if (K / 2 % 2 == Half)
        Reordered.push_back(Products[K]);
  double Left = Sum.decode(addInSteps(Reordered, 0)).Value;
  return (Sum.Bits == 16 ? F16 : F32).encode(Left + Sum.decode(C).Value);
}

uint32_t DotProduct::compute(const std::vector<Factor> &Row,
                             std::vector<Factor> Column, uint32_t C) const {
  for (size_t K = 0; K < Row.size(); ++K)
    Column[K] = CountsDifferences
                    ? Factor{double(Row[K].Value != Column[K].Value), 0}
                    : Row[K] * Column[K];
  if (!Core.getSum().isInteger())
    return Core.add(Column, C);
  int64_t Total = int32_t(C);
  for (const Factor &Product : Column)
    Total += int64_t(Product.Value);
  return Saturates ? std::clamp<int64_t>(Total, INT32_MIN, INT32_MAX) : Total;
}
