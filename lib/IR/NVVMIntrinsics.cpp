//===- NVVMIntrinsics.cpp - Checking LLVM's own NVVM intrinsics -----------===//

#include "IR/NVVMIntrinsics.h"
#include "Target/NVVMRules.h"
#include "Target/Wording.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

bool nvptx_ext::isNVVMIntrinsic(const Function &F) {
  return F.getIntrinsicID() != Intrinsic::not_intrinsic &&
         F.getName().starts_with(NVVMPrefix);
}

Error nvptx_ext::checkNVVMDeclaration(const Function &F) {
  Intrinsic::ID ID = F.getIntrinsicID();
  SmallVector<Type *> Overloads;
  if (Intrinsic::getIntrinsicSignature(ID, F.getFunctionType(), Overloads))
    return Error::success();
  if (Intrinsic::isOverloaded(ID))
    return makeError("{0} is declared as '{1}', which is no overload of {2}; "
                     "see LLVM's IntrinsicsNVVM.td for its types",
                     F.getName(), *F.getFunctionType(),
                     Intrinsic::getBaseName(ID));
  return makeError("{0} is declared as '{1}'; declare it as '{2}'", F.getName(),
                   *F.getFunctionType(),
                   *Intrinsic::getType(F.getContext(), ID));
}

static Error checkFlag(const Argument &Parameter, const Value *V) {
  StringRef Callee = Parameter.getParent()->getName();
  unsigned Number = Parameter.getArgNo() + 1;
  const auto *Constant = dyn_cast<ConstantInt>(V);
  if (!Constant)
    return makeError("operand {0} of {1} is not a constant; make one call for "
                     "each value, and branch to it",
                     Number, Callee);
  std::optional<ConstantRange> Range = Parameter.getRange();
  if (Range && !Range->contains(Constant->getValue()))
    return makeError("operand {0} of {1} is {2}; use a value from {3} to {4}",
                     Number, Callee, Constant->getSExtValue(),
                     Range->getSignedMin().getSExtValue(),
                     Range->getSignedMax().getSExtValue());
  return Error::success();
}

Error nvptx_ext::checkNVVMOperands(const CallBase &Call) {
  const Function &Callee = *Call.getCalledFunction();
  if (Callee.getAttributes().hasAttrSomewhere(Attribute::ImmArg))
    for (const Argument &Parameter : Callee.args())
      if (Parameter.hasAttribute(Attribute::ImmArg))
        if (Error E =
                checkFlag(Parameter, Call.getArgOperand(Parameter.getArgNo())))
          return E;

  switch (Callee.getIntrinsicID()) {
  case Intrinsic::nvvm_setmaxnreg_dec_sync_aligned_u32:
  case Intrinsic::nvvm_setmaxnreg_inc_sync_aligned_u32:
    if (uint64_t Count =
            cast<ConstantInt>(Call.getArgOperand(0))->getZExtValue();
        Count % 8 != 0)
      return makeError("operand 1 of {0} is {1}; use a multiple of 8",
                       Callee.getName(), Count);
    break;
  default:
    break;
  }
  return Error::success();
}
