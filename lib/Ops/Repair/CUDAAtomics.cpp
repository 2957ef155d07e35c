//===- CUDAAtomics.cpp - The atomic functions of Clang's CUDA headers -----===//

#include "IR/ErrorCall.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace nvptx_ext;

/// If \p F is a function such as __ullAtomicAdd, the letters for its type.
static std::optional<StringRef> findAtomicTypeLetters(const Function &F) {
  // The name may be mangled.
  static const Regex Name("^(_ZL[0-9]+)?__(u?(i|ll)?|us|[fd])Atomic[A-Z]");
  SmallVector<StringRef> Groups;
  if (!F.hasLocalLinkage() || !F.getName().contains("Atomic") ||
      !Name.match(F.getName(), &Groups))
    return std::nullopt;
  return Groups[2];
}

bool nvptx_ext::relaxCUDAAtomics(Function &F) {
  if (!findAtomicTypeLetters(F))
    return false;
  SyncScope::ID Device = F.getContext().getOrInsertSyncScopeID("device");
  for (Instruction &I : instructions(F)) {
    if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
      Update->setOrdering(AtomicOrdering::Monotonic);
      Update->setSyncScopeID(Device);
    } else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I)) {
      Exchange->setSuccessOrdering(AtomicOrdering::Monotonic);
      Exchange->setFailureOrdering(AtomicOrdering::Monotonic);
      Exchange->setSyncScopeID(Device);
    }
  }
  return true;
}

/// Null unless \p Call is a minimum or a maximum with a scope.
static Value *buildUnsignedMinMax(IntrinsicInst &Call) {
  auto Build = [&](AtomicRMWInst::BinOp Operator, StringRef Scope) {
    return IRBuilder<>(&Call).CreateAtomicRMW(
        Operator, Call.getArgOperand(0), Call.getArgOperand(1), MaybeAlign(),
        AtomicOrdering::Monotonic,
        Call.getContext().getOrInsertSyncScopeID(Scope));
  };
  switch (Call.getIntrinsicID()) {
  case Intrinsic::nvvm_atomic_min_gen_i_cta:
    return Build(AtomicRMWInst::UMin, "block");
  case Intrinsic::nvvm_atomic_max_gen_i_cta:
    return Build(AtomicRMWInst::UMax, "block");
  case Intrinsic::nvvm_atomic_min_gen_i_sys:
    return Build(AtomicRMWInst::UMin, "");
  case Intrinsic::nvvm_atomic_max_gen_i_sys:
    return Build(AtomicRMWInst::UMax, "");
  default:
    return nullptr;
  }
}

bool nvptx_ext::repairUnsignedCUDAAtomics(Function &F) {
  if (!findAtomicTypeLetters(F).value_or("").starts_with("u"))
    return false;
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      Changed |= replaceWithResult(I, buildUnsignedMinMax(*Call));
  return Changed;
}
