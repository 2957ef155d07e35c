//===- LaunchBounds.cpp - Ranges that come from launch bounds -------------===//

#include "Compat/LLVMVersion.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace nvptx_ext;

static constexpr StringLiteral Bounds[] = {"maxntid", "reqntid", "cluster_dim",
                                           "maxclusterrank"};

using SizeVisitor =
    function_ref<void(Function &Kernel, StringRef Bound, uint64_t Size)>;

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

static void dropRangesOfRegisters(Function &F) {
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && Call->getCalledFunction()->getName().starts_with(
                    "llvm.nvvm.read.ptx.sreg."))
      Call->removeRetAttr(Attribute::Range);
}

bool nvptx_ext::dropWrongRanges(Module &M) {
  DenseMap<std::pair<Function *, StringRef>, uint64_t> Products;
  auto Multiply = [&](Function &F, StringRef Bound, uint64_t Size) {
    uint64_t &Product = Products.try_emplace({&F, Bound}, 1).first->second;
    Product = SaturatingMultiply(Product, Size);
  };
  if (HasLaunchAttributes)
    visitAttributes(M, Multiply);
  else
    visitAnnotations(M, Multiply);
  bool Changed = false;
  for (auto [KernelAndBound, Product] : Products) {
    // A frontend writes zeros for a cluster whose size only the launch gives.
    if (Product == 0 || !isUInt<32>(Product)) {
      dropRangesOfRegisters(*KernelAndBound.first);
      Changed = true;
    }
  }
  return Changed;
}
