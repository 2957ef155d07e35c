//===- CompileOptions.cpp - Options as strings ----------------------------===//

#include "Target/Wording.h"
#include "nvptx-ext/Compile.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace nvptx_ext;

Error CompileOptions::set(StringRef Option) {
  auto [Dashed, Value] = Option.split('=');
  // nvcc and NVRTC write some of these with two dashes, or with underscores.
  std::string Name = join(split(Dashed.ltrim('-'), '_'), "-");
  bool HasValue = Option.contains('=');

  if (bool *Switch = StringSwitch<bool *>(Name)
                         .Case("fma", &ContractsFMA)
                         .Case("ftz", &FlushesSubnormals)
                         .Case("prec-div", &HasPreciseDivision)
                         .Case("prec-sqrt", &HasPreciseSqrt)
                         .Case("use-fast-math", &UsesFastMath)
                         .Case("generate-line-info", &KeepsOnlyLineTables)
                         .Case("short-ptr", &UsesShortPointers)
                         .Case("cubin", &Assembles)
                         .Default(nullptr)) {
    if (HasValue && !is_contained({"0", "1", "false", "true"}, Value))
      return makeError("the option '{0}' takes 0 or 1", Option);
    *Switch = Value != "0" && Value != "false";
  } else if (Name == "opt") {
    if (!to_integer(Value, OptLevel, 10))
      return makeError("the option '{0}' takes 0 to 3", Option);
  } else if (Name == "g" && !HasValue) {
    KeepsOnlyLineTables = false;
  } else if (Name == "libdevice" && HasValue) {
    LibDevice = Value;
  } else if (Name == "ptxas" && HasValue) {
    Assembler = Value;
  } else if (Name == "Xptxas" && HasValue) {
    AssemblerArguments.emplace_back(Value);
  } else if (Name == "arch") {
    return makeError(
        "'{0}' is no option here; pass the target on its own, as sm_90",
        Option);
  } else {
    return makeError("unknown option '{0}'; nvptx-ext/Compile.h lists them",
                     Option);
  }
  return Error::success();
}
