//===- StandIns.cpp - The programs that nvcc takes for its tools ----------===//

#include "Wrap/StandIns.h"
#include "Target/Wording.h"
#include "Wrap/Cubins.h"
#include "Wrap/Fatbin.h"
#include "Wrap/HostObject.h"

using namespace llvm;
using namespace nvptx_ext;

/// The PATH on which the real tools are.
static constexpr const char *PathVariable = "NVPTX_EXT_WRAP_PATH";
/// Empty if the output of ptxas or nvlink is the output of nvcc.
static constexpr const char *FatbinVariable = "NVPTX_EXT_WRAP_FATBIN";

Error nvptx_ext::writeStandIn(const WrapOptions &Options, StringRef Folder,
                              StringRef Role, StringRef Name, StringRef Real) {
  Arguments Words = Options.getCommand(StandInCommand);
  Words.insert(Words.end(), {Role.str(), Real.str()});
  return writeScript(Folder, Name, Words);
}

void nvptx_ext::activateStandIns(StringRef Folder, bool MakesFatbin) {
  setVariable(PathVariable, getVariable("PATH"));
  setVariable("PATH", Folder + ":" + getVariable("PATH"));
  setVariable("CICC_PATH", Folder);
  setVariable(FolderVariable, Folder);
  setVariable(FatbinVariable, MakesFatbin ? "1" : "");
}

/// Each finished step appends a byte to this file. That is safe when nvcc runs
/// several steps at once.
static std::string getTally() { return getCompanion("", ".finished"); }

size_t nvptx_ext::countFinishedSteps() {
  return expectedToOptional(readFile(getTally())).value_or("").size();
}

/// With -cubin, the one output is for --arch.
static Error makeOnlyCubin(const WrapOptions &Options, const Step &Original) {
  std::optional<OffloadArch> Arch = Original.getArch();
  if (!Arch)
    return makeError("nvptx-ext does not know the target of this command");
  Expected<Image> Source = describeCubin(Original, *Arch);
  if (!Source)
    return Source.takeError();
  if (Options.As && !findLoaded({*Source}, *Options.As))
    return makeError("this command makes no code that {0} would load",
                     Options.As->getName());
  OffloadArch GPU = Options.GPUs[0];
  CubinRequest Request{Original.getOutput().str(), /*IsAlone=*/true};
  if (!findLoaded({*Source}, GPU))
    Request.Strangers = {GPU};
  return makeCubin(Options, *Source, GPU, Request).takeError();
}

static Error runCountedStep(const WrapOptions &Options, StringRef Role,
                            const Step &S) {
  if (Role == HostCompilerRole)
    return compileHostObjects(Options, getVariable(FolderVariable), S.Words,
                              {S.getOutput().str()});
  if (Role == "fatbinary")
    return packFatbin(Options, S.Words);
  bool IsAlone = getVariable(FatbinVariable).empty();
  if (IsAlone && !Options.GPUs.empty() && !S.getOutput().empty())
    return makeOnlyCubin(Options, S);
  return Role == "ptxas" ? mendAndAssemble(Options, S, IsAlone)
                         : linkDeviceCode(S);
}

Error nvptx_ext::runStandIn(const WrapOptions &Options,
                            const Arguments &Words) {
  std::string Path = getVariable(PathVariable);
  if (Path.empty() || Words.size() < 2)
    return makeError("only nvptx-ext wrap runs {0}", StandInCommand);
  setVariable("PATH", Path);
  StringRef Role = Words[0];
  Step S{{Words.begin() + 1, Words.end()}};
  if (Role == "cicc" ||
      (Role == HostCompilerRole && !is_contained(Words, "-c"))) {
    // Stubs.cpp may repeat the preprocessor and cicc.
    if (Error E = S.remember(S.getOutput()))
      return E;
    return runTool(S.Words);
  }
  if (Error E = runCountedStep(Options, Role, S))
    return E;
  return appendToFile(getTally(), ".");
}
