//===- Mistakes.cpp - Acting on what lib/Check finds ----------------------===//
//
// After an error the backend still runs, so that it finds the other errors. So
// each step here also removes what the backend would abort on.
//
//===----------------------------------------------------------------------===//

#include "Check/Checks.h"
#include "IR/Carrier.h"
#include "IR/Diagnostic.h"
#include "Target/Wording.h"
#include "Transforms/ErrorCall.h"
#include "Transforms/Transforms.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace nvptx_ext;

/// Erases \p G and the calls of it, whose types may be what is wrong with it.
static void abandon(GlobalValue &G) {
  for (User *U : SmallSetVector<User *, 4>(G.user_begin(), G.user_end())) {
    auto *Call = dyn_cast<CallInst>(U);
    if (!Call || (Call->getCalledOperand() != &G &&
                  Call->getIntrinsicID() != Intrinsic::threadlocal_address))
      continue;
    if (!Call->use_empty())
      Call->replaceAllUsesWith(PoisonValue::get(Call->getType()));
    Call->eraseFromParent();
  }
  G.replaceAllUsesWith(PoisonValue::get(G.getType()));
  G.eraseFromParent();
}

/// LLVM's intrinsic variables, such as llvm.used, are not printed.
static bool isPrinted(const GlobalVariable &G) {
  return !G.getName().starts_with("llvm.") &&
         !G.getName().starts_with("nvvm.") &&
         G.getSection() != "llvm.metadata" &&
         !(G.hasPrivateLinkage() && G.use_empty());
}

bool nvptx_ext::reportGlobalErrors(Module &M, const PTXTarget &Target) {
  // Nothing is erased until all is checked, so that one error causes no other.
  SmallSetVector<GlobalValue *, 4> Broken;
  auto Report = [&](GlobalValue &G, Error E) {
    if (!E)
      return;
    std::string Message = toString(std::move(E));
    if (auto *F = dyn_cast<Function>(&G))
      reportError(*F, DebugLoc(), Message);
    else
      reportError(G, Message);
    Broken.insert(&G);
  };
  for (GlobalVariable &G : M.globals()) {
    if (!isPrinted(G))
      continue;
    Report(G, checkSymbolName(G));
    Report(G, checkVariable(G, Target));
  }
  for (GlobalVariable *G : findCyclicVariables(M))
    Report(
        *G,
        makeError("its initial value leads back to its own address, which LLVM "
                  "cannot print; store one of the addresses in a kernel"));
  for (GlobalAlias &A : M.aliases()) {
    Report(A, checkSymbolName(A));
    Report(A, checkAlias(A, Target));
  }
  for (GlobalIFunc &Resolved : M.ifuncs())
    Report(Resolved, makeError("PTX has no ifunc; call through a pointer"));
  for (Function &F : M) {
    if (F.isDeclarationForLinker())
      continue;
    Report(F, checkSymbolName(F));
    Report(F, checkSignature(F, Target));
  }
  if (Broken.empty())
    return false;

  // An alias cannot outlive its function, and llvm.used cannot hold poison.
  for (GlobalAlias &A : M.aliases())
    if (Broken.contains(A.getAliaseeObject()))
      Broken.insert(&A);
  removeFromUsedLists(M, [&](Constant *C) {
    return Broken.contains(dyn_cast<GlobalValue>(C));
  });
  for (GlobalValue *G : Broken)
    abandon(*G);
  keepFromAssembling(M);
  return true;
}

/// What NVPTX could not get through even as far as the selector.
static Error checkFunctionWide(const Instruction &I) {
  if (isa<IndirectBrInst>(I))
    return makeError("LLVM cannot compile indirectbr for a GPU; use a switch");
  Type *T = isa<StoreInst>(I) ? I.getOperand(0)->getType() : I.getType();
  if (isa<ScalableVectorType>(T))
    return makeError(
        "GPUs have no scalable vector such as {0}; use a fixed length", *T);
  return Error::success();
}

static Error checkInstruction(const Instruction &I, const PTXTarget &Target) {
  if (Error E = checkMemory(I, Target))
    return E;
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return checkCallee(*Call, Target);
  return Error::success();
}

/// Nearly all instructions are of none of the kinds that can be wrong.
static bool needsCheck(const Instruction &I) {
  return isa<LoadInst, StoreInst, CallInst, AllocaInst, AddrSpaceCastInst,
             FenceInst, AtomicRMWInst, AtomicCmpXchgInst, IndirectBrInst>(I);
}

bool nvptx_ext::deferCodeErrors(Module &M, const PTXTarget &Target) {
  bool Changed = false;
  SmallVector<Function *> Abandoned;
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (!needsCheck(I))
        continue;
      if (Error E = checkFunctionWide(I)) {
        reportError(F, I.getDebugLoc(), toString(std::move(E)));
        Abandoned.push_back(&F);
        break;
      }
      if (Error E = checkInstruction(I, Target)) {
        replaceWithError(I, std::move(E));
        Changed = true;
      }
    }
  }
  for (Function *F : Abandoned)
    abandonBody(*F);
  if (!Abandoned.empty())
    keepFromAssembling(M);
  return Changed || !Abandoned.empty();
}

bool nvptx_ext::deferExternalErrors(Module &M) {
  bool Changed = false;
  for (Function &F : make_early_inc_range(M)) {
    if (!F.isDeclarationForLinker() || F.use_empty() || isCarrier(F))
      continue;
    std::string Message = toString(checkExternal(F));
    if (Message.empty())
      continue;
    for (User *U : make_early_inc_range(F.users()))
      if (auto *Call = dyn_cast<CallInst>(U); Call &&
                                              Call->getCalledOperand() == &F &&
                                              !is_contained(Call->args(), &F))
        replaceWithError(*Call, createStringError(Message));
    reportUses(F, Message);
    abandon(F);
    Changed = true;
  }
  return Changed;
}

bool nvptx_ext::reportReflectionErrors(Module &M) {
  bool Changed = false;
  for (StringRef Name : ReflectionFunctions) {
    Function *Reflect = M.getFunction(Name);
    if (!Reflect)
      continue;
    Reflect->removeDeadConstantUsers();
    for (Use &U : make_early_inc_range(Reflect->uses())) {
      std::string Message = toString(checkReflection(U));
      auto *I = dyn_cast<Instruction>(U.getUser());
      if (Message.empty() || !I)
        continue;
      reportError(*I->getFunction(), I->getDebugLoc(), Message);
      if (auto *Call = dyn_cast<CallInst>(I); Call && Call->isCallee(&U)) {
        if (!Call->use_empty())
          Call->replaceAllUsesWith(Constant::getNullValue(Call->getType()));
        Call->eraseFromParent();
      } else {
        U.set(Constant::getNullValue(Reflect->getType()));
      }
      Changed = true;
    }
  }
  if (Changed)
    keepFromAssembling(M);
  return Changed;
}
