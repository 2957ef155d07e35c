//===- Retarget.cpp - From PTX to PTX in one call -------------------------===//

#include "Retarget/Retarget.h"
#include "API/Assemble.h"
#include "API/DiagnosticLog.h"
#include "API/FatalErrors.h"
#include "API/Internal.h"

using namespace llvm;
using namespace nvptx_ext;

CompiledProgram nvptx_ext::retarget(MemoryBufferRef PTX,
                                    const TargetSpec &Target,
                                    const RetargetOptions &Options) {
  DiagnosticLog Log;
  Log.setFile(PTX.getBufferIdentifier());
  CompiledProgram Result;
  Log.add(catchFatalErrors([&] {
    LLVMContext Ctx;
    Log.listenTo(Ctx);
    Result.PTX = retargetText(
        PTX.getBuffer(), Target.getArch(), Options, Ctx,
        [&](CompileDiagnostic Entry) { Log.add(std::move(Entry)); });
  }));
  if (Options.Assembly.Assembles && !Log.hasErrors())
    Log.add(assemble(Result.PTX, toOptions(Target), Options.Assembly, Log)
                .moveInto(Result.Cubin));
  if (Log.hasErrors())
    Result = {};
  Result.Diagnostics = Log.take();
  return Result;
}
