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
class CallInst;
class Function;
class IRBuilderBase;
class Module;
class SDNode;
class SDUse;
class Type;
class Use;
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

/// A carrier in IR or in the DAG, whose operands are of type \p Source.
template <typename Source> struct Carried {
  Operation Op;
  unsigned Hints;
  /// If there is one, it stands in the place of Op and Hints.
  llvm::StringRef Error;
  llvm::ArrayRef<Source> Sources;
};
std::optional<Carried<llvm::Use>> getCarried(const llvm::CallInst &Call);
std::optional<Carried<llvm::SDUse>> getCarried(const llvm::SDNode &N);

/// For when no carrier is left.
void eraseCarrierDeclarations(llvm::Module &M);

} // namespace nvptx_ext

#endif // NVPTX_EXT_HOST_CARRIER_H
