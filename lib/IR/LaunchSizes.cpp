//===- LaunchSizes.cpp - What a kernel says of its launch -----------------===//

#include "IR/LaunchSizes.h"
#include "Compat/LLVMVersion.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace nvptx_ext;

static constexpr StringLiteral Bounds[] = {"maxntid", "reqntid", "cluster_dim",
                                           "maxclusterrank"};

/// As in "nvvm.maxntid"="16,16".
static void visitAttributes(Module &M, SizeVisitor Visit) {
  for (Function &F : M) {
    for (StringRef Bound : Bounds) {
      Attribute Sizes = F.getFnAttribute(("nvvm." + Bound).str());
      for (StringRef Text : split(Sizes.getValueAsString(), ','))
        if (uint64_t Size = 0; to_integer(Text.trim(), Size))
          Visit(F, Bound, Size);
    }
  }
}

/// As in !{ptr @kernel, !"maxntidx", i32 16, !"maxntidy", i32 16}.
static void visitAnnotations(Module &M, SizeVisitor Visit) {
  const NamedMDNode *Annotations = M.getNamedMetadata("nvvm.annotations");
  if (!Annotations)
    return;
  for (const MDNode *Row : Annotations->operands()) {
    for (unsigned I = 1; I + 1 < Row->getNumOperands(); I += 2) {
      auto *F = mdconst::dyn_extract_or_null<Function>(Row->getOperand(0));
      auto *Key = dyn_cast_or_null<MDString>(Row->getOperand(I));
      auto *Size =
          mdconst::dyn_extract_or_null<ConstantInt>(Row->getOperand(I + 1));
      for (StringRef Bound : Bounds)
        if (F && Key && Size && Key->getString().starts_with(Bound))
          Visit(*F, Bound, Size->getLimitedValue());
    }
  }
}

void nvptx_ext::visitLaunchBounds(Module &M, SizeVisitor Visit) {
  if (HasLaunchAttributes)
    visitAttributes(M, Visit);
  else
    visitAnnotations(M, Visit);
}
