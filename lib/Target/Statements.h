//===- Statements.h - What statements need; their replacements --*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_STATEMENTS_H
#define NVPTX_EXT_TARGET_STATEMENTS_H

#include "Target/PTXTarget.h"

namespace nvptx_ext {

struct StatementRule {
  llvm::StringLiteral Stems, Modifiers;
  unsigned NumOperands;
  Requirement Needs;
  bool DependsOnSource;
};

/// Of the rules that the statement matches and \p Target fails, the one that
/// asks the most. Null if there is none. \p SourceSM is as in Options.
const StatementRule *findUnmetRule(llvm::StringRef Opcode, unsigned NumOperands,
                                   const PTXTarget &Target, unsigned SourceSM);

/// An opcode, taken apart by the pattern of a record.
struct OpcodeParts {
  llvm::StringRef Stem;
  /// Those of Replacement::Types.
  llvm::SmallVector<llvm::StringRef, 2> Types;
  /// Those of Replacement::PassedOn, each with its dot.
  std::string PassedOn;
};

/// Replacements.td explains the fields of this and the following records.
struct Replacement {
  llvm::StringLiteral Stems, Modifiers, Types, PassedOn;
  Requirement On;
  bool IsForOneBlock, IsPortable;

  /// Empty if the record is not for \p Opcode.
  std::optional<OpcodeParts> match(llvm::StringRef Opcode) const;
};

struct Respelling : Replacement {
  llvm::StringLiteral Added, NewStem, Before, After;
  unsigned NumDroppedOperands;
  llvm::StringLiteral NewOperand;
  bool DropsStatement;

  std::string respell(llvm::StringRef Opcode) const;
};

/// a, {a, b}, a|b, [a+b] and [a+b, {c, d}].
enum class OperandShape : uint8_t { Scalar, List, Pair, Address, Tensor };

struct OperandType {
  enum RoleID : uint8_t { Result, Source, Ignored, Implied } Role;
  OperandShape Shape;
  /// A type of PTX without its dot.
  llvm::StringRef Type;
  unsigned NumParts;
  /// If not empty, the operand is there only with one of these modifiers.
  /// Without it, the function gets 0.
  llvm::StringRef OnlyWith;
  /// If not empty, the operand must be one of these numbers. For the role
  /// Implied, it is the number that the function gets.
  llvm::StringRef Literals;
  /// Whether this is the list that an ld or an st moves. It may have wider
  /// registers, and sinks.
  bool IsInMemory;
  /// Whether in its place, the function first gets a mask of the parts that are
  /// no sinks.
  bool ReportsSinks;

  bool isPresentIn(llvm::StringRef Opcode) const;
};

struct Emulation : Replacement {
  llvm::StringLiteral Function;
  /// What it shares with other statements of its kernel.
  enum SharingID : uint8_t {
    Nothing,
    /// Our layout of an mbarrier.
    Barriers,
    /// That, and the queue of copies if there is one.
    Copies,
    ClusterBarrier
  } Shares;
  unsigned NumOperands;
  OperandType Operands[6];

  llvm::ArrayRef<OperandType> operands() const {
    return {Operands, NumOperands};
  }
};

/// A wmma.mma. See WMMA.td.
struct TiledProduct : Replacement {
  llvm::StringLiteral PartShape;
  unsigned NumParts;
  /// With BTransposed, each part takes its A from B, and its B from A.
  enum SplitID : uint8_t { A, B, BTransposed } Split;
};

/// Null if there is none.
const TiledProduct *findTiledProduct(llvm::StringRef Opcode);
/// Null if there is none.
const Respelling *findRespelling(llvm::StringRef Opcode,
                                 const PTXTarget &Target);
/// The records differ in their operands, which are yet to be checked.
llvm::SmallVector<const Emulation *, 2> findEmulations(llvm::StringRef Opcode,
                                                       const PTXTarget &Target);
llvm::ArrayRef<Emulation> getEmulations();

/// The text of an inline asm that does what the intrinsic \p Name does. Empty
/// if IntrinsicsAsPTX.td lacks it.
llvm::StringRef findIntrinsicAsPTX(llvm::StringRef Name);

/// Whether that statement has a replacement on \p Target.
bool canEmulateIntrinsic(llvm::StringRef Name, const PTXTarget &Target);

/// Whether the stem or a modifier of \p Opcode is one of \p Choices, as "a|b".
bool hasAnyWord(llvm::StringRef Opcode, llvm::StringRef Choices);

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_STATEMENTS_H
