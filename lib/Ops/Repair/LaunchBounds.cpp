//===- LaunchBounds.cpp - Ranges that come from launch bounds -------------===//

#include "IR/LaunchSizes.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace nvptx_ext;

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
  visitLaunchBounds(M, Multiply);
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
