//===- Compile.cpp - From IR to PTX in one call ---------------------------===//

#include "nvptx-ext/Compile.h"
#include "API/Internal.h"
#include "Host/LLVMVersion.h"
#include "Host/Machine.h"
#include "IR/Loading.h"
#include "Target/Wording.h"
#include "Transforms/Transforms.h"
#include "nvptx-ext/Extension.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace nvptx_ext;

static void record(const DiagnosticInfo *Info, void *Diagnostics) {
  raw_string_ostream OS(*static_cast<std::string *>(Diagnostics));
  DiagnosticPrinterRawOStream Printer(OS);
  OS << LLVMContext::getDiagnosticMessagePrefix(Info->getSeverity()) << ": ";
  Info->print(Printer);
  if (OS.str().back() != '\n')
    OS << '\n';
}

static void optimize(Module &M, TargetMachine &TM, unsigned OptLevel) {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager SCCs;
  ModuleAnalysisManager Modules;
  PassBuilder PB(&TM);
  enable(PB);
  PB.registerLoopAnalyses(Loops);
  PB.registerFunctionAnalyses(Functions);
  PB.registerCGSCCAnalyses(SCCs);
  PB.registerModuleAnalyses(Modules);
  PB.crossRegisterProxies(Loops, Functions, SCCs, Modules);
  const OptimizationLevel Levels[] = {
      OptimizationLevel::O0, OptimizationLevel::O1, OptimizationLevel::O2,
      OptimizationLevel::O3};
  PB.buildPerModuleDefaultPipeline(Levels[OptLevel]).run(M, Modules);
}

static Expected<std::string> compileIn(LLVMContext &Ctx, MemoryBufferRef Input,
                                       const TargetSpec &Target,
                                       unsigned OptLevel) {
  std::optional<CodeGenOptLevel> Level =
      CodeGenOpt::getLevel(static_cast<int>(OptLevel));
  if (!Level)
    return makeError("there is no optimization level {0}; use 0 to 3",
                     OptLevel);
  std::unique_ptr<Module> M;
  if (Error E = parseUnverified(Input, Ctx).moveInto(M))
    return E;

  Triple TT(M->getTargetTriple());
  if (TT.str().empty())
    TT = Triple("nvptx64-nvidia-cuda");
  if (!TT.isNVPTX())
    return makeError("{0} has the triple {1}; use nvptx64-nvidia-cuda",
                     Input.getBufferIdentifier(), TT.str());
  std::unique_ptr<TargetMachine> TM;
  if (Error E = createMachine(TT, toPTXTarget(Target), *Level).moveInto(TM))
    return E;
  M->setTargetTriple(toModuleTriple(TT));
  M->setDataLayout(TM->createDataLayout());

  // Not before the optimizer if it can wait: inlining may make flags constant.
  if (errorToBool(verifyAndUpgrade(*M))) {
    deferErrors(*M);
    if (Error E = verifyAndUpgrade(*M))
      return E;
  }
  if (Target.allowsEmulation())
    allowEmulation(*M);
  optimize(*M, *TM, OptLevel);

  SmallString<0> PTX;
  raw_svector_ostream OS(PTX);
  {
    legacy::PassManager Passes;
    TM->addPassesToEmitFile(Passes, OS, nullptr, CodeGenFileType::AssemblyFile);
    Passes.run(*M);
  }
  return PTX.str().str();
}

Compilation nvptx_ext::compile(MemoryBufferRef Input, const TargetSpec &Target,
                               unsigned OptLevel) {
  Compilation Result;
  LLVMContext Ctx;
  Ctx.setDiagnosticHandlerCallBack(record, &Result.Diagnostics,
                                   /*RespectFilters=*/true);
  if (Error E = compileIn(Ctx, Input, Target, OptLevel).moveInto(Result.PTX))
    Ctx.emitError(toString(std::move(E)));
  if (Ctx.getDiagHandlerPtr()->HasErrors)
    Result.PTX.clear();
  return Result;
}
