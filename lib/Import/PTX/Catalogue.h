//===- Catalogue.h - What a target lacks, and what replaces it --*- C++ -*-===//

#ifndef NVPTX_EXT_IMPORT_PTX_CATALOGUE_H
#define NVPTX_EXT_IMPORT_PTX_CATALOGUE_H

#include "Import/PTX/Reader.h"
#include "Target/Forms.h"
#include "Target/Statements.h"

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
  std::vector<std::pair<const Replacement *, OpcodeParts>> Replacements = {};
};

/// Looks statements up in the records, and remembers the answers.
class Catalogue {
public:
  explicit Catalogue(const PTXTarget &Target) : Target(Target) {}

  /// Null if the target has \p S, or if no record knows it.
  const Missing *findMissing(const PTXStatement &S);

  /// Text that does what \p S does, whose \p Lack findMissing has given. All
  /// that the target lacks in it is translated. Empty if there is no such text.
  std::optional<std::string> replace(const PTXStatement &S, const Missing &Lack,
                                     PTXReader &Scopes);

private:
  const Missing *findMissing(llvm::StringRef Opcode, unsigned NumOperands);
  std::optional<std::string> replaceWithin(llvm::StringRef Text);

  PTXTarget Target;
  llvm::StringMap<std::optional<Missing>> Known;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_IMPORT_PTX_CATALOGUE_H
