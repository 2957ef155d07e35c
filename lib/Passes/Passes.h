//===- Passes.h - Each step on IR, and its name -----------------*- C++ -*-===//
//
// The steps are listed in the order in which they run.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_PASSES_PASSES_H
#define NVPTX_EXT_PASSES_PASSES_H

#include "Import/Asm/LiftAsm.h"
#include "Import/Headers/HeaderCalls.h"
#include "Ops/Matrix/SlowPath.h"
#include "Ops/Repair/Repairs.h"
#include "Verify/Verify.h"

namespace nvptx_ext {

struct Site;

/// A step on an NVPTX module. lib/CodeGen makes a pass of it for each of LLVM's
/// two pass managers.
struct Step {
  /// The name for -passes and -print-after.
  llvm::StringLiteral Name;
  /// Returns whether it changed the module.
  bool (*Run)(llvm::Module &, const Options &);
  enum StageKind {
    /// Around the optimizer, in `compile` alone. It takes CompileOptions.
    InCompile,
    /// It does not depend on the target.
    InOptimizer,
    /// In the backend, before the asm printer starts on the module.
    BeforePrinter,
    InBackend,
  } Stage;
};

//===--- Around the optimizer, in `compile` -------------------------------===//

/// Turns CompileOptions into attributes, flags and answers to __nvvm_reflect.
bool applyOptions(llvm::Module &M, const Options &Opts);
inline constexpr Step ApplyOptionsStep = {"nvptx-ext-apply-options",
                                          applyOptions, Step::InCompile};

/// Approximates divisions and square roots where the options allow it. This
/// follows the optimizer, so that it can still fold x / 2.
bool applyApproximations(llvm::Module &M, const Options &Opts);
inline constexpr Step ApproximateStep = {"nvptx-ext-approximate",
                                         applyApproximations, Step::InCompile};

//===--- In the optimizer -------------------------------------------------===//

inline constexpr Step CheckReflectionStep = {
    "nvptx-ext-check-reflection", verifyReflection, Step::InOptimizer};

/// The first group of Repairs.h.
bool repairForOptimizer(llvm::Module &M);

/// Runs expandBeforeOptimizer and repairForOptimizer, and gives our
/// declarations the attributes that let LLVM merge, hoist and drop their calls.
bool prepareForOptimizer(llvm::Module &M, const Options &Opts);
inline constexpr Step PrepareStep = {"nvptx-ext-prepare", prepareForOptimizer,
                                     Step::InOptimizer};

/// The part of expandOperations that cannot wait for the backend: once a
/// library function is inlined, it can no longer be recognised, and LLVM does
/// not know that libNVVM's intrinsics are convergent.
bool expandBeforeOptimizer(llvm::Module &M, const Options &Opts);

inline constexpr Step WrapHeadersStep = {"nvptx-ext-wrap-headers",
                                         wrapHeaderCalls, Step::InOptimizer};
inline constexpr Step ReplaceHeadersStep = {
    "nvptx-ext-replace-headers", replaceWrappedCalls, Step::InOptimizer};

/// For libNVVM's callers, once short loops are fully unrolled: keeps LLVM and
/// ptxas from unrolling a loop with a barrier or with several exits. Nothing
/// can move from one of its turns to the next, so copies would gain little.
bool limitUnrolling(llvm::Module &M, const Options &);
inline constexpr Step LimitUnrollingStep = {"nvptx-ext-limit-unrolling",
                                            limitUnrolling, Step::InOptimizer};

/// nvptx-ext-fold, which is a function pass: replaces our calls whose operands
/// are constants by their results.
bool foldCalls(llvm::Function &F);
/// The result of \p S. Null unless its family folds each element.
llvm::Constant *foldOperation(const Site &S);

//===--- In the backend, on both routes -----------------------------------===//

/// The second group of Repairs.h.
bool repairDefinitions(llvm::Module &M, const Options &Opts);
inline constexpr Step RepairDefinitionsStep = {
    "nvptx-ext-repair-definitions", repairDefinitions, Step::BeforePrinter};

inline constexpr Step VerifyDefinitionsStep = {
    "nvptx-ext-verify-definitions", verifyDefinitions, Step::BeforePrinter};

/// Takes the tables of names out of the debug info, if ptxas would reject them.
bool dropNameTables(llvm::Module &M, const Options &Opts);
inline constexpr Step DropNameTablesStep = {
    "nvptx-ext-drop-name-tables", dropNameTables, Step::BeforePrinter};

/// In an unreachable block an instruction may use itself, which would keep a
/// search for the origin of a value from ending.
bool dropUnreachableBlocks(llvm::Module &M, const Options &);
inline constexpr Step DropUnreachableStep = {
    "nvptx-ext-drop-unreachable", dropUnreachableBlocks, Step::InBackend};

inline constexpr Step VerifyStep = {"nvptx-ext-verify", verifyCode,
                                    Step::InBackend};
inline constexpr Step LiftAsmStep = {"nvptx-ext-lift-asm", liftInlineAsm,
                                     Step::InBackend};

/// The third group of Repairs.h.
bool repairOperations(llvm::Module &M, const Options &Opts);
inline constexpr Step RepairOperationsStep = {
    "nvptx-ext-repair-operations", repairOperations, Step::InBackend};

/// Hands each operation that a record of Spellings.td names to its expander.
bool expandOperations(llvm::Module &M, const Options &Opts);
inline constexpr Step ExpandStep = {"nvptx-ext-expand", expandOperations,
                                    Step::InBackend};
bool hasOperationsToExpand(llvm::Module &M);

/// Inlines what is called of libdevice, and takes that code through verify,
/// lift-asm and expand.
bool linkLibDevice(llvm::Module &M, const Options &Opts);
inline constexpr Step LinkLibDeviceStep = {"nvptx-ext-link-libdevice",
                                           linkLibDevice, Step::InBackend};

inline constexpr Step AddFastPathsStep = {"nvptx-ext-add-fast-paths",
                                          addFastPaths, Step::InBackend};

/// Has each family replace its calls by carriers.
bool buildCarriers(llvm::Module &M, const Options &Opts);
inline constexpr Step BuildCarriersStep = {"nvptx-ext-build-carriers",
                                           buildCarriers, Step::InBackend};

/// The last group of Repairs.h. On the selector route it follows LLVM's own
/// passes.
bool repairCode(llvm::Function &F, const PTXTarget &Target);
bool repairCode(llvm::Module &M, const Options &Opts);
inline constexpr Step RepairCodeStep = {"nvptx-ext-repair-code", repairCode,
                                        Step::InBackend};

inline constexpr Step VerifyTargetStep = {"nvptx-ext-verify-target",
                                          verifyTarget, Step::InBackend};

} // namespace nvptx_ext

#endif // NVPTX_EXT_PASSES_PASSES_H
