//===- Carrier.h - How our operations reach the DAG -------------*- C++ -*-===//
//
// LLVM lowers a call of an intrinsic that it does not know as an ordinary call.
// So an operation or an error travels to the selector as a carrier: a call of
// an intrinsic that LLVM knows, that takes any operands, and that means nothing
// to NVPTX.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_IR_CARRIER_H
#define NVPTX_EXT_IR_CARRIER_H

#include "Target/Forms.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm {
class SDNode;
class SDUse;
} // namespace llvm

namespace nvptx_ext {

/// Says that calls of \p F have only these effects. With none, they can be
/// merged, moved and dropped.
void setEffects(llvm::Function &F, SideEffects Effects);
/// The same for one call.
void setEffects(llvm::CallInst &Call, SideEffects Effects);
inline constexpr SideEffects NoEffects;

/// A carrier for \p Op, with the effects of its form. Only the family of \p Op
/// interprets \p Hints.
llvm::Value *createCarrier(llvm::IRBuilderBase &B, const Operation &Op,
                           unsigned Hints, llvm::Type *ResultType,
                           llvm::ArrayRef<llvm::Value *> Sources);

/// A pure carrier that yields a pointer. \p Message is reported unless that
/// pointer goes unused.
llvm::Value *createErrorCarrier(llvm::IRBuilderBase &B, llvm::StringRef Message,
                                llvm::ArrayRef<llvm::Value *> Sources);

bool isCarrier(const llvm::Function &F);

/// What a carrier holds. \p Source is llvm::Use in IR, and SDUse in the DAG.
template <typename Source> struct Carried {
  Operation Op;
  unsigned Hints;
  /// If this is not empty, Op and Hints mean nothing.
  llvm::StringRef Error;
  llvm::ArrayRef<Source> Sources;
};
std::optional<Carried<llvm::Use>> getCarried(const llvm::CallInst &Call);
std::optional<Carried<llvm::SDUse>> getCarried(const llvm::SDNode &N);

/// LLVM's IR readers reset the attributes of an intrinsic. This makes the
/// carriers of a module that was read back pure again.
bool restoreCarrierAttributes(llvm::Module &M);

/// Call this once no carrier is left. Returns whether there was a declaration.
bool eraseCarrierDeclarations(llvm::Module &M);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_CARRIER_H
