//===- Program.cpp - Compiling as libNVVM does ----------------------------===//

#include "Hosts/LibNVVM/Program.h"
#include "API/Internal.h"
#include "Target/Wording.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

/// The drivers of all CUDA 12 take the first. The second is for a module that
/// needs more, or emulation.
static constexpr PTXVersion CommonPTX = 80, RecentPTX = 88;

/// NVIDIA's libNVVM takes these too. They steer its speed, its messages and its
/// optimizer, so a program is right without them.
static constexpr StringLiteral IgnoredOptions[] = {"aggressive-inline",
                                                   "disable-inlining",
                                                   "discard-value-names",
                                                   "enable-opt-byval",
                                                   "inline-info",
                                                   "jobserver",
                                                   "jump-table-density",
                                                   "maxreg",
                                                   "new-nvvm-remat",
                                                   "no-lineinfo-inlined-at",
                                                   "numba-debug",
                                                   "Ofast-compile",
                                                   "optimize-unused-variables",
                                                   "restrict",
                                                   "split-compile",
                                                   "split-compile-extended",
                                                   "w",
                                                   "Werror"};

static Expected<OffloadArch> readOptions(ArrayRef<const char *> Strings,
                                         CompileOptions &Given) {
  Given.OptLevel = 3;
  Given.ContractsFMA = Given.KeepsOnlyLineTables = true;
  OffloadArch Arch(75);
  for (StringRef Option : Strings) {
    auto [Name, Value] = Option.ltrim('-').split('=');
    if (Name == "arch") {
      std::optional<TargetSpec> Target =
          expectedToOptional(TargetSpec::create(Value));
      if (!Target)
        return makeError("{0} names no GPU; write it as in -arch=compute_80",
                         Option);
      Arch = Target->getArch();
    } else if (Name == "gen-lto") {
      return makeError(
          "-gen-lto asks for a format that only NVIDIA's libNVVM can write; "
          "turn link-time optimization off");
    } else if (is_contained({"g", "generate-line-info", "opt", "ftz", "fma",
                             "prec-div", "prec-sqrt", "libdevice"},
                            Name)) {
      // With both, -g wins.
      if (Error E = Name == "generate-line-info" ? Error::success()
                                                 : Given.set(Option))
        return E;
    } else if (!is_contained(IgnoredOptions, Name)) {
      return makeError("nvptx-ext's libNVVM has no option {0}", Option);
    }
  }
  if (Given.OptLevel > 3)
    return makeError("the option -opt takes 0 to 3");
  return Arch;
}

/// A module that names no version is taken to have ours.
static Error checkVersions(const Module &M) {
  const NamedMDNode *Versions = M.getNamedMetadata("nvvmir.version");
  if (!Versions)
    return Error::success();
  for (const MDNode *Node : Versions->operands()) {
    auto Numbers =
        map_to_vector(Node->operands(), [](const MDOperand &Operand) {
          const auto *Number =
              mdconst::dyn_extract_or_null<ConstantInt>(Operand);
          return Number ? static_cast<int>(Number->getLimitedValue(INT_MAX))
                        : 0;
        });
    for (size_t At = 0; At + 1 < Numbers.size(); At += 2) {
      const int *Ours = At == 0 ? NVVMIRVersion : NVVMDebugVersion;
      if (Numbers[At] != Ours[0] || Numbers[At + 1] > Ours[1])
        return makeError("!nvvmir.version names {0} version {1}.{2}; write the "
                         "module for {3}.{4}, which nvvmIRVersion gives",
                         At == 0 ? "the IR" : "the debug", Numbers[At],
                         Numbers[At + 1], Ours[0], Ours[1]);
    }
  }
  return Error::success();
}

static std::vector<MemoryBufferRef>
toReferences(ArrayRef<std::unique_ptr<MemoryBuffer>> Inputs) {
  return {make_pointee_range(Inputs).begin(), make_pointee_range(Inputs).end()};
}

NVVMResult NVVMProgram::build(ArrayRef<const char *> Strings,
                              bool OnlyVerifies) {
  PTX = Log = "";
  auto Fail = [&](NVVMResult Code, Error E) {
    Log = "error: " + toString(std::move(E)) + "\n";
    return Code;
  };
  CompileOptions Given;
  Expected<OffloadArch> Arch = readOptions(Strings, Given);
  if (!Arch)
    return Fail(NVVMResult::InvalidOption, Arch.takeError());
  if (Modules.empty())
    return Fail(
        NVVMResult::NoModuleInProgram,
        makeError("the program has no module; call nvvmAddModuleToProgram"));
  // Most of a library is never read, so it is checked only as it is compiled.
  if (!OnlyVerifies)
    Given.Libraries = toReferences(Libraries);

  for (PTXVersion Version : {CommonPTX, RecentPTX}) {
    TargetSpec Target = cantFail(
        TargetSpec::create(*Arch, std::max(Version, getMinPTXVersion(*Arch))));
    Target.setEmulation(Version == RecentPTX);
    setHost(Target, LibNVVMVocabulary);
    Options Opts = toOptions(Target, Given);
    // As NVIDIA's library does.
    Opts.RelaxesAtomics = Opts.NeedsBothToApproximate = Opts.LimitsUnrolling =
        true;
    bool IsValid = false;
    std::string Mismatch;
    CompiledProgram Result =
        compileWithOptions(toReferences(Modules), Opts, [&](Module &M) {
          IsValid = true;
          Mismatch = toString(checkVersions(M));
          return Mismatch.empty() && !OnlyVerifies;
        });
    if (!Mismatch.empty())
      return Fail(NVVMResult::IRVersionMismatch, createStringError(Mismatch));
    Log = Result.getLog();
    PTX = std::move(Result.PTX);
    if (!IsValid)
      return OnlyVerifies ? NVVMResult::InvalidIR : NVVMResult::Compilation;
    if (OnlyVerifies || !PTX.empty())
      return NVVMResult::Success;
  }
  return NVVMResult::Compilation;
}
