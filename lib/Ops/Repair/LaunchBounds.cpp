//===- LaunchBounds.cpp - Ranges that come from launch bounds -------------===//

#include "Ops/Repair/Repairs.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace nvptx_ext;

/// Whether the product of the bound \p Name is zero, or overflows 32 bits. A
/// frontend writes zeros for a cluster whose size only the launch gives.
static bool hasNoUsableProduct(const Function &F, StringRef Name) {
  uint64_t Product = 1;
  StringRef Sizes = F.getFnAttribute(("nvvm." + Name).str()).getValueAsString();
  for (StringRef Text : split(Sizes, ','))
    if (uint64_t Size = 0; to_integer(Text.trim(), Size))
      Product = SaturatingMultiply(Product, Size);
  return Product == 0 || !isUInt<32>(Product);
}

bool nvptx_ext::dropWrongRanges(Function &F) {
  static constexpr StringLiteral Bounds[] = {"maxntid", "reqntid",
                                             "cluster_dim", "maxclusterrank"};
  if (none_of(Bounds,
              [&](StringRef Name) { return hasNoUsableProduct(F, Name); }))
    return false;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && Call->getCalledFunction()->getName().starts_with(
                    "llvm.nvvm.read.ptx.sreg."))
      Call->removeRetAttr(Attribute::Range);
  return true;
}
