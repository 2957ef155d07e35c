//===- Plan.h - What retargeting will do to each function -------*- C++ -*-===//

#ifndef NVPTX_EXT_RETARGET_PLAN_H
#define NVPTX_EXT_RETARGET_PLAN_H

#include "Import/PTX/BlockSupport.h"
#include "Retarget/Header.h"
#include "Retarget/Module.h"

namespace nvptx_ext {

/// A statement that the target lacks, or a hook. A hook's text is empty, and
/// marks its place.
struct MissingStatement {
  PTXStatement Statement;
  const Missing &Lack;
  /// Empty if nothing replaces it.
  std::optional<Rewrite> How;
  /// Only without a rewrite, to find a target for which there is one.
  PTXOperands Operands;
  /// If a rewrite has failed, this completes "cannot be emulated, because".
  std::string Failure = {};

  bool isObstacle() const { return !How || !Failure.empty(); }
};

/// Making it is much quicker than carrying it out. The text must outlive it.
class RetargetPlan {
public:
  RetargetPlan(llvm::StringRef Text, const PTXHeader &Header,
               const PTXTarget &Target, bool IsWholeProgram);

  /// For each function: an obstacle in it, or in a function that it calls.
  /// Null if it can be retargeted.
  std::vector<const MissingStatement *> findObstacles() const;

  /// As in Options.
  unsigned SourceSM;
  Catalogue Records;
  /// For each function of the module, and for what stands between them.
  std::vector<std::vector<MissingStatement>> InFunctions;
  std::vector<MissingStatement> Outside;
  std::vector<BlockUsage> Usages;
  PTXModule Module;
  /// An obstacle in any other function blocks nothing.
  llvm::BitVector IsCallable;
  std::vector<BlockSupport> Supports;

private:
  void note(const PTXStatement &S, PTXReader &Scope,
            std::optional<size_t> Function);
  void planSupport(const PTXHeader &Header, const PTXTarget &Target,
                   bool IsWholeProgram);
  void addHooks(size_t Function);
};

/// The plan in numbers.
struct Survey {
  /// The statements that the target lacks, and those of them that block a
  /// function which can be called.
  size_t NumMissing = 0, NumRefused = 0;
  /// The lowest target, from the given one on, for which the result is also
  /// right on each later GPU whose driver compiles it.
  OffloadArch Portable;
};

/// \p Header is that of \p Text.
Survey survey(llvm::StringRef Text, const PTXHeader &Header, OffloadArch Arch,
              bool IsWholeProgram);

} // namespace nvptx_ext

#endif // NVPTX_EXT_RETARGET_PLAN_H
