//===- AdoptAsm.cpp - Inline asm that the target lacks --------------------===//

#include "Asm/AdoptAsm.h"
#include "Asm/AsmForms.h"
#include "Asm/AsmTranslator.h"
#include "IR/Diagnostic.h"
#include "IR/Emulation.h"
#include "Target/Legality.h"
#include "Target/Vocabulary.h"
#include "Target/Wording.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;
using namespace nvptx_ext;

bool nvptx_ext::mayHoldCvt(const CallInst &Call) {
  const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand());
  return Asm && StringRef(Asm->getAsmString()).contains("cvt");
}

/// The bits of the register that \p Constraint asks for. 0 for any other kind.
static unsigned getRegisterBits(const InlineAsm::ConstraintInfo &Constraint) {
  if (Constraint.isIndirect || Constraint.Codes.size() != 1)
    return 0;
  return StringSwitch<unsigned>(Constraint.Codes[0])
      .Case("c", 16)
      .Case("h", 16)
      .Case("r", 32)
      .Case("f", 32)
      .Case("l", 64)
      .Case("d", 64)
      .Default(0);
}

namespace {
/// What $0, $1 and so on stand for.
struct AsmOperands {
  /// Integers as wide as the registers. An output starts as zero, or as the
  /// input that is tied to it.
  SmallVector<Value *> Registers;
  SmallVector<Type *> OutputTypes;
  bool ClobbersMemory = false;
};
} // namespace

/// An "n" operand is printed as a number, so it becomes one in \p Tokens.
static void spellOut(MutableArrayRef<PTXToken> Tokens, unsigned Index,
                     const ConstantInt &Number) {
  for (PTXToken &Token : Tokens)
    if (Token.Kind == PTXToken::Operand && Token.Text == utostr(Index))
      Token = {PTXToken::Word, utostr(Number.getSExtValue())};
}

static Expected<AsmOperands> bindOperands(IRBuilderBase &B, CallInst &Call,
                                          MutableArrayRef<PTXToken> Tokens) {
  AsmOperands Result;
  Type *Outputs = Call.getType();
  const Use *Input = Call.arg_begin();
  for (const InlineAsm::ConstraintInfo &Constraint :
       cast<InlineAsm>(Call.getCalledOperand())->ParseConstraints()) {
    if (Constraint.Type == InlineAsm::isClobber) {
      Result.ClobbersMemory |= is_contained(Constraint.Codes, "{memory}");
      continue;
    }
    unsigned Index = Result.Registers.size(), Tied = 0;
    unsigned Bits = getRegisterBits(Constraint);
    auto Refuse = [&] {
      return makeError("its operand ${0} is no number in a register", Index);
    };
    if (Constraint.isIndirect || Constraint.Codes.size() != 1)
      return Refuse();
    bool IsOutput = Constraint.Type == InlineAsm::isOutput;
    Value *X = IsOutput ? nullptr : (Input++)->get();
    if (const auto *Number = dyn_cast_or_null<ConstantInt>(X);
        Number && Number->getBitWidth() <= 64 &&
        is_contained({"n", "i"}, StringRef(Constraint.Codes[0]))) {
      spellOut(Tokens, Index, *Number);
      Result.Registers.push_back(B.getInt64(Number->getSExtValue()));
      continue;
    }
    bool IsTied = to_integer(Constraint.Codes[0], Tied) && Tied < Index;
    if (IsTied)
      Bits = Result.Registers[Tied]->getType()->getIntegerBitWidth();
    Type *T = !IsOutput               ? X->getType()
              : Outputs->isStructTy() ? Outputs->getStructElementType(Index)
                                      : Outputs;
    // A short vector is not packed into its register.
    uint64_t Size = T->getPrimitiveSizeInBits().getKnownMinValue();
    if (Size == 0 || Size > Bits || T->isScalableTy() ||
        (Size < Bits && !T->isIntegerTy()))
      return Refuse();
    if (IsOutput)
      Result.OutputTypes.push_back(T);
    Result.Registers.push_back(
        IsOutput ? B.getIntN(Bits, 0)
                 : B.CreateZExt(B.CreateBitCast(X, B.getIntNTy(Size)),
                                B.getIntNTy(Bits)));
    if (IsTied) {
      // Both numbers name one register.
      Result.Registers[Tied] = Result.Registers.back();
      for (PTXToken &Token : Tokens)
        if (Token.Kind == PTXToken::Operand && Token.Text == utostr(Index))
          Token.Text = utostr(Tied);
    }
  }
  if (Result.OutputTypes.empty())
    return makeError("it has no output");
  return Result;
}

static Expected<Value *> buildOutputs(IRBuilderBase &B, CallInst &Call,
                                      MutableArrayRef<PTXToken> Tokens) {
  Expected<AsmOperands> Operands = bindOperands(B, Call, Tokens);
  if (!Operands)
    return Operands.takeError();
  Expected<AsmProgram> Program =
      parseAsm(Tokens, map_to_vector(Operands->Registers, [](const Value *V) {
                 return V->getType()->getIntegerBitWidth();
               }));
  if (!Program)
    return Program.takeError();
  if (Error E = translateAsm(B, *Program, Operands->Registers,
                             Operands->OutputTypes.size()))
    return E;

  // The statements are pure, so of their effects only this barrier is left.
  if (Operands->ClobbersMemory)
    B.CreateCall(InlineAsm::get(FunctionType::get(B.getVoidTy(), false), "",
                                "~{memory}", /*hasSideEffects=*/true));
  Value *All = PoisonValue::get(Call.getType());
  for (auto [I, T] : enumerate(Operands->OutputTypes)) {
    Value *Output =
        B.CreateBitCast(B.CreateTrunc(Operands->Registers[I],
                                      B.getIntNTy(T->getPrimitiveSizeInBits())),
                        T);
    All = Call.getType()->isStructTy() ? B.CreateInsertValue(All, Output, I)
                                       : Output;
  }
  return All;
}

Expected<Value *> nvptx_ext::adoptAsm(CallInst &Call, const PTXTarget &Target) {
  SmallVector<PTXToken> Tokens =
      splitAsm(cast<InlineAsm>(Call.getCalledOperand())->getAsmString());
  SmallVector<const Form *> Missing = findCvtForms(Tokens);
  erase_if(Missing, [&](const Form *F) { return F->Needs.isMetBy(Target); });
  // A target that we do not know may have any form.
  if (Missing.empty() || !Target.Arch)
    return nullptr;
  const Form &F = *Missing[0];

  Instruction *Before = Call.getPrevNode();
  IRBuilder<> B(&Call);
  Expected<Value *> Result = buildOutputs(B, Call, Tokens);
  if (Result && isEmulationAllowed(Call)) {
    remark(Call, "ReplacedAsm", [&] {
      return ("replaced inline asm that holds " + F.Mnemonic).str();
    });
    return Result;
  }
  while (Call.getPrevNode() != Before)
    Call.getPrevNode()->eraseFromParent();
  if (Result)
    return makeError("{0} {1}", F.Mnemonic,
                     F.Needs.explain(Target, getVocabulary().Emulation));
  return makeError("{0} {1}; this inline asm cannot be emulated, because {2}",
                   F.Mnemonic, F.Needs.explain(Target, ""),
                   toString(Result.takeError()));
}
