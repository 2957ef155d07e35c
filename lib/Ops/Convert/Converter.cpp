//===- Converter.cpp - Choosing between forms and emulation ---------------===//

#include "Ops/Convert/Converter.h"
#include "IR/Carrier.h"

using namespace llvm;
using namespace nvptx_ext;

/// An exact conversion may use any rounding, and cutting bits off is cheapest.
static Operation withCheapestFlags(Operation Op) {
  Op = withFlagsOfPTX(Op);
  if (isExact(Op.Source, Op.Result) && isShortenedFloat(Op.Result))
    Op.Rounding = FPRoundingMode::ROUND_RZ;
  return Op;
}

Elements Converter::convert(const Operation &Op, const Elements &In) {
  std::optional<ConversionPlan> Plan = findNativePlan(Op, Target, In.Count);
  if (!Plan)
    return emulate(Op, In);
  Elements Current = In;
  for (const ConversionStep &Step : *Plan)
    Current = runStep(Step, Current);
  return Current;
}

Elements Converter::convert(const Operation &Op, const Scattered &In) {
  if (isMiniFloat(Op.Source) && !findNativePlan(Op, Target))
    return fromMiniFloat(withCheapestFlags(Op), In);
  return applyInBestOrder(
      In, [&](const Elements &Packed) { return convert(Op, Packed); });
}

Elements
Converter::applyInBestOrder(const Scattered &In,
                            function_ref<Elements(const Elements &)> Convert) {
  if (In.Format != E2M1 || In.isPairedInBytes())
    return Convert(In.gather(B));
  // Moving one nibble is expensive, so convert whole words and then reorder.
  Elements Pool{In.Format};
  SmallDenseMap<Value *, unsigned> Starts;
  SmallVector<int> Order;
  for (auto [Word, Bit] : In.Fields) {
    auto [Start, IsNew] = Starts.try_emplace(Word, Pool.Count);
    if (IsNew)
      Pool.append(B, Word, Pool.getPerWord());
    Order.push_back(static_cast<int>(Start->second + Bit / Pool.getBits()));
  }
  return Scattered::fromElements(Convert(Pool)).shuffle(Order).gather(B);
}

Elements Converter::widen(const Elements &In, FormatID Result) {
  return widen(Scattered::fromElements(In), Result);
}

Elements Converter::widen(const Scattered &In, FormatID Result, bool Relu) {
  if (In.Format == Result)
    return In.gather(B);
  return convert({Conversion, In.Format, Result, FPRoundingMode::ROUND_RN,
                  SaturationMode::NONE, Relu},
                 In);
}

Elements Converter::finish(const Operation &Op, const Elements &Wider) {
  bool IsDone = Wider.Format == Op.Result && !Op.Relu && !Op.saturates();
  return IsDone ? Wider : convert(Op.between(Wider.Format, Op.Result), Wider);
}

Elements Converter::clamp(const Operation &Op, Elements In) {
  WordMath W = getMath(In.Format);
  double Largest = getFormatInfo(Op.Result).getLargest();
  bool Saturates = Op.saturates() && !Facts.InRange;
  for (Value *&X : In.Words) {
    if (Saturates)
      X = W.minOrNaN(X, W.number(Largest));
    if (Saturates || Op.Relu)
      X = W.maxOrNaN(X, W.number(Op.Relu ? 0 : -Largest));
  }
  return In;
}

/// Adding the largest magnitude to any other but zero carries into the sign
/// bit.
Elements Converter::clearNegativeZeros(Elements In) {
  const FormatInfo &Format = getFormatInfo(In.Format);
  Value *Magnitudes = B.getInt(APInt::getSplat(
      32, APInt::getLowBitsSet(In.getBits(),
                               Format.MagnitudeBits + Format.PaddingBits)));
  for (Value *&X : In.Words) {
    Value *NotZero = B.CreateAdd(B.CreateAnd(X, Magnitudes), Magnitudes);
    X = B.CreateAnd(X, B.CreateOr(NotZero, Magnitudes));
  }
  return In;
}

Elements Converter::runStep(const ConversionStep &Step, const Elements &In,
                            SecondOperand GetSecond) {
  if (!Step.getLeastForm())
    return moveBits(In, Step.Op.Result);
  auto GetRegister = [&](unsigned Bits) {
    return B.getIntNTy(std::max(Bits, 16U));
  };
  bool CanPack = Step.canPackOn(Target);
  Elements Out{Step.Op.Result};
  SmallVector<Value *, 4> Bytes;
  while (Out.Count < In.Count) {
    unsigned Left = In.Count - Out.Count;
    const Form &F = CanPack && Left > 1 ? *Step.Packed : *Step.getLeastForm();
    unsigned Lanes = F.Lanes, Number = std::min(Lanes, Left);
    SmallVector<Value *> Sources;
    if (In.getBits() == 32) {
      append_range(Sources, ArrayRef(In.Words).slice(Out.Count, Number));
      Sources.resize(Lanes, B.getInt32(0));
    } else if (Lanes * In.getBits() == 8 && In.Count > Lanes) {
      Sources.push_back(F32.getByte(In.Words[Out.Count / In.getPerWord()],
                                    Out.Count / Lanes % 4));
    } else {
      Sources.push_back(B.CreateZExt(In.extract(B, Out.Count, Lanes),
                                     GetRegister(Lanes * In.getBits())));
    }
    if (GetSecond)
      Sources.push_back(GetSecond(Out.Count));
    Value *Result =
        createCarrier(B, F.Op, 0, GetRegister(Lanes * Out.getBits()), Sources);
    if (Lanes * Out.getBits() != 8) {
      Out.append(B, Result, Number);
      continue;
    }
    Bytes.push_back(Result);
    Out.Count += Number;
    if (Bytes.size() == 4 || Out.Count == In.Count)
      Out.Words.push_back(F32.joinBytes(std::exchange(Bytes, {})));
  }
  return Out;
}

/// Widens bfloat to float, or clears the bits that tf32 does not use.
Elements Converter::moveBits(const Elements &In, FormatID Result) {
  return map(In, Result, [&](Value *X) {
    return In.Format == BFloat
               ? B.CreateShl(X, 16)
               : B.CreateAnd(X, ~0U << getFormatInfo(TF32).PaddingBits);
  });
}

/// Each case takes one step toward float or from it in software, and leaves the
/// rest to convert, which uses native forms where it can.
Elements Converter::emulate(Operation Op, const Elements &In) {
  // relu leaves no negative zero.
  if (Op.clearsNegativeZero()) {
    Elements Out = convert(Op.withoutPZO(), In);
    return Op.Relu ? Out : clearNegativeZeros(Out);
  }
  Op = withCheapestFlags(Op);
  if (isMiniFloat(Op.Source))
    return fromMiniFloat(Op, Scattered::fromElements(In));
  if (Op.Source == S2F6) {
    Elements Floats = fromS2F6(In, std::exchange(Op.Relu, false));
    return finish(Op, Floats);
  }
  if (Op.Source == UE8M0)
    return finish(Op, fromUE8M0(In));
  if (Op.Source == UE5M3)
    return finish(Op, fromUE5M3(In, Op.Result));
  if (Op.Rounding != getFinalRounding(Op))
    return emulateRounding(Op, In);
  if (Op.Source == Double)
    return fromDouble(Op, In);

  if (isMiniFloat(Op.Result) && Op.Source != TF32) {
    if (findNativePlan(Op.withSaturation(), Target))
      return toUnsaturatedFP8(Op, In);
    return toMiniFloat(
        Op, WordMath::hasModernMinMax(Target) ? In : widen(In, Float));
  }
  if (isShortenedFloat(Op.Source))
    return finish(Op, moveBits(In, Float));
  if (Op.Source == Half)
    return finish(Op, widen(In, Float));
  if (Op.Result == UE8M0)
    return toUE8M0(Op, In);
  if (Op.Result == UE5M3)
    return toUE5M3(Op, In);
  if (Op.Result == S2F6)
    return toS2F6(Op, In);

  // .rna.satfinite also changes the bits of a NaN, so it cannot be a clamp.
  Operation Plain{Conversion, Float, Op.Result, Op.Rounding};
  if ((Op.Relu || Op.saturates()) && Op.Rounding != FPRoundingMode::ROUND_RNA)
    return convert(Plain, clamp(Op, In));
  return dropFloatBits(Op, In);
}

Elements Converter::map(const Elements &In, FormatID Result,
                        function_ref<Value *(Value *)> Transform) {
  Elements Out{Result};
  for (unsigned I : seq(In.Count))
    Out.append(
        B, Transform(B.CreateZExt(In.extract(B, I), In.Words[0]->getType())));
  return Out;
}

Value *Converter::gatherBytes(ArrayRef<Value *> Words, unsigned LaneBits,
                              unsigned Byte) {
  if (LaneBits == 16)
    return F32.permute(Words.front(), Words.back(), 0x6420 + 0x1111 * Byte);
  if (Words.size() <= 2)
    return F32.permute(Words.front(), Words.back(), 0x4040 + 0x1111 * Byte);
  Value *Low = gatherBytes(Words.take_front(2), LaneBits, Byte);
  return F32.permute(Low, gatherBytes(Words.drop_front(2), LaneBits, Byte),
                     0x5410);
}

Elements Converter::takeBytes(const Elements &In, unsigned Byte,
                              FormatID Result) {
  Elements Out{Result, In.Count};
  unsigned Step = Out.getPerWord() / In.getPerWord();
  for (unsigned I = 0; I < In.Words.size(); I += Step)
    Out.Words.push_back(gatherBytes(
        ArrayRef(In.Words).drop_front(I).take_front(Step), In.getBits(), Byte));
  return Out;
}
