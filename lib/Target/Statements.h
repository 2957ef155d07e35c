//===- Statements.h - Statements.td and Replacements.td ---------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_STATEMENTS_H
#define NVPTX_EXT_TARGET_STATEMENTS_H

#include "Target/PTXTarget.h"

namespace nvptx_ext {

struct StatementRule {
  llvm::StringLiteral Stems, Modifiers;
  unsigned NumOperands;
  Requirement Needs;
};

/// Of the rules that the statement matches and \p Target fails, the one that
/// asks the most. Null if there is none.
const StatementRule *findUnmetRule(llvm::StringRef Opcode, unsigned NumOperands,
                                   const PTXTarget &Target);

struct Replacement {
  llvm::StringLiteral Stems, Modifiers, Others, Operands, Lines;
  Requirement On;
  bool IsPortable;
};

/// An opcode, taken apart by the pattern of a record.
struct OpcodeParts {
  /// The stem, and then each modifier of the pattern with its dot.
  llvm::SmallVector<std::string> Named;
  /// The other modifiers.
  std::string Rest;
};

/// The records for \p Opcode on \p Target. Their operands are yet to be
/// checked.
std::vector<std::pair<const Replacement *, OpcodeParts>>
findReplacements(llvm::StringRef Opcode, const PTXTarget &Target);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_STATEMENTS_H
