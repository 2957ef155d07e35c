//===- Retarget.cpp - From PTX to PTX in one call -------------------------===//

#include "Retarget/Retarget.h"
#include "API/Assemble.h"
#include "API/DiagnosticLog.h"
#include "API/FatalErrors.h"
#include "API/Internal.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

Error RetargetOptions::set(StringRef Option) {
  StringRef Text = Option.ltrim('-');
  if (Text == "skip-unsupported") {
    SkipsUnsupported = true;
    return Error::success();
  }
  if (Text == "sum-in-place") {
    SumsInPlace = true;
    return Error::success();
  }
  if (is_contained({"cubin", "ptxas", "Xptxas"}, Text.split('=').first))
    return Assembly.set(Option);
  if (Text.consume_front("ptx="))
    return readPTXVersion(Text).moveInto(PTX);
  return makeError("retarget has no option {0}; docs/retargeting.md lists them",
                   Option);
}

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
    Log.add(assemble(Result.PTX, toOptions(Target, Options.Assembly), Log)
                .moveInto(Result.Cubin));
  if (Log.hasErrors())
    Result = {};
  Result.Diagnostics = Log.take();
  return Result;
}
