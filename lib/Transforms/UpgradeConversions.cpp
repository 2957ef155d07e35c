//===- UpgradeConversions.cpp - LLVM's conversion intrinsics become ours --===//

#include "IR/Intrinsics.h"
#include "IR/NVVMChecker.h"
#include "Target/Legality.h"
#include "Transforms/Lower.h"
#include "Transforms/Transforms.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace nvptx_ext;

static cl::opt<bool> UpgradeAll(
    "nvptx-ext-upgrade-conversions",
    cl::desc("Treat LLVM's NVVM conversion intrinsics as ours also where LLVM "
             "can compile them"));

static Value *getSource(IRBuilderBase &B, CallInst &Call, const Upgrade &To) {
  Value *First = Call.getArgOperand(0);
  if (To.Length == 1)
    return First;
  auto *T =
      FixedVectorType::get(getIRType(To.Op.Source, B.getContext()), To.Length);
  // As in PTX, the first of two floats is the high element.
  if (First->getType()->isFloatTy()) {
    Value *Low = B.CreateInsertElement(T, Call.getArgOperand(1), uint64_t{0});
    return B.CreateInsertElement(Low, First, 1);
  }
  // And so is the first of four.
  if (To.Length == 4)
    return B.CreateVectorReverse(First);
  if (First->getType()->isIntegerTy())
    First = B.CreateTrunc(First, B.getIntNTy(T->getPrimitiveSizeInBits()));
  return B.CreateBitCast(First, T);
}

static void upgrade(CallInst &Call, const Upgrade &To) {
  remark(Call, "Upgraded", [&] {
    return ("upgraded " + To.Name + " to " + describeConversion(To.Op)).str();
  });
  IRBuilder<> B(&Call);
  SmallVector<Value *, 2> Sources = {getSource(B, Call, To)};
  if (To.Op.Family == Stochastic)
    Sources.push_back(Call.getArgOperand(Call.arg_size() - 1));
  CallInst *Ours = createCall(B, To.Op, Sources);
  if (Attribute Choice = Call.getFnAttr(EmulateOption); Choice.isValid())
    Ours->addFnAttr(Choice);

  Value *Result = Ours;
  if (Call.getType()->isIntegerTy())
    Result = B.CreateZExt(
        B.CreateBitCast(Ours,
                        B.getIntNTy(Ours->getType()->getPrimitiveSizeInBits())),
        Call.getType());
  Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

bool nvptx_ext::upgradeConversions(Module &M, const PTXTarget &Target) {
  NVVMChecker Stock(Target);
  bool Changed = false;
  for (const Upgrade &To : getUpgrades()) {
    Function *F = M.getFunction(To.Name);
    if (!F)
      continue;
    bool IsNative = isNative(To.Op, Target);
    for (User *U : make_early_inc_range(F->users())) {
      auto &Call = cast<CallInst>(*U);
      // What we cannot compile either is reported under the name that it has.
      if ((UpgradeAll || !Stock.canCompile(Call)) &&
          (IsNative || (Target.Arch && mayEmulate(Call)))) {
        upgrade(Call, To);
        Changed = true;
      }
    }
  }
  return Changed;
}
