//===- Compile.cpp - From IR to PTX in one call ---------------------------===//

#include "nvptx-ext/Compile.h"
#include "API/ApplyOptions.h"
#include "API/Assemble.h"
#include "API/DiagnosticLog.h"
#include "API/FatalErrors.h"
#include "API/Internal.h"
#include "Backend/Machine.h"
#include "Backend/VersionRequest.h"
#include "Compat/LLVMVersion.h"
#include "IR/Emulation.h"
#include "IR/Loading.h"
#include "Math/LibDevice.h"
#include "Target/Vocabulary.h"
#include "Target/Wording.h"
#include "Transforms/Transforms.h"
#include "nvptx-ext/Extension.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace llvm;
using namespace nvptx_ext;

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

namespace {

/// One compile. A fatal error of LLVM abandons it at any point.
class Job {
public:
  Job(const TargetSpec &Spec, const CompileOptions &Options, DiagnosticLog &Log)
      : Spec(Spec), Options(Options), Log(Log) {
    Log.listenTo(Ctx);
  }

  /// Empty after an error that has gone to the log.
  Expected<std::string> run(ArrayRef<MemoryBufferRef> Inputs,
                            bool AnswersPrecision);

private:
  Error createMachineFor(StringRef TripleName);
  Expected<std::unique_ptr<Module>> read(MemoryBufferRef Input);
  /// Null after an error that has gone to the log, or if there is no input.
  Expected<std::unique_ptr<Module>>
  readAndLink(ArrayRef<MemoryBufferRef> Inputs);

  const TargetSpec &Spec;
  const CompileOptions &Options;
  DiagnosticLog &Log;
  LLVMContext Ctx;
  /// Made for the triple of the first module.
  std::unique_ptr<TargetMachine> TM;
};

} // namespace

/// A module without a triple is for 64-bit CUDA.
Error Job::createMachineFor(StringRef TripleName) {
  if (TM && TripleName.empty())
    return Error::success();
  Triple TT(TripleName.empty() ? "nvptx64-nvidia-cuda" : TripleName);
  if (!TT.isNVPTX() || (TM && TT.getArch() != TM->getTargetTriple().getArch()))
    return makeError("the module has the triple {0}; use {1}", TT.str(),
                     TM ? TM->getTargetTriple().str() : "nvptx64-nvidia-cuda");
  if (TM)
    return Error::success();
  MachineOptions Settings;
  Settings.Level = *CodeGenOpt::getLevel(static_cast<int>(Options.OptLevel));
  Settings.ContractsFMA = Options.ContractsFMA;
  Settings.UsesShortPointers = Options.UsesShortPointers;
  return createMachine(TT, toPTXTarget(Spec), Settings).moveInto(TM);
}

Expected<std::unique_ptr<Module>> Job::read(MemoryBufferRef Input) {
  Log.setFile(Input.getBufferIdentifier());
  // The reader needs the machine's data layout as soon as it has the triple.
  std::string MachineError;
  auto GetDataLayout = [&](StringRef TripleName,
                           StringRef) -> std::optional<std::string> {
    MachineError = toString(createMachineFor(TripleName));
    if (!TM)
      return std::nullopt;
    return TM->createDataLayout().getStringRepresentation();
  };
  std::unique_ptr<Module> M;
  if (Error E = parseUnverified(Input, Ctx, GetDataLayout).moveInto(M))
    return E;
  if (!MachineError.empty())
    return createStringError(MachineError);
  M->setTargetTriple(toModuleTriple(TM->getTargetTriple()));
  Log.setFile(M->getSourceFileName());
  if (Error E = verifyOrDeferErrors(*M))
    return E;
  return M;
}

Expected<std::unique_ptr<Module>>
Job::readAndLink(ArrayRef<MemoryBufferRef> Inputs) {
  std::unique_ptr<Module> All;
  for (MemoryBufferRef Input : Inputs) {
    Expected<std::unique_ptr<Module>> M = read(Input);
    if (!M)
      return M.takeError();
    if (!All)
      All = std::move(*M);
    else if (Linker::linkModules(*All, std::move(*M)))
      return nullptr;
  }
  return All;
}

static void internalize(Module &M, const StringSet<> &Linked) {
  internalizeModule(
      M, [&](const GlobalValue &G) { return !Linked.contains(G.getName()); });
}

Expected<std::string> Job::run(ArrayRef<MemoryBufferRef> Inputs,
                               bool AnswersPrecision) {
  std::unique_ptr<Module> M, Library;
  if (Error E = readAndLink(Inputs).moveInto(M))
    return E;
  if (!M)
    return "";
  if (Error E = readAndLink(Options.Libraries).moveInto(Library))
    return E;
  Log.setFile(M->getSourceFileName());
  if (Library && Linker::linkModules(*M, std::move(Library),
                                     Linker::LinkOnlyNeeded, internalize))
    return "";

  if (Spec.allowsEmulation())
    allowEmulation(*M);
  if (AnswersPrecision)
    answerPrecisionQuestions(*M, Options);
  applyBeforeOptimizer(*M, Options);
  optimize(*M, *TM, Options.OptLevel);
  applyAfterOptimizer(*M, Options);
  return emitPTX(*TM, *M);
}

static Error build(ArrayRef<MemoryBufferRef> Modules, const TargetSpec &Target,
                   CompileOptions Options, bool AnswersPrecision,
                   DiagnosticLog &Log, CompiledProgram &Result) {
  if (Modules.empty())
    return makeError("there is no module to compile");
  if (Options.OptLevel > 3)
    return makeError("there is no optimization level {0}; use 0 to 3",
                     Options.OptLevel);
  if (Options.UsesFastMath) {
    Options.ContractsFMA = Options.FlushesSubnormals = true;
    Options.HasPreciseDivision = Options.HasPreciseSqrt = false;
  }

  ScopedVocabulary Words(CxxVocabulary);
  ScopedVersionRequest Request(toPTXTarget(Target));
  ScopedLibDevice LibDevice(Options.LibDevice);
  if (Error E = catchFatalErrors([&] {
        Log.add(Job(Target, Options, Log)
                    .run(Modules, AnswersPrecision)
                    .moveInto(Result.PTX));
      }))
    return makeError("LLVM cannot compile this module: {0}",
                     toString(std::move(E)));
  if (!Options.Assembles || Log.hasErrors())
    return Error::success();
  return assemble(Result.PTX, Target.getArch(), Options, Log)
      .moveInto(Result.Cubin);
}

static CompiledProgram buildAndLog(ArrayRef<MemoryBufferRef> Modules,
                                   const TargetSpec &Target,
                                   const CompileOptions &Options,
                                   bool AnswersPrecision) {
  DiagnosticLog Log;
  CompiledProgram Result;
  Log.add(build(Modules, Target, Options, AnswersPrecision, Log, Result));
  if (Log.hasErrors())
    Result = {};
  Result.Diagnostics = Log.take();
  return Result;
}

CompiledProgram nvptx_ext::compileProgram(ArrayRef<MemoryBufferRef> Modules,
                                          const TargetSpec &Target,
                                          const CompileOptions &Options) {
  return buildAndLog(Modules, Target, Options, /*AnswersPrecision=*/true);
}

Compilation nvptx_ext::compile(MemoryBufferRef Input, const TargetSpec &Target,
                               unsigned OptLevel) {
  CompileOptions Options;
  Options.OptLevel = OptLevel;
  // Here LLVM answers those questions, with 0, as it does in llc.
  CompiledProgram Result =
      buildAndLog(Input, Target, Options, /*AnswersPrecision=*/false);
  return {std::move(Result.PTX), Result.getLog()};
}
