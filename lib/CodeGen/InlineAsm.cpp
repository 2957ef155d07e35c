//===- InlineAsm.cpp - The IR route ---------------------------------------===//
//
// Does on IR what the selector does in the DAG: a carrier becomes the text of
// its form, or an error.
//
//===----------------------------------------------------------------------===//

#include "CodeGen/MC/InstPrinter.h"
#include "CodeGen/Pipelines.h"
#include "Compat/LLVMVersion.h"
#include "IR/Asm.h"
#include "IR/Carrier.h"
#include "IR/Diagnostic.h"
#include "IR/Intrinsics.h"
#include "IR/Reflection.h"
#include "Ops/Registry.h"
#include "Verify/Checks.h"
#include "Verify/NVVMChecker.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {

/// Builds an MCInst whose registers stand for the operands of an inline asm,
/// and prints it as that asm's text.
class AsmBuilder {
public:
  AsmBuilder(CallInst &Carrier, unsigned Opcode) : B(&Carrier) {
    Inst.setOpcode(Opcode);
  }

  void addResult(Type *T) {
    Results.push_back(T);
    addRegister();
  }
  void addSource(Value *V) {
    Sources.push_back(V);
    addRegister();
  }
  void addImmediate(uint64_t Value) {
    Inst.addOperand(MCOperand::createImm(static_cast<int64_t>(Value)));
  }
  /// Returns the results as one value of type \p T.
  Value *finish(Type *T, SideEffects Effects = NoEffects);

private:
  /// Operand $N is register N + 1, because register 0 means none.
  void addRegister() {
    Inst.addOperand(MCOperand::createReg(Results.size() + Sources.size()));
  }

  IRBuilder<> B;
  MCInst Inst;
  SmallVector<Type *> Results;
  SmallVector<Value *> Sources;
};

} // namespace

Value *AsmBuilder::finish(Type *T, SideEffects Effects) {
  std::string Text;
  raw_string_ostream OS(Text);
  printInstruction(
      Inst, [](raw_ostream &OS, MCRegister R) { OS << '$' << R.id() - 1; }, OS);
  bool IsVolatile = Results.empty() || Effects.accessesMemory();
  AsmCall Made = callAsm(B, IsVolatile ? AsmKind::Volatile : AsmKind::Pure,
                         StringRef(Text).ltrim(), Results, Sources);
  if (Results.empty())
    return PoisonValue::get(T);
  setEffects(*Made.Call, Effects);
  return gatherResults(B, T, Made.Results);
}

static Value *print(CallInst &Carrier, const Carried<Use> &What,
                    const Form &F) {
  AsmBuilder Asm(Carrier, F.Opcode);
  Type *T = Carrier.getType();
  for (Type *Result : T->isStructTy() ? T->subtypes() : ArrayRef(T))
    Asm.addResult(Result);
  auto Constants = map_to_vector(What.Sources, [](const Value *V) {
    const auto *Number = dyn_cast<ConstantFP>(V);
    return Number ? &Number->getValueAPF() : nullptr;
  });
  for (auto [Kind, Value] :
       getFamily(What.Op).getOperands(What.Hints, Constants)) {
    if (Kind == FormOperand::Source)
      Asm.addSource(What.Sources[Value]);
    else
      Asm.addImmediate(Value);
  }
  return Asm.finish(T, F.Effects);
}

static void replace(CallInst &Carrier, Value *Result) {
  Carrier.replaceAllUsesWith(Result);
  Carrier.eraseFromParent();
}

/// Replaces the carriers of \p F that have a form on \p Target. Returns whether
/// \p F has an error: another carrier, or what checkOptimizedCode refuses.
static bool printValidCarriers(Function &F, const PTXTarget &Target,
                               NVVMChecker &Checker) {
  bool HasErrors = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    std::optional<Carried<Use>> What = Call ? getCarried(*Call) : std::nullopt;
    if (!What)
      HasErrors |= errorToBool(checkOptimizedCode(I, Checker));
    else if (auto Selected = selectForm(What->Op, What->Error, Target))
      replace(*Call, print(*Call, *What, *Selected));
    else
      HasErrors |= errorToBool(Selected.takeError());
  }
  return HasErrors;
}

/// Reports the carriers that printValidCarriers has left.
static void reportCarriers(Function &F, const PTXTarget &Target) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    std::optional<Carried<Use>> What = Call ? getCarried(*Call) : std::nullopt;
    if (!What)
      continue;
    reportError(
        F, I.getDebugLoc(),
        toString(selectForm(What->Op, What->Error, Target).takeError()));
    replace(*Call,
            AsmBuilder(*Call, NVPTXExt::REPORTED_ERROR).finish(I.getType()));
  }
}

/// Only the streamer of the selector route can change .version and .target.
static bool refuseNewerPTX(Module &M, const Options &Opts) {
  const PTXTarget &Target = Opts.Target;
  if (!Opts.RequestedArch.empty()) {
    reportError(M, "the IR route cannot set a target that LLVM lacks; use an "
                   "older one than " +
                       Opts.RequestedArch +
                       ", or load the plugin into the backend");
    return true;
  }
  bool IsRequested = !Opts.RequestedPTX.empty();
  if (!IsRequested && (!Target.IsPTXExplicit || isLLVMPTXVersion(Target.PTX)))
    return false;
  reportError(
      M, formatv("the IR route cannot set a PTX version that LLVM lacks{0}; "
                 "use {1} or lower, or load the plugin into the backend",
                 IsRequested && Target.Words->NewerPTX
                     ? ", and takes no -" + PTXOption.str()
                     : "",
                 Target.Words->advisePTX(HighestLLVMPTXVersion)));
  return true;
}

bool nvptx_ext::printCarriersAsAsm(Module &M, const Options &Opts) {
  bool Changed = refuseNewerPTX(M, Opts);
  NVVMChecker Checker(Opts.Target);
  for (Function &F : M) {
    if (!printValidCarriers(F, Opts.Target, Checker))
      continue;
    // As on the selector route, an error in dead code is not reported.
    removeGuardedCode(F, Opts.Target);
    verifyTarget(F, Checker);
    reportCarriers(F, Opts.Target);
    Changed = true;
  }
  return eraseCarrierDeclarations(M) || Changed;
}

bool nvptx_ext::lowerToInlineAsm(Module &M, const Options &Opts) {
  bool Changed = false;
  for (const Step *S : LoweringSteps)
    Changed |= S->Run(M, Opts);
  return Changed;
}
