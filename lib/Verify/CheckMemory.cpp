//===- CheckMemory.cpp - Atomics and address spaces -----------------------===//

#include "Compat/LLVMVersion.h"
#include "Ops/Repair/Repairs.h"
#include "Target/PTXTarget.h"
#include "Target/Wording.h"
#include "Verify/Checks.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace nvptx_ext;

/// Only other threads could tell an atomic access from a plain one.
static bool isSeenByOthers(unsigned Space) {
  return !is_contained({LocalSpace, ConstantSpace, ParameterSpace}, Space);
}

static Error checkScope(const Instruction &I, SyncScope::ID Scope,
                        bool AllowsOneThread, const PTXTarget &Target) {
  if (Scope == SyncScope::System || !PrintsScopes)
    return Error::success();
  SmallVector<StringRef> Names;
  I.getContext().getSyncScopeNames(Names);
  StringRef Name = Names[Scope];
  std::string Subject =
      formatv("{0} with syncscope(\"{1}\")", I.getOpcodeName(), Name);
  if (Name == "cluster")
    return Target.require(Clusters, Subject, "syncscope(\"device\")");
  if (Name == "block" || Name == "device" ||
      (AllowsOneThread && Scope == SyncScope::SingleThread))
    return Error::success();
  return makeError("{0} has no PTX instruction; use \"block\", \"cluster\", "
                   "\"device\", or no scope",
                   Subject);
}

static bool becomesLibraryCall(const Instruction &I, Type *T, Align Alignment) {
  uint64_t Size = I.getDataLayout().getTypeStoreSize(T);
  return CallsAtomicLibrary && (Size > 8 || Alignment < Size);
}

static Error checkAtomicSize(const Instruction &I, Type *T, Align Alignment,
                             const PTXTarget &Target) {
  if (becomesLibraryCall(I, T, Alignment))
    return Error::success();
  uint64_t Size = I.getDataLayout().getTypeStoreSize(T);
  std::string Subject = formatv("an atomic access of {0} bytes", Size);
  if (Alignment < Size)
    return makeError("{0} is aligned to only {1}; align it to its size",
                     Subject, Alignment.value());
  if (Size <= 8)
    return Error::success();
  if (Size == 16 && HasAtomics128)
    return Target.require(getAtomicSyncScopeID(&I) == SyncScope::System
                              ? SystemAtomics128
                              : Atomics128,
                          Subject);
  return makeError("{0} is too wide; use a lock, or at most 8 bytes", Subject);
}

template <typename Access>
static Error checkLoadOrStore(const Access &I, Type *T,
                              const PTXTarget &Target) {
  if (!I.isAtomic() || becomesLibraryCall(I, T, I.getAlign()))
    return Error::success();
  if (auto *Vector = dyn_cast<FixedVectorType>(T);
      Vector && Vector->getNumElements() > 1)
    return makeError(
        "an atomic {0} takes no vector; use an integer of its size",
        I.getOpcodeName());
  if (Error E = checkAtomicSize(I, T, I.getAlign(), Target))
    return E;
  if (!CompilesOrderedAccesses && isStrongerThanMonotonic(I.getOrdering()))
    return makeError("LLVM {0} cannot compile a {1} with the ordering {2}; use "
                     "monotonic and llvm.nvvm.membar.sys",
                     LLVM_VERSION_MAJOR, I.getOpcodeName(),
                     toIRString(I.getOrdering()));
  if (!isSeenByOthers(findSpace(I.getPointerOperand())))
    return Error::success();
  // Older targets get a volatile access, which has no scope.
  if (!isStrongerThanMonotonic(I.getOrdering()) && !Target.has(OrderedAccesses))
    return Error::success();
  std::string Subject = formatv("a {0} with the ordering {1}",
                                I.getOpcodeName(), toIRString(I.getOrdering()));
  if (Error E =
          Target.require(OrderedAccesses, Subject, "monotonic and a fence"))
    return E;
  return checkScope(I, I.getSyncScopeID(), /*AllowsOneThread=*/false, Target);
}

/// cmpxchg, and an atomicrmw that LLVM makes a loop of it. For seq_cst, or a
/// narrow type, LLVM adds fences in the same scope.
static Error checkExchangeScope(const Instruction &I, SyncScope::ID Scope,
                                AtomicOrdering Ordering, Type *T,
                                const PTXTarget &Target) {
  bool HasFence = Ordering == AtomicOrdering::SequentiallyConsistent ||
                  (isStrongerThanMonotonic(Ordering) &&
                   (I.getDataLayout().getTypeStoreSize(T) < 4 ||
                    !Target.has(OrderedAccesses)));
  if (!PrintsExchangeScopes || (!HasFence && !Target.has(ScopedAtomics)))
    return Error::success();
  return checkScope(I, Scope, /*AllowsOneThread=*/!HasFence, Target);
}

static Error checkAtomic(const Instruction &I, const PTXTarget &Target) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return checkLoadOrStore(*Load, Load->getType(), Target);
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return checkLoadOrStore(*Store, Store->getValueOperand()->getType(),
                            Target);
  if (const auto *Fence = dyn_cast<FenceInst>(&I)) {
    if (!CompilesFences)
      return makeError(
          "LLVM {0} cannot compile fence; call llvm.nvvm.membar.sys",
          LLVM_VERSION_MAJOR);
    return checkScope(I, Fence->getSyncScopeID(), /*AllowsOneThread=*/false,
                      Target);
  }
  // It becomes a load and a store.
  if (findSpace(I.getOperand(0)) == LocalSpace)
    return Error::success();
  if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I)) {
    Type *T = Exchange->getNewValOperand()->getType();
    if (Error E = checkAtomicSize(I, T, Exchange->getAlign(), Target))
      return E;
    return checkExchangeScope(I, Exchange->getSyncScopeID(),
                              Exchange->getMergedOrdering(), T, Target);
  }
  const auto &Update = cast<AtomicRMWInst>(I);
  if (Error E = checkAtomicSize(I, I.getType(), Update.getAlign(), Target))
    return E;
  if (hasAtomicInstruction(Update, Target))
    return Error::success();
  return checkExchangeScope(I, Update.getSyncScopeID(), Update.getOrdering(),
                            I.getType(), Target);
}

static Error checkCast(const AddrSpaceCastInst &Cast) {
  unsigned From = Cast.getSrcAddressSpace(), To = Cast.getDestAddressSpace();
  // LLVM treats a cast between two specific spaces as undefined.
  if (From != GenericSpace && To != GenericSpace)
    return Error::success();
  unsigned Space = std::max(From, To);
  if (is_contained({GlobalSpace, SharedSpace, ConstantSpace, LocalSpace},
                   Space))
    return Error::success();
  if (Space == ClusterSpace && HasClusterSpace)
    return Error::success();
  // The backend folds most casts of a parameter away.
  if (Space == ParameterSpace)
    return Error::success();
  return makeError("address space {0} has no generic addresses; {1}", Space,
                   AddressSpaceAdvice);
}

/// Null unless \p I accesses memory in one place, or is a memset or a copy.
static const Value *getAccessedAddress(const Instruction &I) {
  if (const auto *Fill = dyn_cast<MemIntrinsic>(&I))
    return Fill->getRawDest();
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(I)
             ? I.getOperand(0)
             : getLoadStorePointerOperand(&I);
}

Error nvptx_ext::checkMemory(const Instruction &I, const PTXTarget &Target) {
  if (const auto *Cast = dyn_cast<AddrSpaceCastInst>(&I))
    return checkCast(*Cast);
  if (const Value *Address = getAccessedAddress(I)) {
    unsigned Space = Address->getType()->getPointerAddressSpace();
    if (Space == TensorSpace && HasClusterSpace)
      return makeError("tensor memory, address space 6, has no {0}; use "
                       "llvm.nvvm.tcgen05.ld and st",
                       I.getOpcodeName());
  }
  return I.isAtomic() ? checkAtomic(I, Target) : Error::success();
}

static bool usesClusterSpace(const Instruction &I) {
  if (const auto *Cast = dyn_cast<AddrSpaceCastInst>(&I))
    return Cast->getSrcAddressSpace() == ClusterSpace ||
           Cast->getDestAddressSpace() == ClusterSpace;
  const Value *Address = getAccessedAddress(I);
  return Address &&
         Address->getType()->getPointerAddressSpace() == ClusterSpace;
}

Error nvptx_ext::checkOptimizedMemory(const Instruction &I,
                                      const PTXTarget &Target,
                                      bool AreSpacesFinal) {
  if (const auto *Slot = dyn_cast<AllocaInst>(&I);
      Slot && !isa<Constant>(Slot->getArraySize()))
    return Target.require(DynamicStack, "an alloca of a variable size");
  // By now, emulation has taken out all that it can.
  if (HasClusterSpace && usesClusterSpace(I))
    return Target.require(Clusters, "address space 7");
  // A write through a generic address assembles, and may never be reached.
  if (const Value *Address = isa<LoadInst>(I) ? nullptr : getAccessedAddress(I);
      Address && (AreSpacesFinal || I.getFunction()->hasOptNone()
                      ? Address->getType()->getPointerAddressSpace()
                      : findSpace(Address)) == ConstantSpace)
    return makeError("constant memory, address space 4, cannot be written; "
                     "use global memory");
  return Error::success();
}
