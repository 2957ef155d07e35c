//===- MathFunctions.cpp - The records of Math.td -------------------------===//

#include "Target/MathFunctions.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {
struct CMathName {
  StringLiteral Name;
};
#define GET_CMathNames_IMPL
#define GET_MathTable_IMPL
#include "NVPTXExtGenTables.inc"
} // namespace

ArrayRef<LibraryFunction> nvptx_ext::getLibraryFunctions() { return MathTable; }

const LibraryFunction &nvptx_ext::getLibraryFunction(OperatorID Operator) {
  return *find_if(MathTable, [&](const LibraryFunction &F) {
    return F.Operator == Operator;
  });
}

bool nvptx_ext::isCMathName(StringRef Name) {
  return any_of(CMathNames, [&](const CMathName &Double) {
    return Name == Double.Name || Name == (Double.Name + "f").str();
  });
}
