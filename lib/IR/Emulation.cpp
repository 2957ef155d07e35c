//===- Emulation.cpp - Where the user allows emulation --------------------===//

#include "IR/Emulation.h"

using namespace llvm;
using namespace nvptx_ext;

static bool meansOff(StringRef Value) {
  static constexpr StringLiteral Words[] = {"false", "off", "no", "0"};
  return any_of(Words,
                [&](StringRef Word) { return Value.equals_insensitive(Word); });
}

bool nvptx_ext::isEmulationAllowed(const Function &F, const Options &Opts) {
  Attribute Choice = F.getFnAttribute(EmulateOption);
  return Choice.isValid() ? !meansOff(Choice.getValueAsString())
                          : Opts.Emulates;
}

bool nvptx_ext::isEmulationAllowed(const CallBase &Call, const Options &Opts) {
  Attribute Choice = Call.getFnAttr(EmulateOption);
  return Choice.isValid() ? !meansOff(Choice.getValueAsString())
                          : isEmulationAllowed(*Call.getFunction(), Opts);
}

bool nvptx_ext::isNativeOrEmulated(const IntrinsicFamily &Family,
                                   const Operation &Op, const CallBase &Call,
                                   const Options &Opts) {
  return Family.isNative(Op, Opts.Target) ||
         (Family.canEmulate() && Opts.Target.Arch &&
          isEmulationAllowed(Call, Opts));
}

void nvptx_ext::allowEmulation(CallBase &Call) {
  Call.addFnAttr(Attribute::get(Call.getContext(), EmulateOption));
}

bool nvptx_ext::pinEmulationChoice(CallBase &Call, const Options &Opts) {
  Attribute Choice = Call.getFunction()->getFnAttribute(EmulateOption);
  if (Call.hasFnAttr(EmulateOption) || (!Choice.isValid() && !Opts.Emulates))
    return false;
  if (Choice.isValid())
    Call.addFnAttr(Choice);
  else
    allowEmulation(Call);
  return true;
}
