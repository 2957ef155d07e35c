//===- Asm.h - Building inline asm ------------------------------*- C++ -*-===//

#ifndef NVPTX_EXT_IR_ASM_H
#define NVPTX_EXT_IR_ASM_H

#include "llvm/IR/IRBuilder.h"

namespace nvptx_ext {

/// What LLVM may do with an asm.
enum class AsmKind : uint8_t {
  /// Merge it with an equal one, move it, or drop it.
  Pure,
  /// The same, but all lanes that reach it together must still do so.
  Convergent,
  /// Keep it, and its order among other such asm.
  Volatile,
  /// Also keep each access to memory on its side.
  Ordered
};

struct AsmCall {
  llvm::CallInst *Call;
  llvm::SmallVector<llvm::Value *, 4> Results;
};

/// In \p Text, the results are $0 and so on, and the operands follow. Each gets
/// an untyped register of 1, 16, 32 or 64 bits, which ptxas takes for any type
/// of that size. An entry of \p Constraints that is not empty gives the operand
/// of that index another constraint.
AsmCall callAsm(llvm::IRBuilderBase &B, AsmKind Kind, const llvm::Twine &Text,
                llvm::ArrayRef<llvm::Type *> Results = {},
                llvm::ArrayRef<llvm::Value *> Operands = {},
                llvm::ArrayRef<std::string> Constraints = {});

/// For an instruction that LLVM has but would not select, or would optimize
/// away.
inline llvm::Value *callPureAsm(llvm::IRBuilderBase &B, const llvm::Twine &Text,
                                llvm::Type *Result,
                                llvm::ArrayRef<llvm::Value *> Operands) {
  return callAsm(B, AsmKind::Pure, Text, Result, Operands).Results[0];
}

/// The types that a call of \p T returns: none, itself, or its members.
llvm::SmallVector<llvm::Type *, 4> getResultTypes(llvm::Type *T);
/// The value of such a type that holds \p Results. \p T must not be void.
llvm::Value *gatherResults(llvm::IRBuilderBase &B, llvm::Type *T,
                           llvm::ArrayRef<llvm::Value *> Results);

/// The literal of PTX for the float or the double that has these \p Bits.
std::string formatFloatLiteral(const llvm::APInt &Bits);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IR_ASM_H
