//===- Probes.cpp - Does a function compute a conversion? -----------------===//

#include "Headers/Probes.h"
#include "Convert/FoldConversion.h"
#include "Headers/Interpreter.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace nvptx_ext;

/// Each value of \p Format, or 256 of them, and the tie above each.
static SmallVector<double> getValuesAndTies(const FormatInfo &Format) {
  auto Decode = [&](uint64_t Code) {
    std::optional<APInt> Bits = foldConversion(
        {Conversion, Format.ID, Double}, APInt(Format.getStorageBits(), Code));
    return Bits ? Bits->bitsToDouble() : INFINITY;
  };
  SmallVector<double> Numbers;
  uint64_t Last = maxUIntN(Format.MagnitudeBits);
  // An odd step visits odd and even codes.
  for (uint64_t Code = 0; Code < Last; Code += Last >> 8 | 1)
    Numbers.append({Decode(Code), (Decode(Code) + Decode(Code + 1)) / 2});
  if (Format.SemanticsID)
    Numbers.append({Format.getLargest(), Format.getOverflow(),
                    (Format.getLargest() + Format.getOverflow()) / 2});
  return Numbers;
}

/// The bits of the elements to try for a narrowing.
static SmallVector<APInt> getWideProbes(const Function &F,
                                        const Operation &Op) {
  const FormatInfo &From = getFormatInfo(Op.Source);
  const fltSemantics &Semantics = From.getSemantics();
  unsigned Bits = From.getStorageBits();
  SmallVector<APInt> Probes;
  // Under fast math, Clang has told LLVM that these never come.
  bool IsFinite = F.getFnAttribute("no-nans-fp-math").getValueAsBool() ||
                  F.getFnAttribute("no-infs-fp-math").getValueAsBool();
  auto AddAround = [&](APFloat Number) {
    bool LosesInfo = false;
    Number.convert(Semantics, APFloat::rmNearestTiesToEven, &LosesInfo);
    APInt Middle = Number.bitcastToAPInt();
    for (const APInt &Near : {Middle - 1, Middle, Middle + 1})
      if (!IsFinite || APFloat(Semantics, Near).isFinite())
        Probes.append({Near, Near ^ APInt::getSignMask(Bits)});
  };
  for (double Number : getValuesAndTies(getFormatInfo(Op.Result)))
    AddAround(APFloat(Number));
  AddAround(APFloat::getInf(Semantics));
  AddAround(APFloat::getQNaN(Semantics));
  // Each exponent of a float with some fraction.
  for (uint32_t I : seq(256U))
    AddAround(APFloat(bit_cast<float>(I << 23 | I * 0x9E3779B1 >> 9)));

  // A special case that the code has is likely to be one of its constants.
  for (const Instruction &I : instructions(F)) {
    for (const Value *V : I.operands()) {
      if (const auto *Number = dyn_cast<ConstantFP>(V))
        AddAround(Number->getValue());
      else if (const auto *Integer = dyn_cast<ConstantInt>(V))
        for (const fltSemantics *Each :
             {&Semantics, &APFloat::IEEEsingle(), &APFloat::IEEEdouble()})
          if (Integer->getBitWidth() == APFloat::getSizeInBits(*Each))
            AddAround(APFloat(*Each, Integer->getValue()));
    }
  }
  return Probes;
}

bool nvptx_ext::givesBitsOf(Function &Wrapper, const Spelling &S) {
  Type *Operand = Wrapper.getArg(0)->getType();
  unsigned OperandBits = Operand->getPrimitiveSizeInBits();
  unsigned Stride = OperandBits / S.Length;
  SmallVector<APInt> Probes;
  if (Stride > 8)
    Probes = getWideProbes(Wrapper, S.Op);
  else
    for (unsigned Code : seq(1U << Stride))
      Probes.emplace_back(Stride, Code);

  SmallVector<Constant *, 3> Arguments = {nullptr};
  for (auto [Parameter, Mode] : zip(drop_begin(Wrapper.args()), S.Modes))
    Arguments.push_back(ConstantInt::get(Parameter.getType(), Mode));
  unsigned SourceBits = getFormatInfo(S.Op.Source).getStorageBits();
  // Each probe comes in each lane.
  return all_of(seq(Probes.size()), [&](size_t I) {
    APInt In(OperandBits, 0),
        Out(Wrapper.getReturnType()->getIntegerBitWidth(), 0);
    for (unsigned Lane : seq(S.Length)) {
      const APInt &Probe = Probes[Lane == 0 ? I : Probes.size() - 1 - I];
      std::optional<APInt> Ours = foldConversion(S.Op, Probe.trunc(SourceBits));
      if (!Ours)
        return false;
      In.insertBits(Probe, Lane * Stride);
      Out.insertBits(*Ours, Lane * Ours->getBitWidth());
    }
    Arguments[0] = ConstantFoldCastOperand(
        Instruction::BitCast, ConstantInt::get(Wrapper.getContext(), In),
        Operand, Wrapper.getDataLayout());
    return interpret(Wrapper, Arguments) ==
           ConstantInt::get(Wrapper.getContext(), Out);
  });
}
