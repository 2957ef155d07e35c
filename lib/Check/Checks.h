//===- Checks.h - What PTX cannot express -----------------------*- C++ -*-===//
//
// Each check finds valid IR on which LLVM's NVPTX backend would abort, or for
// which it would print PTX that ptxas rejects. test/Errors/mistakes.test holds
// each against the stock backend.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_CHECK_CHECKS_H
#define NVPTX_EXT_CHECK_CHECKS_H

#include "llvm/Support/Error.h"

namespace llvm {
class CallBase;
class Function;
class GlobalAlias;
class GlobalValue;
class GlobalVariable;
class Instruction;
class Module;
class Use;
} // namespace llvm

namespace nvptx_ext {

struct PTXTarget;

/// The orderings, scopes and address spaces of an access, a fence or a cast.
llvm::Error checkMemory(const llvm::Instruction &I, const PTXTarget &Target);

/// The callee and the arguments, or the text of inline asm. NVVMChecker has the
/// NVVM intrinsics.
llvm::Error checkCallee(const llvm::CallBase &Call, const PTXTarget &Target);

/// A declaration that code still uses after we have lowered what we know.
llvm::Error checkExternal(const llvm::Function &F);

/// A use of __nvvm_reflect or its kin.
llvm::Error checkReflection(const llvm::Use &U);

/// Whether \p F is a kernel, by its calling convention or its annotation.
bool isKernel(const llvm::Function &F);

/// The parameters, the result and the attributes.
llvm::Error checkSignature(const llvm::Function &F, const PTXTarget &Target);

llvm::Error checkSymbolName(const llvm::GlobalValue &G);

/// The address space, the type and the initial value.
llvm::Error checkVariable(const llvm::GlobalVariable &G,
                          const PTXTarget &Target);

/// The variables of \p M at which a cycle of initial values closes.
llvm::SmallVector<llvm::GlobalVariable *> findCyclicVariables(llvm::Module &M);

llvm::Error checkAlias(const llvm::GlobalAlias &A, const PTXTarget &Target);

} // namespace nvptx_ext

#endif // NVPTX_EXT_CHECK_CHECKS_H
