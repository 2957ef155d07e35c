//===- Carrier.cpp - How our operations reach the DAG ---------------------===//

#include "IR/Carrier.h"
#include "Compat/LLVMVersion.h"
#include "Target/Legality.h"
#include "llvm/CodeGen/SelectionDAGNodes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

/// This intrinsic is variadic and returns any type. We call it as (operation,
/// hints, sources...), or for an error as (message, sources...).
static constexpr Intrinsic::ID CarrierID = Intrinsic::spv_const_composite;

void nvptx_ext::markPure(Function &F) {
  F.setDoesNotAccessMemory();
  F.setDoesNotThrow();
  F.setDoesNotFreeMemory();
  F.setNoSync();
  F.setSpeculatable();
  F.setWillReturn();
  F.addFnAttr(Attribute::NoCallback);
}

void nvptx_ext::markPure(CallInst &Call) {
  Call.setDoesNotAccessMemory();
  Call.setDoesNotThrow();
  Call.addFnAttr(Attribute::WillReturn);
}

StringRef nvptx_ext::getAsmConstraint(unsigned Bits) {
  return Bits == 16 ? "h" : Bits == 32 ? "r" : "l";
}

static Value *callCarrier(IRBuilderBase &B, Type *ResultType,
                          SmallVector<Value *> Arguments,
                          ArrayRef<Value *> Sources) {
  Function *Carrier = getOrInsertDeclaration(B.GetInsertBlock()->getModule(),
                                             CarrierID, ResultType);
  if (!Carrier->isSpeculatable())
    markPure(*Carrier);
  append_range(Arguments, Sources);
  return B.CreateCall(Carrier, Arguments);
}

Value *nvptx_ext::createCarrier(IRBuilderBase &B, const Operation &Op,
                                unsigned Hints, Type *ResultType,
                                ArrayRef<Value *> Sources) {
  return callCarrier(B, ResultType,
                     {B.getInt32(Op.encode()), B.getInt32(Hints)}, Sources);
}

Value *nvptx_ext::createErrorCarrier(IRBuilderBase &B, StringRef Message,
                                     ArrayRef<Value *> Sources) {
  LLVMContext &Ctx = B.getContext();
  // Distinct, so that equal errors in different places are not merged.
  MDNode *Text = MDNode::getDistinct(Ctx, MDString::get(Ctx, Message));
  return callCarrier(B, B.getPtrTy(), {MetadataAsValue::get(Ctx, Text)},
                     Sources);
}

bool nvptx_ext::isCarrier(const Function &F) {
  return F.getIntrinsicID() == CarrierID;
}

template <typename Source>
static Carried<Source> readError(const Metadata *Text,
                                 ArrayRef<Source> Sources) {
  return {{},
          0,
          cast<MDString>(cast<MDNode>(Text)->getOperand(0))->getString(),
          Sources};
}

std::optional<Carried<Use>> nvptx_ext::getCarried(const CallInst &Call) {
  if (Call.getIntrinsicID() != CarrierID)
    return std::nullopt;
  ArrayRef<Use> Arguments(Call.arg_begin(), Call.arg_end());
  if (const auto *Text = dyn_cast<MetadataAsValue>(Arguments[0]))
    return readError(Text->getMetadata(), Arguments.drop_front());
  auto Get = [&](size_t I) -> unsigned {
    return cast<ConstantInt>(Arguments[I])->getZExtValue();
  };
  return Carried<Use>{Operation::decode(Get(0)), Get(1), "",
                      Arguments.drop_front(2)};
}

std::optional<Carried<SDUse>> nvptx_ext::getCarried(const SDNode &N) {
  if (N.getOpcode() != ISD::INTRINSIC_WO_CHAIN ||
      N.getConstantOperandVal(0) != CarrierID)
    return std::nullopt;
  if (const auto *Text = dyn_cast<MDNodeSDNode>(N.getOperand(1)))
    return readError(Text->getMD(), N.ops().drop_front(2));
  return Carried<SDUse>{Operation::decode(N.getConstantOperandVal(1)),
                        static_cast<unsigned>(N.getConstantOperandVal(2)), "",
                        N.ops().drop_front(3)};
}

Expected<const Form &> nvptx_ext::selectForm(const Operation &Op,
                                             StringRef CarriedError,
                                             const PTXTarget &Target) {
  if (!CarriedError.empty())
    return createStringError(CarriedError);
  if (const Form *F = findForm(Op); F && F->Needs.isMetBy(Target))
    return *F;
  if (Error E = checkTarget(Op, Target))
    return E;
  // The operation was refused when its carrier was made.
  return createStringError(describe(Op) +
                           " was lowered for another target; pass the same "
                           "-mcpu and -mattr to each run of llc");
}

bool nvptx_ext::restoreCarrierAttributes(Module &M) {
  bool Changed = false;
  for (Function &F : M) {
    if (isCarrier(F) && !F.isSpeculatable()) {
      markPure(F);
      Changed = true;
    }
  }
  return Changed;
}

bool nvptx_ext::eraseCarrierDeclarations(Module &M) {
  bool Changed = false;
  for (Function &F : make_early_inc_range(M)) {
    if (isCarrier(F)) {
      F.eraseFromParent();
      Changed = true;
    }
  }
  return Changed;
}
