//===- OddBackends.cpp - Hosts whose backend is not the usual one ---------===//
//
// Usage: test-odd-backends FILE KIND [OPTION...]
//   no-hook       builds its pipeline by hand, as the new pass manager would,
//                 and so calls no codegen hook
//   other-header  prints .version in a way of its own
//
//===----------------------------------------------------------------------===//

#include "nvptx-ext/Extension.h"
#include "llvm-c/Target.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetLoweringObjectFile.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

static cl::opt<std::string> File(cl::Positional), Kind(cl::Positional);

namespace {
struct HeaderOnlyPrinter : AsmPrinter {
  HeaderOnlyPrinter(TargetMachine &TM, std::unique_ptr<MCStreamer> Streamer)
      : AsmPrinter(TM, std::move(Streamer)) {}
  bool doInitialization(Module &) override {
    TM.getObjFileLowering()->Initialize(OutContext, TM);
    OutStreamer->emitRawText(".version\t7.8");
    return false;
  }
  bool runOnMachineFunction(MachineFunction &) override { return false; }
  bool doFinalization(Module &) override { return false; }
};
} // namespace

static void buildByHand(TargetMachine &TM, legacy::PassManager &Passes) {
  auto *Info = new MachineModuleInfoWrapperPass(&TM);
  TargetPassConfig *Config = TM.createPassConfig(Passes);
  Passes.add(Config);
  Passes.add(Info);
  Config->addISelPasses();
  Config->addMachinePasses();
  Config->setInitialized();
  TM.addAsmPrinter(Passes, outs(), nullptr, CodeGenFileType::AssemblyFile,
                   Info->getMMI().getContext());
}

int main(int Argc, char **Argv) {
  cl::ParseCommandLineOptions(Argc, Argv);
  // Before the target is initialized, which must not matter.
  nvptx_ext::extendBackend();
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();

  LLVMContext Ctx;
  Ctx.setDiagnosticHandlerCallBack([](const DiagnosticInfo *Info, void *) {
    DiagnosticPrinterRawOStream Printer(errs() << "error: ");
    Info->print(Printer);
    errs() << '\n';
  });
  SMDiagnostic ParseError;
  std::unique_ptr<Module> M = parseIRFile(File, ParseError, Ctx);
  std::string LookupError;
  const Target *NVPTX =
      TargetRegistry::lookupTarget(M->getTargetTriple(), LookupError);
  std::unique_ptr<TargetMachine> TM(NVPTX->createTargetMachine(
      M->getTargetTriple(), "sm_90", "", {}, std::nullopt));
  M->setDataLayout(TM->createDataLayout());

  legacy::PassManager Passes;
  if (Kind == "no-hook") {
    buildByHand(*TM, Passes);
  } else {
    RegisterAsmPrinter<HeaderOnlyPrinter> Other(const_cast<Target &>(*NVPTX));
    TM->addPassesToEmitFile(Passes, outs(), nullptr,
                            CodeGenFileType::AssemblyFile);
  }
  Passes.run(*M);
  return Ctx.getDiagHandlerPtr()->HasErrors;
}
