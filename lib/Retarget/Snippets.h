//===- Snippets.h - Emulations, compiled once and used often ----*- C++ -*-===//
//
// A file may have thousands of statements that differ only in their registers.
// So each is reduced to its opcode, its literals and the widths of its
// registers. The library's function is inlined and compiled once for that. Each
// statement then gets a copy of this snippet, in braces, with its own names.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_RETARGET_SNIPPETS_H
#define NVPTX_EXT_RETARGET_SNIPPETS_H

#include "Import/Asm/LiftAsm.h"
#include "Retarget/Backend.h"

namespace nvptx_ext {

class Snippets {
public:
  Snippets(Backend &Compiler, llvm::LLVMContext &Ctx);

  /// \p Statement is emulated. The error completes "cannot be emulated,
  /// because".
  llvm::Error request(const Rewrite &Statement, const BlockSupport &Support);
  /// Call this once, after all requests.
  void compileAll();
  /// The code for a statement that was requested, without guard and fences.
  std::string getCode(const Rewrite &Statement,
                      const BlockSupport &Support) const;

private:
  struct Snippet {
    std::string Failure;
    SpliceCode Code;
  };

  Backend &Compiler;
  llvm::Module M;
  std::optional<AsmLifter> Lifter;
  llvm::StringMap<Snippet> ByShape;
  /// One for each function of M that is no helper.
  std::vector<Snippet *> Pending;
};

} // namespace nvptx_ext

#endif // NVPTX_EXT_RETARGET_SNIPPETS_H
