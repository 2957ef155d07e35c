//===- DiagnosticLog.cpp - The diagnostics of one compile -----------------===//

#include "API/DiagnosticLog.h"
#include "IR/Loading.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

std::string CompileDiagnostic::toString() const {
  std::string Text = Severity == Error     ? "error: "
                     : Severity == Warning ? "warning: "
                                           : "note: ";
  raw_string_ostream OS(Text);
  OS << File;
  if (Line != 0)
    OS << ':' << Line << ':' << Column;
  if (!File.empty() || Line != 0)
    OS << ": ";
  if (!Function.empty())
    OS << "in function " << Function << ": ";
  OS << Message;
  return Text;
}

std::string CompiledProgram::getLog() const {
  std::string Log;
  for (const CompileDiagnostic &Entry : Diagnostics)
    Log += Entry.toString() + '\n';
  return Log;
}

static CompileDiagnostic toEntry(const DiagnosticInfo &Info) {
  CompileDiagnostic Entry;
  Entry.Severity = Info.getSeverity() == DS_Error ? CompileDiagnostic::Error
                   : Info.getSeverity() == DS_Warning
                       ? CompileDiagnostic::Warning
                       : CompileDiagnostic::Note;
  const auto *InFunction = dyn_cast<DiagnosticInfoUnsupported>(&Info);
  if (!InFunction) {
    raw_string_ostream OS(Entry.Message);
    DiagnosticPrinterRawOStream Printer(OS);
    Info.print(Printer);
    return Entry;
  }
  StringRef File = InFunction->getFunction().getParent()->getSourceFileName();
  if (InFunction->isLocationAvailable())
    InFunction->getLocation(File, Entry.Line, Entry.Column);
  Entry.File = File;
  Entry.Function = InFunction->getFunction().getName();
  Entry.Message = InFunction->getMessage().str();
  return Entry;
}

void DiagnosticLog::listenTo(LLVMContext &Ctx) {
  Ctx.setDiagnosticHandlerCallBack(
      [](const DiagnosticInfo *Info, void *Log) {
        static_cast<DiagnosticLog *>(Log)->add(toEntry(*Info));
      },
      this, /*RespectFilters=*/true);
}

void DiagnosticLog::add(CompileDiagnostic Entry) {
  StringRef Message = StringRef(Entry.Message).rtrim();
  if (Entry.File.empty()) {
    Entry.File = DefaultFile;
    // LLVM's plain diagnostics have no location, so ours start with the file.
    Message.consume_front(DefaultFile + ": ");
  }
  Entry.Message = Message.str();
  if (Texts.insert(Entry.toString()).second)
    Entries.push_back(std::move(Entry));
}

void DiagnosticLog::add(Error E) {
  handleAllErrors(
      std::move(E),
      [&](const InputError &Fault) {
        add({CompileDiagnostic::Error, Fault.File, Fault.Line, Fault.Column, "",
             Fault.Message});
      },
      [&](const ErrorInfoBase &Fault) {
        add({CompileDiagnostic::Error, "", 0, 0, "", Fault.message()});
      });
}

bool DiagnosticLog::hasErrors() const {
  return any_of(Entries, [](const CompileDiagnostic &Entry) {
    return Entry.Severity == CompileDiagnostic::Error;
  });
}
