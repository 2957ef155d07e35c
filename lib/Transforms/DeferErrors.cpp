//===- DeferErrors.cpp - Malformed calls become errors to report ----------===//

#include "IR/Diagnostic.h"
#include "IR/Intrinsics.h"
#include "IR/Loading.h"
#include "IR/NVVMChecker.h"
#include "IR/NVVMIntrinsics.h"
#include "Target/Wording.h"
#include "Transforms/ErrorCall.h"
#include "Transforms/Transforms.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace nvptx_ext;

/// Whether the code around \p Call has vectors that NVPTX would abort on, or
/// take ages over, before the selector could report anything.
static bool isAmongUnwieldyVectors(const CallBase &Call) {
  return (isUnwieldyVector(Call.getType()) && !Call.use_empty()) ||
         any_of(Call.args(), [](const Value *V) {
           return isUnwieldyVector(V->getType()) && !isa<Constant>(V);
         });
}

static SmallVector<CallBase *> getCalls(Function &F) {
  SmallVector<CallBase *> Calls;
  for (Use &U : F.uses())
    if (auto *Call = dyn_cast<CallBase>(U.getUser());
        isa_and_nonnull<CallInst, InvokeInst>(Call) && Call->isCallee(&U))
      Calls.push_back(Call);
  return Calls;
}

static bool deferAddressErrors(Function &F) {
  F.removeDeadConstantUsers();
  auto IsAddress = [](const Use &U) {
    const auto *Call = dyn_cast<CallBase>(U.getUser());
    return !Call || !Call->isCallee(&U);
  };
  if (none_of(F.uses(), IsAddress))
    return false;
  // The verifier rejects the address of an intrinsic, so the uses get that of
  // an ordinary function.
  Function *StandIn = Function::Create(
      FunctionType::get(Type::getVoidTy(F.getContext()), /*isVarArg=*/false),
      GlobalValue::ExternalLinkage, F.getAddressSpace(), "nvptx_ext_stand_in",
      F.getParent());
  F.replaceUsesWithIf(StandIn, IsAddress);
  reportUses(*StandIn,
             ("the address of " + F.getName() +
              " is taken, but an intrinsic can only be called; take the "
              "address of a function that calls it")
                 .str());
  return true;
}

static Error checkCallType(const CallBase &Call, const Function &Callee) {
  if (Call.getFunctionType() == Callee.getFunctionType())
    return Error::success();
  return makeError("{0} is called as '{1}'; call it as '{2}'", Callee.getName(),
                   *Call.getFunctionType(), *Callee.getFunctionType());
}

/// Defers the errors in the uses of \p F. \p OfDeclaration, if it is an error,
/// applies to every call. \p CheckOperands gets the calls that have the right
/// type. A function that NVPTX could not get through goes to \p Abandoned.
static bool deferCallErrors(Function &F, Error OfDeclaration,
                            function_ref<Error(const CallBase &)> CheckOperands,
                            SmallPtrSetImpl<Function *> &Abandoned) {
  std::string BadDeclaration = toString(std::move(OfDeclaration));
  auto Check = [&](const CallBase &Call) {
    if (!BadDeclaration.empty())
      return createStringError(BadDeclaration);
    Error E = checkCallType(Call, F);
    return E ? std::move(E) : CheckOperands(Call);
  };
  bool Changed = deferAddressErrors(F);
  for (CallBase *Call : getCalls(F)) {
    // These intrinsics never throw, and the verifier rejects an invoke of them.
    if (auto *Invoke = dyn_cast<InvokeInst>(Call)) {
      Call = changeToCall(Invoke);
      Changed = true;
    }
    Error E = Check(*Call);
    if (!E)
      continue;
    Changed = true;
    if (isAmongUnwieldyVectors(*Call)) {
      reportError(*Call->getFunction(), Call->getDebugLoc(),
                  toString(std::move(E)));
      Abandoned.insert(Call->getFunction());
    } else {
      replaceWithError(*Call, std::move(E));
    }
  }
  return Changed;
}

bool nvptx_ext::deferErrors(Module &M) {
  bool Changed = false;
  SmallPtrSet<Function *, 4> Abandoned;
  for (Function *F : findOurDeclarations(M)) {
    Expected<const IntrinsicInfo &> Info = checkDeclaration(*F);
    Changed |= deferCallErrors(
        *F, Info.takeError(),
        [&](const CallBase &Call) {
          return checkCall(Call, *Info).takeError();
        },
        Abandoned);
  }
  SmallVector<Function *> Misdeclared;
  for (Function &F : M) {
    if (!F.isDeclaration() || !isNVVMIntrinsic(F))
      continue;
    Error E = checkNVVMDeclaration(F);
    bool IsValid = !E;
    Changed |= deferCallErrors(F, std::move(E), checkNVVMOperands, Abandoned);
    if (!IsValid) {
      Misdeclared.push_back(&F);
    } else if (auto Renamed = Intrinsic::remangleIntrinsicFunction(&F)) {
      // Correct the type suffix, as LLVM's parsers do: NVVMRules.td matches it.
      F.replaceAllUsesWith(*Renamed);
      Misdeclared.push_back(&F);
    }
  }

  for (Function *F : Abandoned)
    abandonBody(*F);
  if (!Abandoned.empty())
    keepFromAssembling(M);
  // LLVM's verifier rejects these even without a call.
  for (Function *F : Misdeclared)
    F->eraseFromParent();
  return Changed || !Misdeclared.empty();
}

Error nvptx_ext::verifyOrDeferErrors(Module &M) {
  if (!errorToBool(verifyAndUpgrade(M)))
    return Error::success();
  deferErrors(M);
  return verifyAndUpgrade(M);
}

bool nvptx_ext::deferTargetErrors(Function &F, NVVMChecker &Checker) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (Error E = Call ? Checker.check(*Call) : Error::success()) {
      replaceWithError(*Call, std::move(E));
      Changed = true;
    }
  }
  return Changed;
}
