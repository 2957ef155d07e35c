//===- Host.cpp - A frontend that links the library -----------------------===//
//
// Usage: test-host FILE CPU...
// Compiles FILE for each CPU in turn, as a JIT would, and prints the errors or
// the PTX. It uses the public headers alone.
//
//===----------------------------------------------------------------------===//

#include "nvptx-ext/Extension.h"
#include "nvptx-ext/TargetSpec.h"
#include "llvm-c/Core.h"
#include "llvm-c/Target.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

static void compile(StringRef File, StringRef CPU) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  nvptx_ext::extendBackend();

  LLVMContext Ctx;
  Ctx.setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *Info, void *) {
        char *Text =
            LLVMGetDiagInfoDescription(reinterpret_cast<LLVMDiagnosticInfoRef>(
                const_cast<DiagnosticInfo *>(Info)));
        errs() << "host saw: " << Text << '\n';
        LLVMDisposeMessage(Text);
      },
      nullptr, /*RespectFilters=*/true);
  SMDiagnostic ParseError;
  std::unique_ptr<Module> M = parseIRFile(File, ParseError, Ctx);
  if (!M)
    report_fatal_error(ParseError.getMessage());
  std::string LookupError;
  std::unique_ptr<TargetMachine> TM(
      TargetRegistry::lookupTarget(M->getTargetTriple(), LookupError)
          ->createTargetMachine(M->getTargetTriple(), CPU, "", {},
                                std::nullopt));
  M->setDataLayout(TM->createDataLayout());
  if (!nvptx_ext::canExtendBackend())
    lowerModule(*M, cantFail(nvptx_ext::TargetSpec::create(CPU)));

  SmallString<0> PTX;
  raw_svector_ostream OS(PTX);
  {
    legacy::PassManager Passes;
    TM->addPassesToEmitFile(Passes, OS, nullptr, CodeGenFileType::AssemblyFile);
    Passes.run(*M);
  }
  if (!Ctx.getDiagHandlerPtr()->HasErrors)
    outs() << PTX;
}

int main(int Argc, char **Argv) {
  for (int I = 2; I < Argc; ++I)
    compile(Argv[1], Argv[I]);
}
