//===- Registry.cpp - Finding a family or an expander ---------------------===//

#include "Ops/Registry.h"
#include "IR/Intrinsics.h"
#include "Ops/Convert/ConversionFamilies.h"
#include "Ops/Remainder/RemainderFamily.h"
#include "Target/NVVMRules.h"

using namespace llvm;
using namespace nvptx_ext;

// The table declares the expanders, which are in this namespace.
namespace nvptx_ext {
#define GET_SpellingTable_IMPL
#include "NVPTXExtGenTables.inc"
} // namespace nvptx_ext

const IntrinsicFamily &nvptx_ext::getFamily(const Operation &Op) {
  static constexpr IntrinsicFamily DirectFamily{};
  switch (Op.Family) {
  case Direct:
    return DirectFamily;
  case Conversion:
  case Scaled:
  case ScaledFTZ:
  case Stochastic:
    return CvtFamily::get(Op);
  case Remainder:
    return getRemainderFamily();
  case DivisorStep:
    return getDivisorStepFamily();
  }
  llvm_unreachable("unknown family");
}

ArrayRef<Spelling> nvptx_ext::getSpellings() { return SpellingTable; }

const Spelling *nvptx_ext::findSpelling(StringRef Name) {
  static const auto Index = [] {
    DenseMap<StringRef, const Spelling *> ByName;
    for (const Spelling &S : SpellingTable)
      ByName[S.Name] = &S;
    assert(ByName.size() == std::size(SpellingTable) &&
           "a name has two records");
    return ByName;
  }();
  return Index.lookup(Name);
}

const Spelling *nvptx_ext::findSpelling(const Function &F) {
  if (F.getIntrinsicID() != Intrinsic::not_intrinsic)
    return findSpelling(Intrinsic::getBaseName(F.getIntrinsicID()));
  // LLVM has no intrinsic ID for llvm.convert.*.arbitrary.fp before release 23.
  if (F.getName().starts_with("llvm.convert."))
    return findSpelling(
        dropSuffix(F.getName(), "llvm.convert.to.arbitrary.fp"));
  if (!F.isIntrinsic())
    return findSpelling(F.getName());
  // The name of an hmma that accesses memory ends in the type of its pointer.
  StringRef Name = F.getName();
  if (Name.starts_with("llvm.nvvm.hmma."))
    Name = Name.take_front(Name.find(".p"));
  const Spelling *S = findSpelling(Name);
  return S && S->Origin == SpellingOrigin::Specification ? S : nullptr;
}

const Operation *nvptx_ext::findNVVMSynonym(StringRef Name) {
  const Spelling *S =
      Name.starts_with(NVVMPrefix) ? findSpelling(Name) : nullptr;
  return S && S->Computes ? &*S->Computes : nullptr;
}
