//===- Carrier.h - How our operations reach the DAG -------------*- C++ -*-===//
//
// LLVM lowers a call of an intrinsic that it does not know as an ordinary call.
// So operations and errors ride an intrinsic that it does know, that takes any
// operands, and that means nothing to NVPTX.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_HOST_CARRIER_H
#define NVPTX_EXT_HOST_CARRIER_H

#include "Target/Forms.h"

namespace llvm {
class Function;
class IRBuilderBase;
class SDNode;
class SDUse;
class Type;
class Value;
} // namespace llvm

namespace nvptx_ext {

/// Says that calls of \p F can be merged, moved and dropped.
void markPure(llvm::Function &F);

/// A pure call for \p Op. \p Hints mean something only to the family of \p Op.
llvm::Value *createCarrier(llvm::IRBuilderBase &B, const Operation &Op,
                           unsigned Hints, llvm::Type *ResultType,
                           llvm::ArrayRef<llvm::Value *> Sources);

/// A pure call that yields a pointer, and is reported unless it goes unused.
llvm::Value *createErrorCarrier(llvm::IRBuilderBase &B, llvm::StringRef Message,
                                llvm::ArrayRef<llvm::Value *> Sources);

struct CarriedNode {
  Operation Op;
  unsigned Hints;
  /// If there is one, it stands in the place of Op and Hints.
  llvm::StringRef Error;
  llvm::ArrayRef<llvm::SDUse> Sources;
};
std::optional<CarriedNode> getCarried(const llvm::SDNode &N);

} // namespace nvptx_ext

#endif // NVPTX_EXT_HOST_CARRIER_H
