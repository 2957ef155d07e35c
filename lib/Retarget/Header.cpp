//===- Header.cpp - The .version and the .target of a file ----------------===//

#include "Retarget/Header.h"
#include "Import/PTX/Statement.h"
#include "Target/Toolkit.h"
#include "Target/Wording.h"
#include "llvm/BinaryFormat/Magic.h"

using namespace llvm;
using namespace nvptx_ext;

Expected<PTXHeader> nvptx_ext::readHeader(StringRef Text) {
  if (Text.starts_with("\177ELF") ||
      identify_magic(Text) == file_magic::cuda_fatbinary)
    return makeError("this is a cubin, a fatbin or an object, and not PTX; get "
                     "PTX with nvcc -ptx "
                     "or cuobjdump -xptx, or build with nvptx-ext wrap");
  if (Text.contains('\0'))
    return makeError("this is no PTX, because it has a NUL byte; PTX is ASCII, "
                     "and not UTF-16 or bitcode");
  StringRef Words[2];
  for (auto [Word, Name] :
       zip_equal(Words, std::array{".version", ".target"})) {
    std::optional<PTXStatement> S;
    do
      S = PTXStatement::take(Text);
    while (S && S->Opcode == "#");
    if (S && S->Opcode == Name)
      Word = takeToken(S->OperandText);
    if (Word.empty())
      return makeError("this is no PTX, because {0}",
                       S || &Word != Words
                           ? "it does not start with .version and .target"
                           : "it is empty");
  }
  if (!parsePTXVersion(Words[0]))
    return makeError("'{0}' is no PTX version", escape(Words[0]));
  return PTXHeader{Words[0], Words[1]};
}

PTXVersion nvptx_ext::chooseVersion(const PTXHeader &Header, OffloadArch Arch) {
  PTXVersion Version = std::max(parsePTXVersion(Header.Version).value_or(0),
                                getMinPTXVersion(Arch));
  // CUDA 13 brought PTX 9.0.
  constexpr PTXVersion OfCUDA12 = 88;
  return Arch.getSM() < 50 || needsCUDA12(Arch) ? std::min(Version, OfCUDA12)
                                                : Version;
}

PTXTarget nvptx_ext::getKnownTarget(OffloadArch Arch, PTXVersion Version) {
  Version = std::min(Version, getHighestPTXVersion());
  while (errorToBool(checkPTXVersion(Version, Arch)))
    --Version;
  return PTXTarget::get(Arch, Version);
}
