//===- OptionStrings.cpp - Options that are given as text -----------------===//

#include "IR/GivenOption.h"
#include "IR/Options.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace nvptx_ext;

/// Empty if \p Given is not for ptxas.
static std::optional<Error> setAssemblyOption(AssemblyOptions &Assembly,
                                              const GivenOption &Given) {
  if (Given.Name == "cubin")
    return Given.assignTo(Assembly.Assembles);
  if (Given.Name == "ptxas" && Given.HasValue)
    Assembly.Assembler = Given.Value;
  else if (Given.Name == "Xptxas" && Given.HasValue)
    Assembly.AssemblerArguments.emplace_back(Given.Value);
  else
    return std::nullopt;
  return Error::success();
}

Error RetargetOptions::set(StringRef Option) {
  GivenOption Given(Option);
  if (std::optional<Error> Result = setAssemblyOption(Assembly, Given))
    return std::move(*Result);
  if (bool *Switch = StringSwitch<bool *>(Given.Name)
                         .Case("skip-unsupported", &SkipsUnsupported)
                         .Case("sum-in-place", &SumsInPlace)
                         .Case("whole-program", &IsWholeProgram)
                         .Default(nullptr))
    return Given.assignTo(*Switch);
  if (Given.Name == "ptx" && Given.HasValue)
    return readPTXVersion(Given.Value).moveInto(PTX);
  return makeError(
      "retarget has no option {0}; docs/guides/retargeting.md lists them",
      Option);
}

Error CompileOptions::set(StringRef Option) {
  GivenOption Given(Option);
  if (std::optional<Error> Result = setAssemblyOption(*this, Given))
    return std::move(*Result);
  return setCodeOption(*this, Option);
}
