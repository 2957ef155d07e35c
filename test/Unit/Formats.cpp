//===- Formats.cpp - The records of formats, against APFloat --------------===//

#include "Target/Formats.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace nvptx_ext;

static bool agreesWithAPFloat(const FormatInfo &Format) {
  const fltSemantics &Semantics = Format.getSemantics();
  int Bits = static_cast<int>(APFloat::getSizeInBits(Semantics));
  APFloat Largest = APFloat::getLargest(Semantics);
  APFloat AllOnes(Semantics, APInt::getAllOnes(Bits));
  APFloat AfterLargest(Semantics, Largest.bitcastToAPInt() + 1);
  return Format.FractionBits + 1 ==
             int(APFloat::semanticsPrecision(Semantics)) &&
         Format.MagnitudeBits + 1 == Bits &&
         Format.Bias == 1 - APFloat::semanticsMinExponent(Semantics) &&
         Format.MaxExponent == ilogb(Largest) &&
         Format.LeastExponent == ilogb(APFloat::getSmallest(Semantics)) &&
         Format.HasNaN == AllOnes.isNaN() &&
         Format.HasInfinity == AfterLargest.isInfinity();
}

int main() {
  for (const FormatInfo &Format : getFormats()) {
    bool IsRight = isExact(Format.ID, Format.WidensTo) &&
                   (!Format.SemanticsID || agreesWithAPFloat(Format));
    outs() << Format.Name << (IsRight ? " is right\n" : " is wrong\n");
  }
}
