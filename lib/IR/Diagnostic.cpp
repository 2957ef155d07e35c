//===- Diagnostic.cpp - Reporting a user's mistake ------------------------===//

#include "IR/Diagnostic.h"
#include "Compat/LLVMVersion.h"
#include "IR/Asm.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"

using namespace llvm;

namespace {

/// Hosts know DiagnosticInfoUnsupported, and Clang points at the user's line
/// for it. This class only changes its plain text, which leaves out the type of
/// the function, and names a file even without debug info.
class DiagnosticInfoBadCall final : public DiagnosticInfoUnsupported {
public:
  using DiagnosticInfoUnsupported::DiagnosticInfoUnsupported;

  void print(DiagnosticPrinter &DP) const override {
    const Function &F = getFunction();
    DP << (isLocationAvailable() ? getLocationStr()
                                 : F.getParent()->getSourceFileName())
       << ": in function " << F.getName() << ": " << getMessage();
  }
};

} // namespace

static thread_local bool HasUnhandledErrors = false;

/// LLVMContext::diagnose would exit at the first error that no handler takes.
static void report(LLVMContext &Ctx, const DiagnosticInfo &Info) {
  auto &Handler = *const_cast<DiagnosticHandler *>(Ctx.getDiagHandlerPtr());
  Handler.HasErrors = true;
  if (Handler.handleDiagnostics(Info))
    return;
  std::string Text = "error: ";
  raw_string_ostream OS(Text);
  DiagnosticPrinterRawOStream Printer(OS);
  Info.print(Printer);
  errs() << Text + "\n";
  HasUnhandledErrors = true;
}

void nvptx_ext::exitIfErrorsWereUnhandled() {
  if (!HasUnhandledErrors)
    return;
  // This removes the output files.
  sys::RunInterruptHandlers();
  sys::Process::Exit(1);
}

void nvptx_ext::reportError(const Function &F, const DebugLoc &Loc,
                            const Twine &Message) {
  // Line 0 is what is left when the optimizer merges calls.
  DiagnosticLocation Where = Loc && Loc.getLine() != 0
                                 ? DiagnosticLocation(Loc)
                                 : DiagnosticLocation(F.getSubprogram());
  report(F.getContext(), DiagnosticInfoBadCall(F, Message, Where));
}

void nvptx_ext::reportError(const GlobalValue &G, const Twine &Message) {
  report(G.getContext(),
         PlainDiagnostic(G.getParent()->getSourceFileName() + ": in global " +
                         G.getName() + ": " + Message));
}

void nvptx_ext::reportError(Module &M, const Twine &Message) {
  report(M.getContext(),
         PlainDiagnostic(M.getSourceFileName() + ": " + Message));
  keepFromAssembling(M);
}

void nvptx_ext::keepFromAssembling(Module &M) {
  static constexpr StringLiteral Name = "nvptx_ext_failed";
  if (M.getFunction(Name))
    return;
  auto *Type = FunctionType::get(Type::getVoidTy(M.getContext()), false);
  Function *F = Function::Create(Type, GlobalValue::ExternalLinkage, Name, M);
  IRBuilder<> B(BasicBlock::Create(M.getContext(), "", F));
  callAsm(B, AsmKind::Volatile, ErrorMarker);
  B.CreateRetVoid();
}

void nvptx_ext::remark(const Instruction &I, StringRef Name,
                       function_ref<std::string()> GetMessage) {
  static constexpr const char *PassName = "nvptx-ext";
  LLVMContext &Ctx = I.getContext();
  if (Ctx.getLLVMRemarkStreamer() ||
      Ctx.getDiagHandlerPtr()->isPassedOptRemarkEnabled(PassName))
    Ctx.diagnose(OptimizationRemark(PassName, Name, &I) << GetMessage());
}
