//===- LowerPass.cpp - The IR route as a pass -----------------------------===//

#include "Host/LowerPass.h"
#include "Host/HostTarget.h"
#include "IR/Diagnostic.h"
#include "Target/Wording.h"
#include "Transforms/Transforms.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace nvptx_ext;

Expected<bool> LowerPass::lower(Module &M) const {
  std::optional<OffloadArch> Arch;
  PTXVersion PTX = 0;
  bool Emulates = false;
  for (StringRef Parameter : split(Parameters, ';')) {
    auto [Key, Value] = Parameter.split('=');
    if (Key == "cpu" && OffloadArch::parse(Value))
      Arch = OffloadArch::parse(Value);
    else if (Key == "ptx" && parsePTXVersion(Value))
      PTX = *parsePTXVersion(Value);
    else if (Parameter == "emulate")
      Emulates = true;
    else if (!Parameter.empty())
      return makeError("{0} cannot use the parameter '{1}'; write it as in "
                       "{0}<cpu=sm_90;ptx=8.0;emulate>",
                       Name, Parameter);
  }
  // A module without a triple is for the target that the parameters name.
  if (Triple TT(M.getTargetTriple());
      !TT.isNVPTX() && !(Arch && TT.str().empty()))
    return false;

  PTXTarget Target = findPTXTarget(TM, M);
  if (PTX == 0 && Target.IsPTXExplicit)
    PTX = Target.PTX;
  if (Arch || Target.Arch) {
    Target = PTXTarget::get(Arch ? *Arch : *Target.Arch, PTX);
    if (Error E = checkPTXVersion(Target.PTX, *Target.Arch))
      return E;
  }
  if (Emulates)
    allowEmulation(M);
  return lowerToInlineAsm(M, Target) || Emulates;
}

PreservedAnalyses LowerPass::run(Module &M, ModuleAnalysisManager &) const {
  bool Changed = false;
  if (Error E = lower(M).moveInto(Changed))
    reportError(M, toString(std::move(E)));
  exitIfErrorsWereUnhandled();
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
