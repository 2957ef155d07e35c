//===- Products.cpp - The records of Products.td --------------------------===//

#include "Target/Products.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {
#define GET_ProductTable_IMPL
#include "NVPTXExtGenTables.inc"
} // namespace

ArrayRef<Product> nvptx_ext::getProducts() { return ProductTable; }

SmallVector<Product::OperandList> Product::getOperandLists() const {
  SmallVector<OperandList> Lists = {{getSumWords()},
                                    {M / 8 * getWordsPerRow()},
                                    {getWordsPerRow()},
                                    {getSumWords()}};
  if (NumBlocks != 0)
    Lists.append({{1}, {2, 16}, {1}, {2, 16}});
  return Lists;
}

/// The order of the types matters, and that of the other modifiers does not.
/// Only a type ends in a digit and has neither a colon nor the n of a shape.
static std::string sortModifiers(StringRef Mnemonic) {
  SmallVector<StringRef> Parts(split(Mnemonic, '.'));
  auto *Others =
      std::stable_partition(Parts.begin(), Parts.end(), [](StringRef Part) {
        return is_contained({"row", "col"}, Part) ||
               (!Part.empty() && isDigit(Part.back()) &&
                Part.find_first_of(":n") == StringRef::npos);
      });
  // ptxas tells the layouts from the types, wherever they stand.
  std::stable_partition(Parts.begin(), Others,
                        [](StringRef Part) { return isDigit(Part.back()); });
  sort(Others, Parts.end());
  return join(Parts, ".");
}

const Product *nvptx_ext::findProduct(StringRef Name) {
  bool IsMnemonic = Name.starts_with("mma.");
  if (!IsMnemonic && !Name.starts_with("llvm.nvvm.mma."))
    return nullptr;
  static const auto Index = [] {
    StringMap<const Product *> ByName;
    for (const Product &P : ProductTable)
      for (const std::string &Key :
           {sortModifiers(P.Mnemonic), P.Intrinsic.str()})
        ByName[Key] = &P;
    return ByName;
  }();
  return Index.lookup(IsMnemonic ? sortModifiers(Name) : Name.str());
}

const Product *nvptx_ext::findProduct(StringRef Shape, const Twine &Rest) {
  return findProduct(("mma.sync.aligned." + Shape + ".row.col" + Rest).str());
}

std::optional<PTXVersion>
nvptx_ext::findVersionForEmulation(const PTXTarget &Target) {
  PTXVersion Last = std::max(Target.PTX, getHighestPTXVersion());
  for (PTXTarget Later = Target; Later.PTX <= Last; ++Later.PTX)
    if (Later.has(TensorCores))
      return Later.PTX;
  return std::nullopt;
}
