//===- Repairs.h - Keeping valid IR from LLVM's faults ----------*- C++ -*-===//
//
// NVPTX compiles some valid IR to wrong PTX, or aborts on it. Each function
// here rewrites one kind of such IR, leaves alone what LLVM gets right, and
// returns whether it changed anything.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_OPS_REPAIR_REPAIRS_H
#define NVPTX_EXT_OPS_REPAIR_REPAIRS_H

#include "IR/Options.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace nvptx_ext {

//===--- Before the optimizer ---------------------------------------------===//

/// Clang writes seq_cst for atomicAdd and its kin, which CUDA defines as
/// relaxed within the device. They can only be recognised before they are
/// inlined.
bool relaxCUDAAtomics(llvm::Function &F);

/// For atomicMax_block and its kin on unsigned numbers, Clang calls the same
/// intrinsics as for signed ones. Only the name of \p F tells them apart.
bool repairUnsignedCUDAAtomics(llvm::Function &F);

/// NVVMIntrRange has just given ranges to the special registers. They are wrong
/// if it has multiplied launch bounds to zero, or past 32 bits.
bool dropWrongRanges(llvm::Module &M);

/// The optimizer folds ldexp and powi as if each exponent were an i32, and
/// may crash on a vector frexp.
bool repairExponents(llvm::Module &M);

/// It also assumes that an integer with few significant bits is exact as a
/// half, even if it overflows, and so converts it straight to a float.
bool repairOverflowingHalves(llvm::Function &F);

/// It also folds a bitcast wrongly if the elements of neither vector are whole
/// multiples of the other's. The backend may read past the stack slot through
/// which it casts an integer to an odd vector.
bool repairBitCasts(llvm::Function &F);

/// It makes such bitcasts itself, where it sees that a field, such as six bits
/// of three words, is cut from a vector. This hides where the bits came from.
bool hideVectorsFromOddFields(llvm::Module &M);

/// Where the optimizer loads only one part of a value, it wrongly assumes that
/// a field is aligned, and that the elements of a vector are padded.
bool repairPartialLoads(llvm::Function &F);

//===--- Before the asm printer starts ------------------------------------===//

/// Clang and the optimizer make constant tables of shared addresses, which no
/// initial value can hold. This builds them in the code instead.
bool repairSharedTables(llvm::Module &M);

/// Spells out, as bytes and plain addresses, each initial value that LLVM would
/// print wrongly.
bool repairVariables(llvm::Module &M);

/// LLVM prints an empty name where an alias stands for an unnamed function.
bool nameAliasedFunctions(llvm::Module &M);

/// Passes as words each parameter and result that LLVM would lay out wrongly.
bool repairSignatures(llvm::Module &M);

//===--- Before the expanders ---------------------------------------------===//

/// LLVM has one switch, .ftz, for the operands and the results of three types.
/// This keeps it from half and bfloat, and flushes by hand in the other modes.
bool repairDenormalModes(llvm::Module &M, const Options &Opts);

/// PTX has no atomics on local memory, and a thread needs none there.
bool repairPrivateAtomics(llvm::Module &M);
/// Replaces an atomicrmw or a cmpxchg by a load and a store.
void replaceByPlainAccesses(llvm::Instruction &Atomic);

/// A kernel needs its own copy of a byval parameter that it may write. LLVM
/// overlooks that where the address is frozen, or put in an aggregate.
bool copyByValParameters(llvm::Function &F);

/// Where atom.cas has no ordering, LLVM leaves out the fences around it.
bool fenceExchanges(llvm::Function &F, const PTXTarget &Target);

/// LLVM selects ld.global.nc for each load that it finds invariant. That drops
/// volatile, and crashes if the load is atomic.
bool repairInvariantLoads(llvm::Module &M);

//===--- Last, since LLVM's own passes can bring these patterns about -----===//

/// Turns .ftz off where repairDenormalModes has flushed by hand.
bool dropMixedDenormalMode(llvm::Function &F);

/// Turns fneg, fabs and copysign into integer logic where PTX's own
/// instructions would visibly change a NaN or flush a subnormal.
bool repairSignOperations(llvm::Function &F, const PTXTarget &Target);

/// Stops LLVM from turning a select into min or max if those would choose the
/// other zero, or flush a subnormal.
bool repairSelects(llvm::Function &F);

/// Gives atomicrmw its ordering and its scope.
bool repairAtomics(llvm::Function &F, const PTXTarget &Target);
/// Whether PTX has one instruction for \p I, or for it on the word around it.
bool hasAtomicInstruction(const llvm::AtomicRMWInst &I,
                          const PTXTarget &Target);

/// LLVM makes a forward byte loop, at the store, of a large value that is only
/// loaded and stored. This prevents that unless it gives the same result.
bool repairLargeCopies(llvm::Function &F);

/// LLVM drops a memmove between two address spaces, if it needs a loop.
bool repairMovesBetweenSpaces(llvm::Function &F);

/// Loads and stores as integers the vectors whose elements LLVM would not pack.
bool repairOddAccesses(llvm::Function &F);

/// Where NVPTX has registers for two words, it aborts on a load of five to
/// seven bytes that it may not widen to eight. Our selector needs no such help.
bool repairShortLoads(llvm::Function &F, const PTXTarget &Target);

/// InferAddressSpaces crashes where a phi or a select chooses between the
/// address of an object and one that is computed from null.
bool repairNullPointers(llvm::Function &F);

/// LLVM makes a signed mul.wide of an extended `shl nsw`. That is wrong for a
/// shift into the sign bit, where the factor is negative.
bool repairShiftsIntoSign(llvm::Function &F);

/// PTX shifts give zero for a large count, so LLVM drops the guard of
/// `n < 64 ? x << n : 0`. But they see only the low 32 bits of the count.
bool repairGuardedShifts(llvm::Function &F);

/// Odd cases of bswap and vector indices, and the size of an alloca.
bool repairIntegers(llvm::Function &F, const PTXTarget &Target);

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_REPAIR_REPAIRS_H
