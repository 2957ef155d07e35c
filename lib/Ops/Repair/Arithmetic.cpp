//===- Arithmetic.cpp - Which instructions compute on floats --------------===//

#include "Ops/Repair/Arithmetic.h"
#include "IR/Asm.h"
#include "IR/Scalarize.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace nvptx_ext;

/// Whether \p Text is one PTX instruction that computes on floats.
static bool isArithmeticAsm(StringRef Text) {
  static constexpr StringLiteral Stems[] = {
      "add", "cos", "cvt", "div",   "ex2",  "fma", "lg2",  "max", "min",
      "mul", "rcp", "set", "rsqrt", "setp", "sin", "sqrt", "sub", "tanh"};
  StringRef Mnemonic = Text.ltrim("{ \t\n").take_until(isSpace);
  return Text.count(';') == 1 &&
         is_contained(Stems, Mnemonic.split('.').first) &&
         Mnemonic.rsplit('.').second.contains('f');
}

bool nvptx_ext::isArithmetic(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return I.isBinaryOp() || isa<FCmpInst>(I) ||
           (I.isCast() && !isa<BitCastInst>(I));
  if (const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand()))
    return isArithmeticAsm(Asm->getAsmString());
  if (!isa<IntrinsicInst>(I) || Call->arg_empty())
    return false;
  switch (Call->getIntrinsicID()) {
  case Intrinsic::arithmetic_fence:
  case Intrinsic::copysign:
  case Intrinsic::fabs:
  case Intrinsic::is_fpclass:
  case Intrinsic::nvvm_d2i_hi:
  case Intrinsic::nvvm_d2i_lo:
  case Intrinsic::nvvm_lohi_i2d:
  case Intrinsic::vp_copysign:
  case Intrinsic::vp_fabs:
  case Intrinsic::vp_fneg:
  case Intrinsic::vp_is_fpclass:
  case Intrinsic::vp_merge:
  case Intrinsic::vp_select:
    return false;
  default:
    // Such intrinsics as llvm.vector.reverse only move elements.
    StringRef Name = Call->getCalledFunction()->getName();
    if (Name.contains("vector.") || Name.starts_with("llvm.experimental.vp."))
      return Name.contains(".reduce.");
    return Call->doesNotAccessMemory() || isa<ConstrainedFPIntrinsic>(Call);
  }
}

bool nvptx_ext::roundsToWhole(const Value *V) {
  const auto *Call = dyn_cast<IntrinsicInst>(V);
  return Call &&
         is_contained({Intrinsic::ceil, Intrinsic::floor, Intrinsic::nearbyint,
                       Intrinsic::rint, Intrinsic::round, Intrinsic::roundeven,
                       Intrinsic::trunc},
                      Call->getIntrinsicID());
}

Value *nvptx_ext::buildShortInstruction(Instruction &I, StringRef Mnemonic) {
  auto *Call = dyn_cast<CallInst>(&I);
  SmallVector<Value *, 3> Operands(Call ? Call->args() : I.operands());
  return buildShortInstruction(I, Mnemonic, Operands);
}

Value *nvptx_ext::buildShortInstruction(Instruction &I, StringRef Mnemonic,
                                        ArrayRef<Value *> Operands) {
  auto Build = [&](IRBuilderBase &B, unsigned First, unsigned Count) {
    std::string Text = Mnemonic.str();
    Text += I.getOperand(0)->getType()->getScalarType()->isHalfTy() ? ".f16"
                                                                    : ".bf16";
    Text += Count == 2 ? "x2 $0" : " $0";
    SmallVector<Value *, 3> Parts;
    for (Value *V : Operands) {
      // A poison element would make its whole register poison.
      Parts.push_back(Count == 2 ? B.CreateFreeze(B.CreateShuffleVector(
                                       V, createSequentialMask(First, 2, 0)))
                                 : getElement(B, V, First));
      Text += ", $" + utostr(Parts.size());
    }
    Type *Result = isa<FCmpInst>(I) ? B.getInt1Ty() : Parts[0]->getType();
    return callPureAsm(B, Text + ";", Result, Parts);
  };
  unsigned NumPaired =
      isa<FCmpInst>(I) ? 0 : alignDown(getLength(I.getType()), 2);
  Value *Pair = nullptr;
  return buildByElements(I, [&](IRBuilderBase &B, unsigned Index) {
    if (Index >= NumPaired)
      return Build(B, Index, 1);
    if (Index % 2 == 0)
      Pair = Build(B, Index, 2);
    return B.CreateExtractElement(Pair, Index % 2);
  });
}
