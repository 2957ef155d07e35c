//===- Addresses.h - Following and building addresses -----------*- C++ -*-===//

#ifndef NVPTX_EXT_OPS_REPAIR_ADDRESSES_H
#define NVPTX_EXT_OPS_REPAIR_ADDRESSES_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"

namespace nvptx_ext {

/// Whether \p U offsets or casts an address, or chooses between addresses.
bool derivesAddress(const llvm::User *U);

/// The parameter that \p U is passed to, if the module has its function's body.
llvm::Argument *findParameter(const llvm::Use &U);

/// \p Roots, and each address that may be derived from one of them. An address
/// is followed through the stack slots in which unoptimized code keeps it, and
/// with \p IntoCallees, into the functions that it is passed to.
llvm::SetVector<llvm::Value *>
findDerivedAddresses(llvm::ArrayRef<llvm::Value *> Roots,
                     bool IntoCallees = false);

/// A stack slot for a \p T at the start of \p F, aligned to at least \p Least.
llvm::AllocaInst *createStackSlot(llvm::Function &F, llvm::Type *T,
                                  llvm::MaybeAlign Least = std::nullopt);

/// Rounds \p Address down to a multiple of \p Alignment.
llvm::Value *alignAddressDown(llvm::IRBuilderBase &B, llvm::Value *Address,
                              llvm::Align Alignment);

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_REPAIR_ADDRESSES_H
