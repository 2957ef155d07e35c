//===- Compile.cpp - From IR to PTX in one call ---------------------------===//

#include "nvptx-ext/Compile.h"
#include "API/Internal.h"
#include "Backend/Machine.h"
#include "Backend/VersionRequest.h"
#include "Compat/LLVMVersion.h"
#include "IR/Emulation.h"
#include "IR/Loading.h"
#include "Target/Wording.h"
#include "Transforms/Transforms.h"
#include "nvptx-ext/Extension.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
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

/// A module without a triple is for 64-bit CUDA.
static Expected<std::unique_ptr<TargetMachine>>
createMachineFor(StringRef InputName, StringRef TripleName,
                 const PTXTarget &Target, CodeGenOptLevel Level) {
  Triple TT(TripleName.empty() ? "nvptx64-nvidia-cuda" : TripleName);
  if (!TT.isNVPTX())
    return makeError("{0} has the triple {1}; use nvptx64-nvidia-cuda",
                     InputName, TT.str());
  return createMachine(TT, Target, Level);
}

static Expected<std::string> compileIn(LLVMContext &Ctx, MemoryBufferRef Input,
                                       const TargetSpec &Spec,
                                       unsigned OptLevel) {
  std::optional<CodeGenOptLevel> Level =
      CodeGenOpt::getLevel(static_cast<int>(OptLevel));
  if (!Level)
    return makeError("there is no optimization level {0}; use 0 to 3",
                     OptLevel);
  PTXTarget Target = toPTXTarget(Spec);
  ScopedVersionRequest Request(Target);

  // The reader needs the machine's data layout as soon as it has the triple.
  std::unique_ptr<TargetMachine> TM;
  std::string MachineError;
  auto GetDataLayout = [&](StringRef TripleName,
                           StringRef) -> std::optional<std::string> {
    MachineError = toString(createMachineFor(Input.getBufferIdentifier(),
                                             TripleName, Target, *Level)
                                .moveInto(TM));
    if (!TM)
      return std::nullopt;
    return TM->createDataLayout().getStringRepresentation();
  };
  std::unique_ptr<Module> M;
  if (Error E = parseUnverified(Input, Ctx, GetDataLayout).moveInto(M))
    return E;
  if (!TM)
    return createStringError(MachineError);
  M->setTargetTriple(toModuleTriple(TM->getTargetTriple()));

  if (Error E = verifyOrDeferErrors(*M))
    return E;
  if (Spec.allowsEmulation())
    allowEmulation(*M);
  optimize(*M, *TM, OptLevel);
  return emitPTX(*TM, *M);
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
