//===- Typos.cpp - What a misspelt intrinsic was meant to be --------------===//

#include "IR/Typos.h"
#include "Target/Forms.h"
#include "Target/NVVMRules.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace nvptx_ext;

/// The first \p Count dot-separated parts of \p Name.
static StringRef takeParts(StringRef Name, size_t Count) {
  StringRef Rest = Name;
  for (size_t I = 0; I < Count; ++I)
    Rest = Rest.split('.').second;
  return Name.drop_back(Rest.size()).rtrim('.');
}

StringRef nvptx_ext::dropSuffix(StringRef Name, StringRef Meant) {
  return takeParts(Name, Meant.count('.') + 1);
}

/// \p Name, less the parts at its end that are types as LLVM mangles them.
static StringRef dropTypes(StringRef Name) {
  SmallVector<StringRef, 4> Parts;
  Regex("(\\.(v[0-9]+)?(i|f|bf|p)[0-9]+)*$").match(Name, &Parts);
  return Name.drop_back(Parts[0].size());
}

/// The edit distance, or if that is above \p Limit, some number above it.
static unsigned getDistance(StringRef Name, StringRef Meant, unsigned Limit) {
  while (!Name.empty() && Meant.consume_front(Name.take_front()))
    Name = Name.drop_front();
  return Name.edit_distance_insensitive(Meant, /*AllowReplacements=*/true,
                                        std::max(Limit, 1U));
}

static bool resembles(StringRef Name, StringRef Ours) {
  StringRef Stem = takeParts(Ours, NVVMPrefix.count('.') + 1);
  unsigned MaxTypos = (Ours.size() - NVVMPrefix.size()) / 4;
  return Name.starts_with_insensitive(Stem) ||
         getDistance(dropSuffix(Name, Ours), Ours, MaxTypos) <= MaxTypos;
}

bool nvptx_ext::resemblesOurs(StringRef Name) {
  return any_of(getIntrinsics(), [&](const IntrinsicInfo &Info) {
    return resembles(Name, Info.Name);
  });
}

StringRef nvptx_ext::findNearestIntrinsic(StringRef Name) {
  StringRef Nearest;
  unsigned Least = ~0U;
  auto Consider = [&](StringRef Candidate, StringRef Compared) {
    unsigned Distance = getDistance(Compared, Candidate, Least);
    if (Distance < Least)
      std::tie(Nearest, Least) = std::pair(Candidate, Distance);
  };

  for (const IntrinsicInfo &Info : getIntrinsics())
    if (resembles(Name, Info.Name))
      Consider(Info.Name, dropSuffix(Name, Info.Name));
  if (!Nearest.empty())
    return Nearest;
  StringRef Untyped = dropTypes(Name);
  for (Intrinsic::ID ID : seq<unsigned>(1, Intrinsic::num_intrinsics))
    if (StringRef Known = Intrinsic::getBaseName(ID);
        Known.starts_with(NVVMPrefix))
      Consider(Known, Intrinsic::isOverloaded(ID) ? Untyped : Name);
  return Nearest;
}
