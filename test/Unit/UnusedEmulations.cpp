//===- UnusedEmulations.cpp - The records that some PTX does not reach ----===//

#include "Import/PTX/Catalogue.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace nvptx_ext;

/// The arguments are targets, and the PTX is on standard input. Also prints
/// each statement to which two records apply.
int main(int Argc, char **Argv) {
  std::unique_ptr<MemoryBuffer> Input = std::move(*MemoryBuffer::getSTDIN());
  SmallPtrSet<const Emulation *, 32> Used;
  for (const char *Name : ArrayRef(Argv + 1, Argv + Argc)) {
    auto Target =
        PTXTarget::get(OffloadArch::parse(Name).value_or(OffloadArch(0)),
                       /*PTX=*/88);
    Catalogue Records(Target, /*SourceSM=*/120, /*ReplacesBarriers=*/true);
    PTXReader Reader(Input->getBuffer());
    while (const PTXStatement *S = Reader.next()) {
      if (!Records.findMissing(*S))
        continue;
      std::optional<Rewrite> New =
          Records.findRewrite(*S, readOperands(*S, Reader));
      if (!New || !New->Record)
        continue;
      Used.insert(New->Record);
      for (const Emulation *Other : findEmulations(New->Opcode, Target))
        if (Other->Function != New->Record->Function &&
            fitsOperands(*Other, New->Opcode, New->Operands))
          outs() << "ambiguous: " << S->Text << '\n';
    }
  }
  for (const Emulation &Record : getEmulations())
    if (!Used.contains(&Record))
      outs() << "unused: " << Record.Stems << ' ' << Record.Modifiers << ' '
             << Record.Types << '\n';
  outs() << Used.size() << " records are used\n";
}
