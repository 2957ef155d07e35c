//===- Survey.cpp - What retargeting a file would replace -----------------===//

#include "Retarget/Survey.h"
#include "Import/PTX/Catalogue.h"

using namespace llvm;
using namespace nvptx_ext;

Survey nvptx_ext::survey(StringRef Text, const PTXHeader &Header,
                         OffloadArch Arch) {
  Survey Result{0, 0, Arch};
  Catalogue Records(getKnownTarget(Arch, chooseVersion(Header, Arch)));
  PTXReader Reader(Text);
  while (const PTXStatement *S = Reader.next()) {
    const Missing *Lack = Records.findMissing(*S);
    if (!Lack)
      continue;
    ++Result.NumMissing;
    Result.NumRefused += !Records.replace(*S, *Lack, Reader);
    OffloadArch Native = Lack->Needs.alternatives().front().Arch;
    if (Native.getSM() > Result.Portable.getSM() &&
        !all_of(make_first_range(Lack->Replacements),
                std::mem_fn(&Replacement::IsPortable)))
      Result.Portable = Native;
  }
  return Result;
}
