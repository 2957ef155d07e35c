//===- Repair.cpp - The order of the repairs ------------------------------===//

#include "Ops/Repair/Repairs.h"
#include "Passes/Passes.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace nvptx_ext;

bool nvptx_ext::repairForOptimizer(Module &M) {
  bool Changed = repairExponents(M);
  Changed |= dropWrongRanges(M);
  Changed |= hideVectorsFromOddFields(M);
  for (Function &F : M) {
    Changed |= relaxCUDAAtomics(F);
    Changed |= repairUnsignedCUDAAtomics(F);
    Changed |= repairBitCasts(F);
    Changed |= repairOverflowingHalves(F);
    Changed |= repairPartialLoads(F);
  }
  return Changed;
}

bool nvptx_ext::repairDefinitions(Module &M, const Options &) {
  bool Changed = repairSharedTables(M);
  Changed |= repairVariables(M);
  Changed |= nameAliasedFunctions(M);
  return repairSignatures(M) || Changed;
}

bool nvptx_ext::dropUnreachableBlocks(Module &M, const Options &) {
  bool Changed = false;
  for (Function &F : M)
    if (!F.isDeclaration())
      Changed |= EliminateUnreachableBlocks(F);
  return Changed;
}

bool nvptx_ext::repairOperations(Module &M, const Options &Opts) {
  bool Changed = repairInvariantLoads(M);
  Changed |= repairPrivateAtomics(M);
  for (Function &F : M) {
    Changed |= copyByValParameters(F);
    Changed |= fenceExchanges(F, Opts.Target);
    // These two again, for code that has not been through the optimizer.
    Changed |= repairUnsignedCUDAAtomics(F);
    Changed |= repairBitCasts(F);
  }
  Changed |= repairDenormalModes(M, Opts);
  return Changed;
}

bool nvptx_ext::repairCode(Function &F, const PTXTarget &Target) {
  bool Changed = dropMixedDenormalMode(F);
  Changed |= repairSignOperations(F, Target);
  Changed |= repairSelects(F);
  Changed |= repairAtomics(F, Target);
  Changed |= repairLargeCopies(F);
  Changed |= repairMovesBetweenSpaces(F);
  Changed |= repairOddAccesses(F);
  Changed |= repairShiftsIntoSign(F);
  Changed |= repairGuardedShifts(F);
  Changed |= repairIntegers(F, Target);
  return Changed;
}

bool nvptx_ext::repairCode(Module &M, const Options &Opts) {
  bool Changed = false;
  for (Function &F : M) {
    if (!F.isDeclaration()) {
      Changed |= repairCode(F, Opts.Target);
      // The selector route needs no help with the first, and has a pass of its
      // own for the second.
      Changed |= repairShortLoads(F, Opts.Target);
      Changed |= repairNullPointers(F);
    }
  }
  return Changed;
}
