//===- ConstantAddress.cpp - A symbol plus a number -----------------------===//

#include "IR/ConstantAddress.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace nvptx_ext;

/// If \p E adds a number to one operand, that operand and the number.
static std::optional<std::pair<Constant *, APInt>>
splitSum(const ConstantExpr &E, const DataLayout &DL) {
  if (const auto *Step = dyn_cast<GEPOperator>(&E)) {
    APInt Offset(DL.getIndexTypeSizeInBits(E.getType()), 0);
    if (!Step->accumulateConstantOffset(DL, Offset))
      return std::nullopt;
    return {{E.getOperand(0), Offset}};
  }
  bool Adds = E.getOpcode() == Instruction::Add;
  if (!Adds && E.getOpcode() != Instruction::Sub)
    return std::nullopt;
  Constant *Term = E.getOperand(0), *Other = E.getOperand(1);
  if (Adds && isa<ConstantInt>(Term))
    std::swap(Term, Other);
  const auto *Number = dyn_cast<ConstantInt>(Other);
  if (!Number)
    return std::nullopt;
  return {{Term, Adds ? Number->getValue() : -Number->getValue()}};
}

static bool keepsAllBits(const ConstantExpr &E, const DataLayout &DL) {
  return E.isCast() && E.getType()->isIntOrPtrTy() &&
         (E.getType()->isPointerTy() ||
          DL.getTypeSizeInBits(E.getType()) >=
              DL.getTypeSizeInBits(E.getOperand(0)->getType()));
}

std::optional<ConstantAddress> nvptx_ext::splitAddress(Constant *C,
                                                       const DataLayout &DL) {
  APInt Offset(64, 0);
  Type *CastTo = nullptr;
  while (const auto *E = dyn_cast<ConstantExpr>(C)) {
    if (auto Sum = splitSum(*E, DL)) {
      C = Sum->first;
      Offset += Sum->second.sextOrTrunc(64);
    } else if (keepsAllBits(*E, DL)) {
      C = E->getOperand(0);
      if (!CastTo && isa<AddrSpaceCastOperator>(E))
        CastTo = E->getType();
    } else {
      return std::nullopt;
    }
  }
  if (!isa<GlobalValue, ConstantData>(C))
    return std::nullopt;
  return ConstantAddress{C, CastTo ? CastTo : C->getType(),
                         Offset.getSExtValue()};
}
