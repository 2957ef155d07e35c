//===- Command.cpp - The program nvptx-ext --------------------------------===//

#include "Hosts/Command/Command.h"
#include "API/Internal.h"
#include "Hosts/Command/CommandLine.h"
#include "Target/Wording.h"
#include "Wrap/Wrap.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace nvptx_ext;

static constexpr StringLiteral Usage = R"(usage:
  nvptx-ext wrap [--arch=sm_80...] [--as=sm_89] [--skip-unsupported] COMPILER ARGUMENT...
      Runs nvcc, and replaces what its targets lack. Each GPU of --arch gets a
      cubin, and runs the program as the GPU of --as would. With g++ or clang++,
      it lets the program's other files see that GPU.
  nvptx-ext retarget --arch=sm_80 [--ptx=8.0] [--skip-unsupported] IN.ptx [-o OUT.ptx]
      Rewrites PTX for a newer GPU as PTX for this one. It also takes --cubin,
      --sum-in-place and --whole-program.
  nvptx-ext compile --arch=sm_80 [OPTION...] IN.ll... [-o OUT]
      Compiles LLVM IR or bitcode to PTX. The options are --emulate, --ptx=8.1,
      --library=FILE, and those of docs/guides/jit.md, such as --fma=1 and --cubin.

With --skip-unsupported, a kernel that cannot be retargeted traps with a message.
The file - is standard input. Without -o, the result goes to standard output.
)";

using Files = std::vector<std::unique_ptr<MemoryBuffer>>;

/// \p Owner keeps the contents.
static Error readFiles(const Arguments &Paths, Files &Owner,
                       std::vector<MemoryBufferRef> &Contents) {
  for (const std::string &Path : Paths) {
    ErrorOr<std::unique_ptr<MemoryBuffer>> File =
        MemoryBuffer::getFileOrSTDIN(Path);
    if (!File)
      return createFileError(Path, File.getError());
    Contents.emplace_back(*Owner.emplace_back(std::move(*File)));
  }
  return Error::success();
}

static Expected<CompiledProgram>
build(StringRef Command, const CommandLine &Line, const Arguments &Toolkits) {
  if (Line.Targets.empty())
    return makeError("{0} needs the GPU, as in --arch=sm_80", Command);
  if (Line.Targets.size() > 1)
    return makeError("{0} takes one --arch; run it once for each", Command);
  if (Line.Inputs.empty())
    return makeError("{0} needs a file, or - for standard input", Command);
  if (Command == "retarget" && Line.Inputs.size() > 1)
    return makeError("retarget takes one file; name the output with -o");
  Expected<PTXVersion> Version =
      Line.Version.empty() ? 0 : readPTXVersion(Line.Version);
  if (!Version)
    return Version.takeError();
  Expected<TargetSpec> Target = TargetSpec::create(Line.Targets[0], *Version);
  if (!Target)
    return Target.takeError();
  setHost(*Target, ProgramVocabulary, Toolkits);
  Target->setEmulation(Line.Emulates);
  CompileOptions Options;
  RetargetOptions Retargeting = {*Version, Line.SkipsUnsupported};
  for (StringRef Option : Line.Others)
    if (Error E = Command == "retarget" ? Retargeting.set(Option)
                                        : Options.set(Option))
      return E;
  Files Owner;
  std::vector<MemoryBufferRef> Inputs;
  if (Error E = joinErrors(readFiles(Line.Inputs, Owner, Inputs),
                           readFiles(Line.Libraries, Owner, Options.Libraries)))
    return E;
  return Command == "retarget" ? retarget(Inputs[0], *Target, Retargeting)
                               : compileProgram(Inputs, *Target, Options);
}

static Expected<WrapOptions> readWrapOptions(const CommandLine &Line,
                                             const Arguments &Own) {
  if (Line.Inputs.empty())
    return makeError("wrap needs a command of nvcc");
  WrapOptions Options{{}, std::nullopt, Line.SkipsUnsupported, Own};
  for (const std::string &Name : Line.Targets) {
    Expected<TargetSpec> Target = TargetSpec::create(Name);
    if (!Target)
      return Target.takeError();
    if (!is_contained(Options.GPUs, Target->getArch()))
      Options.GPUs.push_back(Target->getArch());
  }
  if (Line.As.empty())
    return Options;
  if (Options.GPUs.empty())
    return makeError("--as needs the GPU that you have, as in --arch=sm_80");
  Expected<TargetSpec> Believed = TargetSpec::create(Line.As);
  if (!Believed)
    return Believed.takeError();
  Options.As = Believed->getArch();
  return Options;
}

static Error wrap(StringRef Command, const CommandLine &Line,
                  const Arguments &Own) {
  Expected<WrapOptions> Options = readWrapOptions(Line, Own);
  if (!Options)
    return Options.takeError();
  return Command == StandInCommand ? runStandIn(*Options, Line.Inputs)
                                   : wrapCompiler(*Options, Line.Inputs);
}

/// sccache takes the first word of a command for its compiler, and fails unless
/// that can preprocess this file. It then runs our command without caching it.
static bool isProbeOfSccache(const Arguments &Given) {
  return is_contained(Given, "-E") &&
         StringRef(Given.back()).ends_with("/testfile.c");
}

int nvptx_ext::runCommand(const Arguments &Own, const Arguments &Given,
                          const Arguments &Toolkits) {
  StringRef Command = Given.empty() ? StringRef() : Given[0];
  if (Command == "--version")
    return toExitStatus(writeOutput("-", "nvptx-ext " NVPTX_EXT_VERSION "\n"));
  if (is_contained({"h", "help"}, Command.ltrim('-')))
    return toExitStatus(writeOutput("-", Usage));
  bool Wraps = Command == "wrap" || Command == StandInCommand;
  if (!Wraps && Command != "retarget" && Command != "compile")
    return toExitStatus(
        isProbeOfSccache(Given)
            ? runTool({"c++", "-E", Given.back()})
            : makeError("{0}\n{1}",
                        Given.empty() ? "no command is given"
                                      : "unknown command '" + Given[0] + "'",
                        Usage.rtrim()));

  Expected<CommandLine> Line =
      parseCommandLine(Wraps ? "wrap" : Command, ArrayRef(Given).drop_front());
  if (!Line)
    return toExitStatus(Line.takeError());
  if (Line->AsksForHelp)
    return toExitStatus(writeOutput("-", Usage));
  if (Wraps)
    return toExitStatus(wrap(Command, *Line, Own));

  Expected<CompiledProgram> Result = build(Command, *Line, Toolkits);
  if (!Result)
    return toExitStatus(Result.takeError());
  errs() << Result->getLog();
  if (Result->PTX.empty())
    return 1;
  return toExitStatus(writeOutput(
      Line->Output, Result->Cubin.empty() ? Result->PTX : Result->Cubin));
}
