//===- Folding.cpp - Our constant folding, against the references ---------===//
//
// Reads the names of remainder and conversion functions from standard input.
//
//===----------------------------------------------------------------------===//

#include "Conversion.h"
#include "Inputs.h"
#include "Ops/Convert/FoldConversion.h"
#include "Ops/Remainder/RemainderFamily.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"
#include <iostream>

using namespace llvm;
using nvptx_ext::FPRoundingMode;

static void checkRemainder(const std::string &Name) {
  ptx::Remainder R(Name);
  const fltSemantics &Semantics =
      R.Format.bits() == 64        ? APFloat::IEEEdouble()
      : R.Format.bits() == 32      ? APFloat::IEEEsingle()
      : R.Format.ExponentBits == 8 ? APFloat::BFloat()
                                   : APFloat::IEEEhalf();
  FPRoundingMode Rounding =
      R.Rounding == ptx::Round::Zero   ? FPRoundingMode::ROUND_RZ
      : R.Rounding == ptx::Round::Even ? FPRoundingMode::ROUND_RN
      : R.Rounding == ptx::Round::Up   ? FPRoundingMode::ROUND_RP
                                       : FPRoundingMode::ROUND_RM;
  auto ToFloat = [&](uint64_t Bits) {
    return APFloat(Semantics, APInt(R.Format.bits(), Bits));
  };
  nvptx_ext::Flushing Flush{R.FlushesOperandsToPositive
                                ? DenormalMode::PositiveZero
                            : R.FlushesOperands ? DenormalMode::PreserveSign
                                                : DenormalMode::IEEE,
                            R.FlushesResult};
  unsigned Count = 0, Wrong = 0;
  for (unsigned Class = 0; Class < unsigned(ptx::InputClass::All); ++Class)
    for (unsigned Index = 0; Index < 1024; ++Index, ++Count) {
      auto [X, Y] = getInput(R, ptx::InputClass(Class), /*Seed=*/1, Index);
      APFloat Folded =
          nvptx_ext::foldRemainder(ToFloat(X), ToFloat(Y), Rounding, Flush);
      if (!R.agree(Folded.bitcastToAPInt().getZExtValue(), R.compute(X, Y)) &&
          Wrong++ < 5)
        errs() << formatv("{0}({1:x}, {2:x}) is {3:x}\n", Name, X, Y,
                          Folded.bitcastToAPInt().getZExtValue());
    }
  outs() << formatv("{0}: {1} wrong of {2}\n", Name, Wrong, Count);
}

static void checkConversion(const ptx::Conversion &C) {
  using namespace nvptx_ext;
  const IntrinsicInfo &Info =
      *find_if(getIntrinsics(), [&](const IntrinsicInfo &I) {
        return I.Name ==
               ("llvm.nvvm.cvt." + C.Source.Name + ".to." + C.Result.Name)
                   .str();
      });
  Operation Op{
      C.FlushesInput ? ScaledFTZ : Conversion,
      Info.Source,
      Info.Result,
      StringSwitch<FPRoundingMode>(spell(C.Rounding))
          .Case("towardzero", FPRoundingMode::ROUND_RZ)
          .Case("upward", FPRoundingMode::ROUND_RP)
          .Case("downward", FPRoundingMode::ROUND_RM)
          .Case("tonearestaway", FPRoundingMode::ROUND_RNA)
          .Default(FPRoundingMode::ROUND_RN),
      static_cast<SaturationMode>(C.Saturate + 2 * C.ClearsNegativeZero),
      C.Relu};
  std::vector<uint64_t> Inputs = C.getInputs();
  unsigned Count = 0, Wrong = 0;
  for (uint64_t I = 0; I < 8192; ++I, ++Count) {
    uint64_t Input = Inputs[I * 0x9E3779B1 % Inputs.size()];
    APInt Bits = APInt(64, Input).trunc(C.Source.StorageBits);
    std::optional<APInt> Folded =
        C.IsScaled ? foldScaledConversion(Op, Bits, APInt(8, Input >> 32))
                   : foldConversion(Op, Bits);
    Wrong += Folded ? *Folded != C.compute(Input) : !C.hasNaN(Input);
  }
  outs() << formatv("{0}: {1} wrong of {2}\n", C.Scalar, Wrong, Count);
}

int main() {
  for (std::string Name; std::cin >> Name;) {
    if (std::optional<ptx::Conversion> C = ptx::Conversion::parse(Name))
      checkConversion(*C);
    else
      checkRemainder(Name);
  }
}
