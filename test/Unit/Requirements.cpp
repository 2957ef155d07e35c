//===- Requirements.cpp - Print which targets include which ---------------===//

#include "Target/PTXTarget.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace nvptx_ext;

/// For each argument: its name, its default PTX version, and the arguments that
/// it includes.
int main(int Argc, char **Argv) {
  ArrayRef<char *> Names(Argv + 1, Argv + Argc);
  for (const char *Name : Names) {
    std::optional<OffloadArch> Arch = OffloadArch::parse(Name);
    if (!Arch) {
      outs() << Name << " is unknown\n";
      continue;
    }
    outs() << Arch->getName() << " ("
           << formatPTXVersion(PTXTarget::get(*Arch, 0).PTX) << "):";
    for (const char *OtherName : Names)
      if (std::optional<OffloadArch> Other = OffloadArch::parse(OtherName);
          Other && Arch->includes(*Other))
        outs() << ' ' << Other->getName();
    outs() << '\n';
  }
}
