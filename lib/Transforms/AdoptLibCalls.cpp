//===- AdoptLibCalls.cpp - fmod and remainder become our intrinsic --------===//

#include "IR/Intrinsics.h"
#include "Transforms/Transforms.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace nvptx_ext;

static cl::opt<bool> KeepLibCalls(
    "nvptx-ext-keep-libcalls",
    cl::desc("Leave calls of fmod, remainder and their libdevice forms alone"));

namespace {
struct LibCall {
  StringLiteral Name;
  FormatID Format;
  FPRoundingMode Rounding;
};
} // namespace

static constexpr LibCall LibCalls[] = {
    {"fmodf", Float, FPRoundingMode::ROUND_RZ},
    {"fmod", Double, FPRoundingMode::ROUND_RZ},
    {"remainderf", Float, FPRoundingMode::ROUND_RN},
    {"remainder", Double, FPRoundingMode::ROUND_RN}};

/// Linking leaves no mark on libdevice's functions. But all are alwaysinline,
/// and these four are written with NVVM intrinsics.
static bool isFromLibDevice(const Function &F) {
  return F.hasFnAttribute(Attribute::AlwaysInline) &&
         any_of(instructions(F), [](const Instruction &I) {
           const auto *Call = dyn_cast<CallInst>(&I);
           const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
           return Callee && Callee->getName().starts_with("llvm.nvvm.");
         });
}

/// -fno-builtin says that the name means the user's function.
static bool mayBeBuiltin(const CallInst &Call, StringRef Name) {
  const Function &Caller = *Call.getFunction();
  return !Call.isNoBuiltin() && !Caller.hasFnAttribute("no-builtins") &&
         !Caller.hasFnAttribute(("no-builtin-" + Name).str());
}

static bool adoptCalls(Function &F, const LibCall &Known) {
  Type *T = getIRType(Known.Format, F.getContext());
  if (F.getFunctionType() != FunctionType::get(T, {T, T}, /*isVarArg=*/false))
    return false;
  bool Changed = false;
  for (Use &U : make_early_inc_range(F.uses())) {
    auto *Call = dyn_cast<CallInst>(U.getUser());
    if (!Call || !Call->isCallee(&U) || Call->getCalledFunction() != &F ||
        Call->isMustTailCall() ||
        (F.getName() == Known.Name && !mayBeBuiltin(*Call, Known.Name)))
      continue;
    IRBuilder<> B(Call);
    B.setFastMathFlags(Call->getFastMathFlags());
    Value *Result =
        createCall(B, {Remainder, Known.Format, Known.Format, Known.Rounding},
                   {Call->getArgOperand(0), Call->getArgOperand(1)});
    Result->takeName(Call);
    Call->replaceAllUsesWith(Result);
    Call->eraseFromParent();
    Changed = true;
  }
  if (Changed && F.use_empty() && F.hasLocalLinkage())
    F.eraseFromParent();
  return Changed;
}

bool nvptx_ext::adoptLibCalls(Module &M) {
  if (KeepLibCalls)
    return false;
  bool Changed = false;
  for (const LibCall &Known : LibCalls) {
    if (Function *F = M.getFunction(Known.Name); F && F->isDeclaration())
      Changed |= adoptCalls(*F, Known);
    if (Function *F = M.getFunction(("__nv_" + Known.Name).str());
        F && (F->isDeclaration() || isFromLibDevice(*F)))
      Changed |= adoptCalls(*F, Known);
  }
  return Changed;
}
