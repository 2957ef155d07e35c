//===- LlcVerifier.cpp - Seeing llc's input before its verifier -----------===//

#include "Host/LlcVerifier.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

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

void nvptx_ext::postponeLlcVerifier() {
  // Only llc has this option, and only llc is sure to call us back.
  if (!cl::getRegisteredOptions().contains("time-compilations"))
    return;
  Verify.postpone();
  UpgradeDebug.postpone();
}

bool nvptx_ext::runPostponedVerifier(Module &M) {
  bool MustUpgrade = UpgradeDebug.resume(), MustVerify = Verify.resume();
  // The upgrade drops debug info that is broken, and aborts on anything else.
  bool HasBrokenDebugInfo = false;
  if (MustUpgrade &&
      (getDebugMetadataVersionFromModule(M) != DEBUG_METADATA_VERSION ||
       !verifyModule(M, nullptr, &HasBrokenDebugInfo)))
    UpgradeDebugInfo(M);
  if (!MustVerify || !verifyModule(M, &errs()))
    return true;
  M.getContext().emitError("'" + M.getModuleIdentifier() +
                           "': input module cannot be verified");
  return false;
}
