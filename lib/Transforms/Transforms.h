//===- Transforms.h - The steps that work on IR -----------------*- C++ -*-===//
//
// Each expects NVPTX code. One that returns a bool, and is no question, says
// whether it changed that code.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_TRANSFORMS_TRANSFORMS_H
#define NVPTX_EXT_TRANSFORMS_TRANSFORMS_H

#include "llvm/Support/Error.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace nvptx_ext {

class NVVMChecker;
struct PTXTarget;

//===--- In the optimizer -------------------------------------------------===//

/// The part of adoptOperations that cannot wait for the backend: once a library
/// function is inlined, it can no longer be recognised.
bool adoptLibCalls(llvm::Module &M);

/// Runs wrapHeaderCalls, unless the user keeps library calls.
bool startAdoptingHeaders(llvm::Module &M);

/// Runs adoptLibCalls, and gives our declarations the attributes that let LLVM
/// merge, hoist and drop their calls.
bool prepareForOptimizer(llvm::Module &M);

/// Replaces our calls whose operands are constants by their results.
bool foldCalls(llvm::Function &F);

//===--- On both routes ---------------------------------------------------===//

/// Turns each malformed use of an NVVM intrinsic, ours or LLVM's, into an error
/// carrier. That is reported later, when code behind a false __nvvm_reflect
/// guard is gone.
bool deferErrors(llvm::Module &M);

/// The same for arithmetic on fp128 and the other types that GPUs lack.
bool deferTypeErrors(llvm::Module &M);
/// And for llvm.set.rounding and the other accesses to floating-point state.
bool deferEnvironmentErrors(llvm::Module &M);

/// And for the instructions that lib/Check refuses.
bool deferCodeErrors(llvm::Module &M, const PTXTarget &Target);
/// And for the uses of declarations that PTX cannot name. Run it after our own
/// are lowered.
bool deferExternalErrors(llvm::Module &M);

/// Reports and erases the definitions that lib/Check refuses.
bool reportGlobalErrors(llvm::Module &M, const PTXTarget &Target);

/// Takes the tables of names out of the debug info, if ptxas would reject them.
bool dropUnprintableNameTables(llvm::Module &M, const PTXTarget &Target);

inline constexpr llvm::StringLiteral ReflectionFunctions[] = {
    "__nvvm_reflect", "__nvvm_reflect_ocl", "llvm.nvvm.reflect"};

/// Reports and removes the uses of those that LLVM's NVVMReflect pass aborts
/// on.
bool reportReflectionErrors(llvm::Module &M);

/// verifyAndUpgrade, except that the mistakes which deferErrors knows are left
/// for it to report with a location. A valid module is not changed, because
/// inlining may yet make a flag constant.
llvm::Error verifyOrDeferErrors(llvm::Module &M);

/// Turns each call of an NVVM intrinsic of LLVM that the target lacks into an
/// error carrier. Run it last, since other passes fold such calls and change
/// the address spaces of their pointers.
bool deferTargetErrors(llvm::Function &F, NVVMChecker &Checker);

/// Replaces what the records of Spellings.td name, and inline asm that the
/// target lacks, by calls of our intrinsics. Expects that deferErrors has run.
bool adoptOperations(llvm::Module &M, const PTXTarget &Target);

/// Whether \p M has anything that a record of Spellings.td names.
bool hasAdoptableOperations(llvm::Module &M);

/// Replaces each __nvvm_reflect(\p Question) by \p Answer.
void answerReflection(llvm::Function &F, llvm::StringRef Question,
                      unsigned Answer);

/// Answers __nvvm_reflect("__CUDA_ARCH"), and removes what is then dead.
void removeGuardedCode(llvm::Function &F, const PTXTarget &Target);

/// A module flag with this name and the value 0 gives libdevice's functions
/// approximate square roots.
inline constexpr llvm::StringLiteral PreciseSqrtFlag = "nvvm-reflect-prec-sqrt";

/// Inlines what adoptOperations has called of libdevice and, if the user has
/// named that library, what they call of it.
bool linkLibDevice(llvm::Module &M, const PTXTarget &Target);

/// Runs the checks, adoptOperations and linkLibDevice, and then has each
/// family replace its calls by carriers.
bool lowerToCarriers(llvm::Module &M, const PTXTarget &Target);

//===--- On the IR route --------------------------------------------------===//

/// Runs lowerToCarriers, and then does the selector's work: each carrier
/// becomes inline asm, or is reported.
bool lowerToInlineAsm(llvm::Module &M, const PTXTarget &Target);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TRANSFORMS_TRANSFORMS_H
