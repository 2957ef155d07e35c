//===- Family.h - All that differs between families -------------*- C++ -*-===//
//
// Shared code never tests which family an operation is of. It asks the family's
// descriptor, which the family's own folder implements.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_TARGET_FAMILY_H
#define NVPTX_EXT_TARGET_FAMILY_H

#include "Target/Forms.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Function;
class Instruction;
class MCInst;
class MCRegister;
class Value;
} // namespace llvm

namespace nvptx_ext {

/// A call of one of our intrinsics, and the operation that it applies to the
/// elements of its first operands.
struct Site {
  llvm::Instruction *I;
  Operation Op;
};

/// Replaces \p Sites, which are those of one function in their order, by
/// carriers and plain IR. Each is native on the target, or may be emulated.
using Lowering = void (*)(llvm::MutableArrayRef<Site> Sites, const PTXTarget &);

/// An input of a machine instruction.
struct FormOperand {
  enum {
    /// Value is the index of one of the carrier's sources.
    Source,
    Immediate,
  } Kind;
  uint64_t Value;
};

using RegisterPrinter =
    llvm::function_ref<void(llvm::raw_ostream &, llvm::MCRegister)>;

/// The defaults suit a family in which each legal operation is one form.
class FamilyDescriptor {
public:
  /// \name Checking
  /// @{

  /// The types of the parameters of \p Info that come before the flags, in
  /// the shapes that come nearest to the one or more \p Given types. The result
  /// has the shape of the first of them.
  virtual llvm::SmallVector<llvm::Type *, 4>
  getSourceTypes(const IntrinsicInfo &Info,
                 llvm::ArrayRef<llvm::Type *> Given) const;
  /// Whether the flags of \p Op go together, on some target or in emulation.
  virtual bool hasLegalFlags(const Operation &Op) const;
  /// Whether \p Target has instructions for \p Op.
  virtual bool isNative(const Operation &Op, const PTXTarget &Target) const;
  /// The form to name in the error for an \p Op that is not native. Null if
  /// \p Op is native on \p Target, or on no target at all.
  virtual const Form *findMissingForm(const Operation &Op,
                                      const PTXTarget &Target) const;
  /// Whether the lowering can also do what is not native.
  virtual bool canEmulate() const { return false; }

  /// @}
  /// \name Describing
  /// @{

  /// \p Op as errors and remarks call it: "float to e4m3 (rn, satfinite)".
  virtual std::string describe(const Operation &Op) const;

  /// @}
  /// \name Folding
  /// @{

  /// The bits of one element of the result, given those of each source, in the
  /// function \p F. Empty if they are left to the GPU.
  virtual std::optional<llvm::APInt> fold(const Operation &Op,
                                          llvm::ArrayRef<llvm::APInt> Sources,
                                          const llvm::Function &F) const {
    return std::nullopt;
  }

  /// @}
  /// \name Lowering and printing
  /// @{

  /// Families that return the same function are lowered in one call of it. Null
  /// for a family that has no intrinsic.
  virtual Lowering getLowering() const { return nullptr; }
  /// For a family that has spellings but no intrinsic: builds plain IR and
  /// calls of other families' intrinsics in front of \p I, which spells \p Op.
  /// Null if LLVM compiles \p I correctly by itself.
  virtual llvm::Expected<llvm::Value *> expand(llvm::Instruction &I,
                                               const Operation &Op,
                                               const PTXTarget &Target) const {
    return nullptr;
  }
  /// The inputs of the machine instruction for a carrier. \p Constants has an
  /// entry for each source: its value if it is a floating-point constant, and
  /// otherwise null.
  virtual llvm::SmallVector<FormOperand>
  getOperands(unsigned Hints,
              llvm::ArrayRef<const llvm::APFloat *> Constants) const;
  /// Prints the lines between the braces of \p MI, if its form is a block.
  virtual void printBlock(const Operation &Op, const llvm::MCInst &MI,
                          RegisterPrinter PrintRegister,
                          llvm::raw_ostream &OS) const {}

  /// @}
};

/// Defined in Transforms/Families.cpp, above the folders of the families.
const FamilyDescriptor &getFamily(FamilyID ID);
inline const FamilyDescriptor &getFamily(const Operation &Op) {
  return getFamily(Op.Family);
}

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_FAMILY_H
