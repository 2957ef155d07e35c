//===- Addresses.h - Where an address may go --------------------*- C++ -*-===//

#ifndef NVPTX_EXT_OPS_REPAIR_ADDRESSES_H
#define NVPTX_EXT_OPS_REPAIR_ADDRESSES_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Argument.h"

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

} // namespace nvptx_ext

#endif // NVPTX_EXT_OPS_REPAIR_ADDRESSES_H
