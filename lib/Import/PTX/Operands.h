//===- Operands.h - The operands of a statement, with types -----*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_PTX_OPERANDS_H
#define NVPTX_EXT_IMPORT_PTX_OPERANDS_H

#include "Import/PTX/Reader.h"
#include "Target/Statements.h"
#include "llvm/ADT/APInt.h"

namespace nvptx_ext {

/// An operand, or one part of it.
struct PTXValue {
  enum KindID : uint8_t {
    Register,
    /// The _ that stands for a value that nobody wants.
    Sink,
    /// An offset may follow its name.
    Variable,
    /// A number, or an expression of numbers.
    Literal,
    /// Of a vector register, as v.x.
    Element,
    /// A name that a fragment does not declare. We take it for a register.
    Outer,
    /// Any other name, such as that of a special register.
    Unknown
  } Kind = Unknown;
  /// Without blanks, and without the ! of a negated predicate.
  std::string Text;
  bool IsNegated = false;
  /// For a register or an element, as in PTXRegister. Otherwise 0.
  unsigned Bits = 0;
  /// For a variable, as "shared".
  llvm::StringRef Space;

  /// \p Text as the statement that \p Scope has just read would mean it.
  static PTXValue read(llvm::StringRef Text, PTXReader &Scope);
};

struct PTXOperand {
  OperandShape Shape = OperandShape::Scalar;
  /// Without blanks.
  std::string Text;
  /// An address has a base and an offset. A tensor's coordinates follow those.
  llvm::SmallVector<PTXValue, 1> Parts;

  bool hasAddress() const {
    return Shape == OperandShape::Address || Shape == OperandShape::Tensor;
  }
  /// Whether that address is generic. That of a tensor's map always is.
  bool isGenericIn(llvm::StringRef Opcode) const;
};

using PTXOperands = llvm::SmallVector<PTXOperand, 0>;

/// \p S is the statement that \p Scope has just read.
PTXOperands readOperands(const PTXStatement &S, PTXReader &Scope);

/// The bits of the PTX literal \p Text, as an operand whose type has \p Bits
/// and starts with the letter \p Kind. Empty for an expression, and where ptxas
/// rejects it.
std::optional<llvm::APInt> parseLiteral(llvm::StringRef Text, char Kind,
                                        unsigned Bits);

/// Whether the statement's operands have the types that \p Record lists.
bool fitsOperands(const Emulation &Record, llvm::StringRef Opcode,
                  llvm::ArrayRef<PTXOperand> Operands);

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_PTX_OPERANDS_H
