//===- Compile.cpp - From IR to PTX in one call ---------------------------===//

#include "nvptx-ext/Compile.h"
#include "API/Assemble.h"
#include "API/DiagnosticLog.h"
#include "API/FatalErrors.h"
#include "API/Internal.h"
#include "CodeGen/Machine.h"
#include "CodeGen/Pipelines.h"
#include "Compat/LLVMVersion.h"
#include "IR/Loading.h"
#include "Ops/Math/LibDevice.h"
#include "Retarget/Header.h"
#include "Target/Wording.h"
#include "nvptx-ext/Extension.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace llvm;
using namespace nvptx_ext;

static void optimize(Module &M, TargetMachine &TM, const Options &Opts) {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager SCCs;
  ModuleAnalysisManager Modules;
  PassBuilder PB(&TM);
  extendOptimizer(PB, Opts);
  PB.registerLoopAnalyses(Loops);
  PB.registerFunctionAnalyses(Functions);
  PB.registerCGSCCAnalyses(SCCs);
  PB.registerModuleAnalyses(Modules);
  PB.crossRegisterProxies(Loops, Functions, SCCs, Modules);
  const OptimizationLevel Levels[] = {
      OptimizationLevel::O0, OptimizationLevel::O1, OptimizationLevel::O2,
      OptimizationLevel::O3};
  PB.buildPerModuleDefaultPipeline(Levels[Opts.OptLevel]).run(M, Modules);
}

namespace {

/// One compile. A fatal error of LLVM abandons it at any point.
class Job {
public:
  Job(const Options &Opts, DiagnosticLog &Log) : Opts(Opts), Log(Log) {
    Log.listenTo(Ctx);
  }

  /// Empty after an error that has gone to the log.
  Expected<std::string> run(ArrayRef<MemoryBufferRef> Inputs, LinkedHook Hook);

private:
  Error createMachineFor(StringRef TripleName);
  Expected<std::unique_ptr<Module>> read(MemoryBufferRef Input,
                                         bool IsLazy = false);
  /// Null after an error that has gone to the log.
  Expected<std::unique_ptr<Module>>
  readAndLink(ArrayRef<MemoryBufferRef> Inputs);
  /// Errors go to the log too.
  Error linkLibraries(Module &M);

  const Options &Opts;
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
  return TM ? Error::success() : createMachine(TT, Opts).moveInto(TM);
}

Expected<std::unique_ptr<Module>> Job::read(MemoryBufferRef Input,
                                            bool IsLazy) {
  Log.setFile(Input.getBufferIdentifier());
  if (expectedToOptional(readHeader(Input.getBuffer())))
    return makeError("this is PTX, and not LLVM IR; use retarget to rewrite it "
                     "for another GPU");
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
  if (Error E = parseUnverified(Input, Ctx, GetDataLayout, IsLazy).moveInto(M))
    return E;
  if (!MachineError.empty())
    return createStringError(MachineError);
  M->setTargetTriple(toModuleTriple(TM->getTargetTriple()));
  Log.setFile(M->getSourceFileName());
  // What is linked of a lazy module is verified in its new place.
  if (Error E = M->isMaterialized() ? verifyInput(*M) : Error::success())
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

/// Gives each local of a library a name of its own in the whole program, so
/// that linking from that library again makes no second copy.
static void exposeLocals(Module &Library, size_t Number) {
  unsigned Index = 0;
  for (GlobalValue &G : Library.global_values()) {
    if (G.hasLocalLinkage()) {
      G.setName(
          formatv("{0}.library{1}.{2}", G.getName(), Number, Index++).str());
      G.setLinkage(GlobalValue::ExternalLinkage);
    }
  }
}

static bool lacksDefinitions(Module &M) {
  return any_of(M.global_values(), [](const GlobalValue &G) {
    return G.isDeclaration() && !G.getName().starts_with("llvm.");
  });
}

/// Libraries may use each other in any order, and linking consumes a module. So
/// each is read anew for as long as it defines something that is missing.
Error Job::linkLibraries(Module &M) {
  StringSet<> Linked;
  auto IsMissing = [&](const GlobalValue &Offered) {
    const GlobalValue *Wanted = M.getNamedValue(Offered.getName());
    return Wanted && Wanted->isDeclaration() && !Wanted->hasLocalLinkage() &&
           !Offered.isDeclarationForLinker() && !Offered.hasLocalLinkage();
  };
  size_t NumLibraries = Opts.Libraries.size();
  for (size_t Turn = 0, End = NumLibraries; Turn < End && lacksDefinitions(M);
       ++Turn) {
    std::unique_ptr<Module> Library;
    if (Error E = read(Opts.Libraries[Turn % NumLibraries], /*IsLazy=*/true)
                      .moveInto(Library))
      return E;
    if (none_of(Library->global_values(), IsMissing))
      continue;
    if (NumLibraries > 1)
      exposeLocals(*Library, Turn % NumLibraries);
    size_t NumLinked = Linked.size();
    if (Linker::linkModules(M, std::move(Library), Linker::LinkOnlyNeeded,
                            [&](Module &, const StringSet<> &Names) {
                              Linked.insert(Names.begin(), Names.end());
                            }))
      return Error::success();
    if (Linked.size() > NumLinked)
      End = Turn + NumLibraries;
  }
  Log.setFile(M.getSourceFileName());
  if (Linked.empty())
    return Error::success();
  internalizeModule(
      M, [&](const GlobalValue &G) { return !Linked.contains(G.getName()); });
  return verifyInput(M);
}

Expected<std::string> Job::run(ArrayRef<MemoryBufferRef> Inputs,
                               LinkedHook Hook) {
  std::unique_ptr<Module> M;
  if (Error E = readAndLink(Inputs).moveInto(M))
    return E;
  if (Error E = M ? linkLibraries(*M) : Error::success())
    return E;
  if (!M || Log.hasErrors() || (Hook && !Hook(*M)))
    return "";

  extendBackend();
  applyOptions(*M, Opts);
  optimize(*M, *TM, Opts);
  applyApproximations(*M, Opts);
  std::string PTX = emitPTX(*TM, *M, Opts);
  for (std::string &Advice : adviseOnUnresolvedCalls(*M, Opts))
    Log.add({CompileDiagnostic::Warning, "", 0, 0, "", std::move(Advice)});
  return PTX;
}

static Error build(ArrayRef<MemoryBufferRef> Modules, const Options &Opts,
                   LinkedHook Hook, DiagnosticLog &Log,
                   CompiledProgram &Result) {
  if (Modules.empty())
    return makeError("there is no module to compile");
  if (Opts.OptLevel > 3)
    return makeError("there is no optimization level {0}; use 0 to 3",
                     Opts.OptLevel);
  if (Error E = catchFatalErrors([&] {
        Log.add(Job(Opts, Log).run(Modules, Hook).moveInto(Result.PTX));
      }))
    return makeError("LLVM cannot compile this module: {0}",
                     toString(std::move(E)));
  return Error::success();
}

CompiledProgram nvptx_ext::compileWithOptions(ArrayRef<MemoryBufferRef> Modules,
                                              const Options &Opts,
                                              LinkedHook Hook,
                                              const AssemblyOptions &Assembly) {
  DiagnosticLog Log;
  CompiledProgram Result;
  Log.add(build(Modules, Opts, Hook, Log, Result));
  if (Assembly.Assembles && !Log.hasErrors())
    Log.add(assemble(Result.PTX, Opts, Assembly, Log).moveInto(Result.Cubin));
  if (Log.hasErrors())
    Result = {};
  Result.Diagnostics = Log.take();
  return Result;
}

CompiledProgram nvptx_ext::compileProgram(ArrayRef<MemoryBufferRef> Modules,
                                          const TargetSpec &Target,
                                          const CompileOptions &Options) {
  return compileWithOptions(Modules, toOptions(Target, Options),
                            /*Hook=*/nullptr, Options);
}

Compilation nvptx_ext::compile(MemoryBufferRef Input, const TargetSpec &Target,
                               unsigned OptLevel) {
  Options Opts = toOptions(Target);
  Opts.OptLevel = OptLevel;
  // As in llc.
  Opts.AnswersPrecision = false;
  CompiledProgram Result = compileWithOptions(Input, Opts);
  return {std::move(Result.PTX), Result.getLog()};
}
