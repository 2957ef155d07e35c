//===- InlineAsm.cpp - The IR route ---------------------------------------===//
//
// Does on IR what the selector does in the DAG: a carrier becomes the text of
// its form, or an error.
//
//===----------------------------------------------------------------------===//

#include "llvm/IR/InlineAsm.h"
#include "Host/Carrier.h"
#include "Host/VersionRequest.h"
#include "IR/Diagnostic.h"
#include "IR/NVVMChecker.h"
#include "MC/InstPrinter.h"
#include "Target/Legality.h"
#include "Transforms/Transforms.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCInst.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {

/// A machine instruction whose registers are the operands of an inline asm.
/// They are integers, which PTX takes for any type of their size.
class AsmBuilder {
public:
  AsmBuilder(CallInst &Carrier, unsigned Opcode) : B(&Carrier) {
    Inst.setOpcode(Opcode);
  }

  void addResult(Type *T) { Results.push_back(addRegister("=", T)); }
  void addSource(Value *V) {
    Sources.push_back(B.CreateBitCast(V, addRegister("", V->getType())));
  }
  void addImmediate(uint64_t Value) {
    Inst.addOperand(MCOperand::createImm(static_cast<int64_t>(Value)));
  }
  /// Returns the results as one value of type \p T.
  Value *finish(Type *T);

private:
  Type *addRegister(StringRef Prefix, Type *T) {
    unsigned Bits = T->getPrimitiveSizeInBits();
    Constraints.push_back((Prefix + (Bits == 16   ? "h"
                                     : Bits == 32 ? "r"
                                                  : "l"))
                              .str());
    // Register 0 would be no register.
    Inst.addOperand(MCOperand::createReg(Constraints.size()));
    return B.getIntNTy(Bits);
  }

  IRBuilder<> B;
  MCInst Inst;
  SmallVector<std::string> Constraints;
  SmallVector<Type *> Results;
  SmallVector<Value *> Sources;
};

} // namespace

Value *AsmBuilder::finish(Type *T) {
  std::string Text;
  raw_string_ostream OS(Text);
  printInstruction(
      Inst, [](raw_ostream &OS, MCRegister R) { OS << '$' << R.id() - 1; }, OS);
  SmallVector<Type *> Parameters;
  for (Value *V : Sources)
    Parameters.push_back(V->getType());
  Type *Result = Results.empty() ? B.getVoidTy()
                 : Results.size() == 1
                     ? Results[0]
                     : StructType::get(B.getContext(), Results);
  CallInst *Call = B.CreateCall(
      InlineAsm::get(FunctionType::get(Result, Parameters, /*isVarArg=*/false),
                     StringRef(Text).ltrim(), join(Constraints, ","),
                     /*hasSideEffects=*/Results.empty()),
      Sources);
  if (Results.empty())
    return PoisonValue::get(T);

  Call->setDoesNotAccessMemory();
  Call->setDoesNotThrow();
  Call->addFnAttr(Attribute::WillReturn);
  if (Results.size() == 1)
    return B.CreateBitCast(Call, T);
  Value *All = PoisonValue::get(T);
  for (unsigned I : seq(T->getStructNumElements()))
    All = B.CreateInsertValue(
        All,
        B.CreateBitCast(B.CreateExtractValue(Call, I), T->getContainedType(I)),
        I);
  return All;
}

static Error check(const Carried<Use> &What, const PTXTarget &Target) {
  if (!What.Error.empty())
    return createStringError(What.Error);
  const Form *F = findForm(What.Op);
  return F && F->Needs.isMetBy(Target) ? Error::success()
                                       : checkTarget(What.Op, Target);
}

static Value *print(CallInst &Carrier, const Carried<Use> &What) {
  AsmBuilder Asm(Carrier, findForm(What.Op)->Opcode);
  Type *T = Carrier.getType();
  for (Type *Result : T->isStructTy() ? T->subtypes() : ArrayRef(T))
    Asm.addResult(Result);
  auto *Divisor = What.Op.Family == Remainder
                      ? dyn_cast<ConstantFP>(What.Sources[1])
                      : nullptr;
  forEachOperand(
      What.Op, What.Hints, What.Sources.size(),
      Divisor ? &Divisor->getValueAPF() : nullptr,
      [&](size_t Source) { Asm.addSource(What.Sources[Source]); },
      [&](uint64_t Value) { Asm.addImmediate(Value); });
  return Asm.finish(T);
}

static bool hasErrors(Function &F, const PTXTarget &Target,
                      NVVMChecker &Checker) {
  return any_of(instructions(F), [&](Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call)
      return false;
    std::optional<Carried<Use>> What = getCarried(*Call);
    return errorToBool(What ? check(*What, Target) : Checker.check(*Call));
  });
}

static bool replaceCarriers(Function &F, const PTXTarget &Target) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Carrier = dyn_cast<CallInst>(&I);
    std::optional<Carried<Use>> What =
        Carrier ? getCarried(*Carrier) : std::nullopt;
    if (!What)
      continue;
    Value *Result = nullptr;
    if (Error E = check(*What, Target)) {
      reportError(F, I.getDebugLoc(), toString(std::move(E)));
      Result =
          AsmBuilder(*Carrier, NVPTXExt::REPORTED_ERROR).finish(I.getType());
    } else {
      Result = print(*Carrier, *What);
    }
    I.replaceAllUsesWith(Result);
    I.eraseFromParent();
    Changed = true;
  }
  return Changed;
}

bool nvptx_ext::lowerToInlineAsm(Module &M, const PTXTarget &Target) {
  if (!getRequestedPTXVersion(nullptr).empty() || Target.PTXOfLLVM != 0 ||
      (Target.IsPTXExplicit && !isLLVMPTXVersion(Target.PTX)))
    reportError(M,
                "the IR route cannot set the PTX version, so it takes "
                "neither -" +
                    PTXOption +
                    " nor a version that LLVM lacks; "
                    "use -mattr=+ptxNN, or load the plugin into the backend");
  bool Changed = lowerToCarriers(M, Target);
  NVVMChecker Checker(Target);
  for (Function &F : M) {
    if (hasErrors(F, Target, Checker)) {
      removeGuardedCode(F, Target);
      deferTargetErrors(F, Checker);
      Changed = true;
    }
    Changed |= replaceCarriers(F, Target);
  }
  eraseCarrierDeclarations(M);
  return Changed;
}
