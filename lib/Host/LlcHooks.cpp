//===- LlcHooks.cpp - Seeing llc's input before its verifier --------------===//

#include "Host/LlcHooks.h"
#include "Host/InstrTable.h"
#include "Host/LLVMVersion.h"
#include "IR/Loading.h"
#include "Transforms/Transforms.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {

/// A step of llc that the option \p Name disables.
class PostponedStep {
public:
  constexpr explicit PostponedStep(StringLiteral Name) : Name(Name) {}

  void postpone() {
    Disable =
        static_cast<cl::opt<bool> *>(cl::getRegisteredOptions().lookup(Name));
    if (Disable && Disable->getNumOccurrences() == 0)
      *Disable = true;
  }

  /// Whether the step is now due. It is not if the user gave the option.
  bool resume() {
    cl::opt<bool> *Option = std::exchange(Disable, nullptr);
    if (!Option || Option->getNumOccurrences() != 0)
      return false;
    *Option = false;
    return true;
  }

private:
  StringLiteral Name;
  cl::opt<bool> *Disable = nullptr;
};

} // namespace

static PostponedStep Verify("disable-verify");
/// This step verifies the module too, and aborts if it is broken.
static PostponedStep UpgradeDebug("disable-auto-upgrade-debug-info");

static bool beforeCodeGen(Module &M, TargetMachine &TM, CodeGenFileType,
                          raw_pwrite_stream &) {
  if (TM.getTargetTriple().isNVPTX()) {
    // llc -run-pass builds no codegen pipeline, yet may read our instructions.
    if constexpr (NVPTX_EXT_USES_SELECTOR)
      InstrTable::install(TM);
    deferErrors(M);
  }
  bool MustUpgrade = UpgradeDebug.resume(), MustVerify = Verify.resume();
  if (MustUpgrade && !MustVerify)
    UpgradeDebugInfo(M);
  Error E = MustVerify ? verifyAndUpgrade(M) : Error::success();
  if (!E)
    return false;
  M.getContext().emitError(toString(std::move(E)));
  return true;
}

PreCodeGenHook nvptx_ext::hookIntoLlc() {
  // Only llc has this option, and only llc is sure to call us back.
  if (HasPreCodeGenHook &&
      cl::getRegisteredOptions().contains("time-compilations")) {
    Verify.postpone();
    UpgradeDebug.postpone();
  }
  return beforeCodeGen;
}
