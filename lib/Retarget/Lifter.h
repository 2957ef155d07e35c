//===- Lifter.h - The conversions and products of a function ----*- C++ -*-===//
//
// Their code depends on their neighbours: two products may share the widening
// of an operand, and two conversions may be paired. So those between two labels
// are compiled together, as one function of IR. That function has a marker in
// front of each statement, and reads and writes the user's registers by
// volatile asm. Those stay in order, while LLVM shares the code between them.
// Its PTX is then cut at the markers.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_RETARGET_LIFTER_H
#define NVPTX_EXT_RETARGET_LIFTER_H

#include "Retarget/Backend.h"
#include "Retarget/Plan.h"

namespace nvptx_ext {

struct LiftedCode {
  /// Of all registers that the code adds.
  std::string Declarations;
  /// For each translated statement. That of a product lacks its guard.
  std::vector<std::string> Statements;
};

/// Compiles those of \p Missing that are translated, which are statements of
/// \p F. If one fails, it gets a Failure, and the result is empty.
LiftedCode liftFunction(const PTXFunction &F,
                        llvm::MutableArrayRef<MissingStatement> Missing,
                        Backend &Compiler, llvm::LLVMContext &Ctx);

} // namespace nvptx_ext

#endif // NVPTX_EXT_RETARGET_LIFTER_H
