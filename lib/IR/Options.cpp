//===- Options.cpp - Settings from the command line -----------------------===//

#include "IR/Options.h"
#include "IR/GivenOption.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace nvptx_ext;

Options &nvptx_ext::getCommandLineOptions() {
  static Options CommandLine;
  return CommandLine;
}

static cl::opt<bool, true> EmulateFlag(
    StringRef(EmulateOption), cl::location(getCommandLineOptions().Emulates),
    cl::desc(
        "Emulate the conversions and matrix products that the target lacks"));
static cl::opt<std::string, true>
    PTXFlag(StringRef(PTXOption),
            cl::location(getCommandLineOptions().RequestedPTX),
            cl::value_desc("9.2"),
            cl::desc("The PTX version, which LLVM need not know"));
static cl::opt<std::string, true>
    ArchFlag(StringRef(ArchOption),
             cl::location(getCommandLineOptions().RequestedArch),
             cl::value_desc("sm_107a"),
             cl::desc("The target, if LLVM does not know it"));
static cl::opt<std::string, true> LibDeviceFlag(
    "nvptx-ext-libdevice", cl::location(getCommandLineOptions().LibDevice),
    cl::value_desc("path"),
    cl::desc(
        "The libdevice.10.bc that math functions come from, 'auto' or 'none'"));
static cl::opt<bool, true> KeepLibCallsFlag(
    "nvptx-ext-keep-libcalls",
    cl::location(getCommandLineOptions().KeepsLibCalls),
    cl::desc(
        "Leave fmod, remainder and the conversions of NVIDIA's headers alone"));
static cl::opt<bool, true> UpgradeFlag(
    "nvptx-ext-upgrade-conversions",
    cl::location(getCommandLineOptions().UpgradesConversions),
    cl::desc("Treat LLVM's NVVM conversion intrinsics as ours also where LLVM "
             "can compile them"));
static cl::opt<bool, true> IRRouteFlag(
    "nvptx-ext-ir-route", cl::location(getCommandLineOptions().UsesIRRoute),
    cl::Hidden,
    cl::desc("Emit inline asm, as a build for an LLVM with assertions does"));

void Options::setTarget(const PTXTarget &New) {
  Target = New;
  if (!isLLVMPTXVersion(New.PTX))
    RequestedPTX = formatPTXVersion(New.PTX);
  RequestedArch = findStandIn(*New.Arch) ? New.Arch->getName() : "";
}

void Options::expandFastMath() {
  if (!UsesFastMath)
    return;
  ContractsFMA.setDefault(true);
  FlushesSubnormals.setDefault(true);
  HasPreciseDivision.setDefault(false);
  HasPreciseSqrt.setDefault(false);
}

Error nvptx_ext::setCodeOption(CodeOptions &Code, StringRef Option) {
  GivenOption Given(Option);
  const auto &[Text, Name, Value, HasValue] = Given;
  if (auto *Switch = StringSwitch<FastMathSwitch *>(Name)
                         .Case("fma", &Code.ContractsFMA)
                         .Case("ftz", &Code.FlushesSubnormals)
                         .Case("prec-div", &Code.HasPreciseDivision)
                         .Case("prec-sqrt", &Code.HasPreciseSqrt)
                         .Default(nullptr))
    return Given.assignTo(*Switch);
  if (bool *Switch = StringSwitch<bool *>(Name)
                         .Case("use-fast-math", &Code.UsesFastMath)
                         .Case("generate-line-info", &Code.KeepsOnlyLineTables)
                         .Case("short-ptr", &Code.UsesShortPointers)
                         .Case("keep-libcalls", &Code.KeepsLibCalls)
                         .Case("upgrade-conversions", &Code.UpgradesConversions)
                         .Default(nullptr))
    return Given.assignTo(*Switch);

  if (Name == "opt") {
    if (!to_integer(Value, Code.OptLevel, 10))
      return makeError("the option '{0}' takes 0 to 3", Option);
  } else if (Name == "g" && !HasValue) {
    Code.KeepsOnlyLineTables = false;
  } else if (Name == "libdevice" && HasValue) {
    Code.LibDevice = Value;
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
