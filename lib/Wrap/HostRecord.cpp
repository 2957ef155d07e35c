//===- HostRecord.cpp - What a file tells the host part -------------------===//

#include "Wrap/HostRecord.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvptx_ext;

ArrayRef<std::pair<StringRef, StringRef>> nvptx_ext::getHostPartFiles() {
  static constexpr std::pair<StringRef, StringRef> Files[] = {
#include "HostPartFiles.inc"
  };
  return Files;
}

std::string HostRecord::toCxx() const {
  std::string Text;
  raw_string_ostream OS(Text);
  // The user's warning options are not meant for this text.
  OS << "\n#pragma GCC system_header\n";
  for (auto [Name, Contents] : getHostPartFiles())
    if (Name == "Record.h")
      OS << Contents;
  OS << "static const int NVPTXExtArchitectures[] = {";
  for (unsigned SM : Architectures)
    OS << SM << ", ";
  OS << "0};\nstatic const NVPTXExtView NVPTXExtViews[] = {";
  for (const NVPTXExtView &View : Views)
    OS << '{' << View.GPU << ", " << View.Believed << ", " << View.Source
       << ", " << View.IsNamed << "}, ";
  OS << "{0, 0, 0, 0}};\nstatic const NVPTXExtFile NVPTXExtThisFile = {\"";
  OS.write_escaped(Name);
  OS << R"(", NVPTXExtArchitectures, NVPTXExtViews};
__attribute__((constructor(101))) static void NVPTXExtStart() { NVPTXExtAddFile(&NVPTXExtThisFile); }
#define __cudaRegisterFunction(...) (NVPTXExtExpectKernel(&NVPTXExtThisFile), __cudaRegisterFunction(__VA_ARGS__))
)";
  return Text;
}
