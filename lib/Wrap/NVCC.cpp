//===- NVCC.cpp - Running nvcc among stand-ins for its tools --------------===//

#include "Target/Toolkit.h"
#include "Target/Wording.h"
#include "Wrap/Compilers.h"
#include "Wrap/DryRun.h"
#include "Wrap/PTXFile.h"
#include "Wrap/StandIns.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace nvptx_ext;

/// nvcc would warn of a second -ccbin.
static void replaceHostCompiler(Arguments &Command, StringRef Path) {
  for (size_t I = Command.size(); I-- > 1;) {
    StringRef Word = Command[I];
    if (is_contained({"-ccbin", "--compiler-bindir"}, Word.split('=').first))
      Command.erase(Command.begin() + I,
                    Command.begin() + I + 1 + !Word.contains('='));
  }
  const Regex Option("(^| )(-ccbin|--compiler-bindir)(=| +)(\"[^\"]*\"|[^ ]+)");
  for (const char *Name : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"})
    while (Option.match(getVariable(Name)))
      setVariable(Name, Option.sub("", getVariable(Name)));
  Command.insert(Command.end(), {"-ccbin", Path.str()});
}

static Error standInForHostCompiler(const WrapOptions &Options,
                                    StringRef Folder, const DryRun &Plan,
                                    Arguments &Command) {
  std::string Compiler = Plan.findHostCompiler();
  if (Compiler.empty())
    return Error::success();
  StringRef Name = sys::path::filename(Compiler);
  if (Error E = writeStandIn(Options, Folder, HostCompilerRole, Name, Compiler))
    return E;
  if (Name == Compiler)
    return Error::success();
  // If -ccbin names a folder, nvcc compiles with its gcc and links with its
  // g++.
  if (Name != "gcc" || Plan.count("g++") == 0) {
    replaceHostCompiler(Command, (Folder + "/" + Name).str());
    return Error::success();
  }
  replaceHostCompiler(Command, Folder);
  return writeScript(Folder, "g++",
                     {sys::path::parent_path(Compiler).str() + "/g++"});
}

static Error runAmongStandIns(const WrapOptions &Options, StringRef Folder,
                              const DryRun &Plan, Arguments Command) {
  // The PATH is about to change.
  if (ErrorOr<std::string> Program = sys::findProgramByName(Command[0]))
    Command[0] = *Program;
  // nvcc's profile would put the toolkit first on the PATH. So we set its
  // variables, as the dry run has listed them.
  Command.insert(Command.begin() + 1, "--dont-use-profile");
  std::string Cicc = "cicc";
  for (const auto &[Name, Value] : Plan.Variables) {
    setVariable(Name, Value);
    if (Name == "NVVMIR_LIBRARY_DIR")
      Command.insert(Command.begin() + 1, {"--libdevice-directory", Value});
    else if (Name == "CICC_PATH")
      Cicc = Value + "/cicc";
  }
  for (StringRef Tool : {"cicc", "ptxas", "nvlink", "fatbinary"})
    if (Error E = writeStandIn(Options, Folder, Tool, Tool,
                               Tool == "cicc" ? StringRef(Cicc) : Tool))
      return E;
  if (Error E = standInForHostCompiler(Options, Folder, Plan, Command))
    return E;
  activateStandIns(Folder, /*MakesFatbin=*/Plan.count("fatbinary") != 0);
  if (Error E = runTool(Command))
    return E;

  size_t NumSteps = Plan.count("ptxas") + Plan.count("nvlink") +
                    Plan.count("fatbinary") + Plan.countHostCompiles();
  if (!Options.GPUs.empty() && countFinishedSteps() < NumSteps)
    return makeError(
        "no cubin was added, because {0} has not let us take part in its "
        "steps; if it is a script that sets PATH or -ccbin or that calls a "
        "cache, wrap the nvcc that it runs",
        Command[0]);
  return Error::success();
}

static Error runAndMend(const WrapOptions &Options, StringRef Folder,
                        const DryRun &Plan, const Arguments &Command) {
  if (Error E = runAmongStandIns(Options, Folder, Plan, Command))
    return E;
  if (Plan.count("cicc") == 0 ||
      Plan.count("ptxas") + Plan.count("fatbinary") != 0)
    return Error::success();
  if (!Options.GPUs.empty())
    printNote("this command makes no cubin, so none is added; use nvptx-ext "
              "retarget on PTX");
  for (const std::string &Product : Plan.findProducts())
    if (Error E = mendPTXFile(Options, Product))
      return E;
  return Error::success();
}

static Error refuseToolkit(StringRef Compiler, OffloadArch GPU) {
  return makeError(
      "{0} cannot assemble for {1}, because CUDA 13 has dropped that GPU; "
      "build with the nvcc of CUDA 12, such as 12.9",
      Compiler, GPU.getName());
}

/// The GPU of nvcc's complaint about an architecture, if CUDA 12 has it.
static std::optional<OffloadArch> findDroppedGPU(StringRef Messages) {
  SmallVector<StringRef> Parts;
  if (!Regex("Unsupported gpu architecture '[a-z]+_([0-9a-z]+)'")
           .match(Messages, &Parts))
    return std::nullopt;
  std::optional<OffloadArch> GPU = OffloadArch::parse(("sm_" + Parts[1]).str());
  return GPU && needsCUDA12(*GPU) ? GPU : std::nullopt;
}

/// For a command whose dry run has failed, or lists no step.
static Error runWithoutSteps(const Arguments &Command,
                             const SubprocessResult &Listing) {
  bool AsksForText = any_of(Command, [](StringRef Word) {
    return is_contained({"version", "V", "help", "h", "arch-ls",
                         "list-gpu-arch", "code-ls", "list-gpu-code"},
                        Word.ltrim('-'));
  });
  if (std::optional<OffloadArch> GPU = findDroppedGPU(Listing.Messages))
    return refuseToolkit(Command[0], *GPU);
  // nvcc says itself what else is wrong with a command.
  if (hasSucceeded(Listing)
          ? AsksForText
          : StringRef(Listing.Messages).contains("nvcc fatal"))
    return runTool(Command);
  return makeError("{0} is no nvcc, GCC or Clang; put wrap right in front of "
                   "the compiler\n{1}",
                   Command[0], StringRef(Listing.Messages).rtrim());
}

Error nvptx_ext::runNVCC(const WrapOptions &Options, StringRef Folder,
                         const Arguments &Command) {
  // A dry run leaves files behind, and so does an nvcc that is interrupted.
  setVariable("TMPDIR", Folder);
  Arguments Asking = Command;
  Asking.insert(Asking.begin() + 1, "--dryrun");
  Expected<SubprocessResult> Listing = runQuietly(Asking);
  if (!Listing)
    return Listing.takeError();
  DryRun Plan(Listing->Messages);
  if (!hasSucceeded(*Listing) || Plan.Commands.empty())
    return runWithoutSteps(Command, *Listing);
  if (is_contained(Command, "--dryrun") || is_contained(Command, "-dryrun"))
    return runTool(Command);
  if (Plan.count("fatbinary") == 0 && Options.GPUs.size() > 1 &&
      Plan.count("ptxas") + Plan.count("nvlink") != 0)
    return makeError(
        "this command makes one cubin; give one --arch, or use -fatbin");
  if (auto GPU = find_if(Options.GPUs, needsCUDA12);
      GPU != Options.GPUs.end() && Plan.findRelease() >= 13 &&
      Plan.count("ptxas") + Plan.count("fatbinary") != 0)
    return removeOnFailure(refuseToolkit(Command[0], *GPU),
                           Plan.findProducts());

  // An output that an earlier build has left may be for another GPU.
  return removeOnFailure(runAndMend(Options, Folder, Plan, Command),
                         Plan.findProducts());
}
