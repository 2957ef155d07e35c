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
/// The same for one call of inline asm.
void markPure(llvm::CallInst &Call);

/// The constraint of inline asm for an untyped register of 16, 32 or 64 bits.
llvm::StringRef getAsmConstraint(unsigned Bits);

/// A pure carrier for \p Op. Only the family of \p Op interprets \p Hints.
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

/// The form that a carrier becomes, or else the error to report in its place.
/// Both routes decide by this.
llvm::Expected<const Form &> selectForm(const Operation &Op,
                                        llvm::StringRef CarriedError,
                                        const PTXTarget &Target);

/// LLVM's IR readers reset the attributes of an intrinsic. This makes the
/// carriers of a module that was read back pure again.
bool restoreCarrierAttributes(llvm::Module &M);

/// Call this once no carrier is left. Returns whether there was a declaration.
bool eraseCarrierDeclarations(llvm::Module &M);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_CARRIER_H
