//===- FP8Arithmetic.cpp - The records of FP8Arithmetic.td ----------------===//

#include "Target/FP8Arithmetic.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {
#define GET_FP8ArithmeticTable_IMPL
#include "NVPTXExtGenTables.inc"
} // namespace

const FP8Arithmetic *nvptx_ext::findFP8Arithmetic(StringRef Opcode) {
  if (!Opcode.contains("x4"))
    return nullptr;
  SmallVector<StringRef> Parts(split(Opcode, '.'));
  // It is the only rounding, and the default.
  erase(Parts, "rn");
  std::stable_partition(Parts.begin() + 1, Parts.end(),
                        [](StringRef Part) { return Part == "satfinite"; });
  std::string Mnemonic = join(Parts, ".");
  const FP8Arithmetic *Found =
      find_if(FP8ArithmeticTable, [&](const FP8Arithmetic &Each) {
        return Each.Mnemonic == Mnemonic;
      });
  return Found == std::end(FP8ArithmeticTable) ? nullptr : Found;
}
