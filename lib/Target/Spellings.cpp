//===- Spellings.cpp - Others' names for our operations -------------------===//

#include "Target/Spellings.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {
#define GET_SpellingTable_IMPL
#include "NVPTXExtGenTables.inc"
} // namespace

ArrayRef<Spelling> nvptx_ext::getSpellings() { return SpellingTable; }

ArrayRef<const Spelling *> nvptx_ext::findSpellings(StringRef Name) {
  static const auto Index = [] {
    StringMap<SmallVector<const Spelling *, 1>> ByName;
    for (const Spelling &S : SpellingTable)
      ByName[S.Name].push_back(&S);
    return ByName;
  }();
  auto Found = Index.find(Name);
  if (Found == Index.end())
    return {};
  return Found->second;
}

const Spelling *nvptx_ext::findNVVMSpelling(StringRef Name) {
  ArrayRef<const Spelling *> Found = findSpellings(Name);
  return !Found.empty() && Found[0]->Origin == SpellingOrigin::NVVM ? Found[0]
                                                                    : nullptr;
}
