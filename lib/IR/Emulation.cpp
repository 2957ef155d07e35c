//===- Emulation.cpp - Where the user allows emulation --------------------===//

#include "IR/Emulation.h"
#include "Target/Legality.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace nvptx_ext;

static cl::opt<bool>
    Emulate(StringRef(EmulateOption),
            cl::desc("Compute a conversion that the target lacks in software"));

static bool meansOff(StringRef Value) {
  static constexpr StringLiteral Words[] = {"false", "off", "no", "0"};
  return any_of(Words,
                [&](StringRef Word) { return Value.equals_insensitive(Word); });
}

bool nvptx_ext::isEmulationAllowed(const CallBase &Call) {
  Attribute Choice = Call.getFnAttr(EmulateOption);
  if (!Choice.isValid())
    Choice = Call.getFunction()->getFnAttribute(EmulateOption);
  return Choice.isValid() ? !meansOff(Choice.getValueAsString()) : Emulate;
}

bool nvptx_ext::isNativeOrEmulated(const Operation &Op, const CallBase &Call,
                                   const PTXTarget &Target) {
  return isNative(Op, Target) || (getFamily(Op).canEmulate() && Target.Arch &&
                                  isEmulationAllowed(Call));
}

void nvptx_ext::allowEmulation(Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration() && !F.hasFnAttribute(EmulateOption))
      F.addFnAttr(EmulateOption);
}

void nvptx_ext::allowEmulation(CallBase &Call) {
  Call.addFnAttr(Attribute::get(Call.getContext(), EmulateOption));
}

bool nvptx_ext::copyEmulateAttribute(CallBase &Call) {
  if (Call.hasFnAttr(EmulateOption) ||
      !Call.getFunction()->hasFnAttribute(EmulateOption))
    return false;
  Call.addFnAttr(Call.getFunction()->getFnAttribute(EmulateOption));
  return true;
}

bool nvptx_ext::copyEmulateAttributeToCalls(Function &Callee) {
  bool Changed = false;
  for (User *U : Callee.users())
    if (auto *Call = dyn_cast<CallInst>(U))
      Changed |= copyEmulateAttribute(*Call);
  return Changed;
}
