//===- Operations.cpp - The page on LLVM's own operations -----------------===//

#include "Operations.h"
#include "Target/MathFunctions.h"
#include "Target/Spellings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>
#include <set>

using namespace llvm;
using namespace nvptx_ext;

static void printMathFunctions() {
  outs() << R"(
## Math functions

Errors are in ulps from the correctly rounded result, as NVIDIA's programming guide gives them.
`half` and `bfloat` use the function for `float`, and are within 1 ulp. With `afn`, a function that
has an entry in the last two columns needs no libdevice, except on `double`.

| Intrinsic | From libdevice | `float` | `double` | With `afn` | Its error on `float` |
| --- | --- | --- | --- | --- | --- |
)";
  for (const LibraryFunction &F : getLibraryFunctions())
    outs() << formatv(
        "| `llvm.{0}` | `__nv_{0}f`, `__nv_{0}` | {1} | {2} | {3} | {4} |\n",
        F.Name, F.FloatUlps, F.DoubleUlps,
        !F.Fast.Stem.empty()   ? ("`" + F.Fast.Stem + ".approx`").str()
        : F.Fast.Error.empty() ? ""
                               : "Composed",
        F.Fast.Error);
}

static bool isKnownIntrinsic(StringRef Name) {
  LLVMContext Ctx;
  Module M("", Ctx);
  return Function::Create(FunctionType::get(Type::getVoidTy(Ctx), false),
                          GlobalValue::ExternalLinkage, Name, M)
             ->getIntrinsicID() != Intrinsic::not_intrinsic;
}

static StringRef getAccuracy(const Operation &Op) {
  if (Op.Operator == OpPowI)
    return "Rounded at each multiplication";
  return Op.Operator == OpMulAdd ? "Rounded once or twice"
                                 : "Exact, or rounded once";
}

static StringRef getOrigin(FamilyID Family) {
  switch (Family) {
  case Remainder:
    return "[Our remainders](remainders.md)";
  case ArbitraryFormat:
    return "[Our conversions](support.md)";
  case RoundedArithmetic:
  case IntegerConversion:
    return "PTX's instruction, or ours through a wider type";
  default:
    return "LLVM, or ours where LLVM fails";
  }
}

void nvptx_ext::printOperations() {
  outs() << "\n# LLVM's operations\n\n[Math](math.md) says how to use these.\n";
  printMathFunctions();

  struct Row {
    Operation Op;
    std::set<StringRef> Forms;
  };
  std::map<StringRef, Row> Rows;
  for (const Spelling &S : getSpellings()) {
    bool IsInstruction = S.Origin == SpellingOrigin::Instruction;
    if (S.Op.Family == LibraryMath ||
        (!IsInstruction && S.Origin != SpellingOrigin::Intrinsic))
      continue;
    StringRef Name = S.Name;
    StringRef Form = Name.consume_front("llvm.experimental.constrained.")
                         ? "constrained"
                     : Name.consume_front("llvm.vp.") ? "vp"
                                                      : "plain";
    Name.consume_front("llvm.");
    if (IsInstruction || S.Op.Family == ArbitraryFormat ||
        isKnownIntrinsic(S.Name))
      Rows.try_emplace(Name, Row{S.Op, {}}).first->second.Forms.insert(Form);
  }
  outs() << R"(
## The others

None needs a library. We look at the forms that are listed; LLVM compiles all others by itself.

| Operation | Forms | Result | Code |
| --- | --- | --- | --- |
)";
  for (const auto &[Name, R] : Rows)
    outs() << formatv("| `{0}` | {1} | {2} | {3} |\n", Name,
                      join(R.Forms, ", "), getAccuracy(R.Op),
                      getOrigin(R.Op.Family));
}
