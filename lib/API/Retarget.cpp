//===- Retarget.cpp - From PTX to PTX in one call -------------------------===//

#include "Retarget/Retarget.h"
#include "API/DiagnosticLog.h"
#include "API/FatalErrors.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

Error RetargetOptions::set(StringRef Option) {
  StringRef Text = Option.ltrim('-');
  if (Text == "skip-unsupported") {
    SkipsUnsupported = true;
    return Error::success();
  }
  if (Text.consume_front("ptx="))
    return readPTXVersion(Text).moveInto(PTX);
  return makeError("unknown option '{0}'; nvptx-ext/Compile.h lists them",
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
  if (Log.hasErrors())
    Result = {};
  Result.Diagnostics = Log.take();
  return Result;
}
