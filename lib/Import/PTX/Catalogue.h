//===- Catalogue.h - What a target lacks, and what replaces it --*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_PTX_CATALOGUE_H
#define NVPTX_EXT_IMPORT_PTX_CATALOGUE_H

#include "Import/PTX/Operands.h"
#include "Target/Forms.h"

namespace nvptx_ext {

/// The form of the cvt \p Opcode, whose modifiers may be in any order. Null for
/// any other instruction.
const Form *findCvtForm(llvm::StringRef Opcode);

/// An instruction, a special register or a directive that the target lacks.
struct Missing {
  std::string Name;
  /// Those that the same record describes have the same address here.
  const Requirement &Needs;
  /// Whether translateStatement can emulate it: a cvt, a product, or arithmetic
  /// on fp8.
  bool IsTranslated;
  const Respelling *Respelled = nullptr;
  llvm::SmallVector<const Emulation *, 2> Emulations = {};
  /// Whether the target has it, but cannot use it on our layout of an mbarrier.
  bool IsNative = false;
  /// Of the emulation that it will get.
  Emulation::SharingID Shares = Emulation::Nothing;
};

/// What a missing statement becomes once all its respellings are applied.
struct Rewrite {
  enum KindID : uint8_t { Dropped, Native, Translated, Emulated } Kind = Native;
  std::string Opcode;
  PTXOperands Operands;
  /// For an emulated statement.
  const Emulation *Record = nullptr;
  /// As in Respelling.
  llvm::StringRef Before, After;
  /// As in Replacement.
  bool IsForOneBlock = false, IsPortable = true;
  /// If a special register or a directive was respelled: the whole statement.
  std::string Text;

  void assume(const Replacement &Step) {
    IsForOneBlock |= Step.IsForOneBlock;
    IsPortable &= Step.IsPortable;
  }
  /// \p Code, which does the statement's work, with the fences around it.
  std::string addFences(const llvm::Twine &Code,
                        llvm::StringRef Guard = "") const;
  /// The statement as it now reads, with its fences and the guard of \p S.
  std::string spell(const PTXStatement &S) const;
};

/// Looks statements up in the records, and remembers the answers.
class Catalogue {
public:
  /// With \p ReplacesBarriers, the mbarrier statements that the target has
  /// count as missing too, and so do the hooks of BlockSupport.h. \p SourceSM
  /// is as in Options.
  explicit Catalogue(const PTXTarget &Target, unsigned SourceSM = 0,
                     bool ReplacesBarriers = false)
      : Target(Target), SourceSM(SourceSM), ReplacesBarriers(ReplacesBarriers) {
  }

  /// Null if the target has \p S, or if no record knows it.
  const Missing *findMissing(const PTXStatement &S);

  /// For a statement that is missing. Empty if nothing replaces it.
  std::optional<Rewrite> findRewrite(const PTXStatement &S,
                                     const PTXOperands &Operands);

  /// The number of the GPU that the missing matrix products of \p Text need, or
  /// 0.
  unsigned findSMOfProducts(llvm::StringRef Text);
  /// The same for all statements that show which GPU \p Text was written for.
  /// On a V100 only products do, since a wrong guess would change each wmma.
  unsigned findSourceSM(llvm::StringRef Text);

private:
  unsigned findNeededSM(llvm::StringRef Text, bool OfProductsAlone);
  const Missing *findMissing(llvm::StringRef Opcode, unsigned NumOperands);
  /// For a \p Word among the operands of \p S.
  const Missing *findMissingWord(const PTXStatement &S, llvm::StringRef Word);
  std::optional<Rewrite> respellWords(const PTXStatement &S);

  PTXTarget Target;
  unsigned SourceSM;
  bool ReplacesBarriers;
  llvm::StringMap<std::optional<Missing>> Known;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_PTX_CATALOGUE_H
