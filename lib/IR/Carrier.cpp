//===- Carrier.cpp - How our operations reach the DAG ---------------------===//

#include "IR/Carrier.h"
#include "Compat/LLVMVersion.h"
#include "llvm/CodeGen/SelectionDAGNodes.h"
#include "llvm/IR/IntrinsicsSPIRV.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

/// These intrinsics are variadic and return any type. We call them as
/// (operation, hints, sources...), or for an error as (message, sources...).
/// There are two, because the DAG reads effects from the declaration alone. The
/// second keeps LLVM's default, by which a call may do anything.
static constexpr Intrinsic::ID PureCarrier = Intrinsic::spv_const_composite,
                               ChainedCarrier = Intrinsic::spv_extractv;

template <typename FunctionOrCall>
static void setCommonEffects(FunctionOrCall &X, SideEffects Effects) {
  X.setMemoryEffects(MemoryEffects(
      (Effects.ReadsMemory ? ModRefInfo::Ref : ModRefInfo::NoModRef) |
      (Effects.WritesMemory ? ModRefInfo::Mod : ModRefInfo::NoModRef)));
  X.setDoesNotThrow();
  X.addFnAttr(Attribute::WillReturn);
  if (Effects.IsConvergent)
    X.setConvergent();
}

void nvptx_ext::setEffects(Function &F, SideEffects Effects) {
  setCommonEffects(F, Effects);
  F.setDoesNotFreeMemory();
  F.addFnAttr(Attribute::NoCallback);
  if (Effects.isPure()) {
    F.setNoSync();
    F.setSpeculatable();
  }
}

void nvptx_ext::setEffects(CallInst &Call, SideEffects Effects) {
  setCommonEffects(Call, Effects);
}

static Value *callCarrier(IRBuilderBase &B, Type *ResultType,
                          SideEffects Effects, SmallVector<Value *> Arguments,
                          ArrayRef<Value *> Sources) {
  Function *Carrier = getOrInsertDeclaration(
      B.GetInsertBlock()->getModule(),
      Effects.isPure() ? PureCarrier : ChainedCarrier, ResultType);
  append_range(Arguments, Sources);
  CallInst *Call = B.CreateCall(Carrier, Arguments);
  if (!Effects.isPure())
    setEffects(*Call, Effects);
  else if (!Carrier->isSpeculatable())
    setEffects(*Carrier, NoEffects);
  return Call;
}

Value *nvptx_ext::createCarrier(IRBuilderBase &B, const Operation &Op,
                                unsigned Hints, Type *ResultType,
                                ArrayRef<Value *> Sources) {
  const Form *F = findForm(Op);
  return callCarrier(B, ResultType, F ? F->Effects : NoEffects,
                     {B.getInt32(Op.encode()), B.getInt32(Hints)}, Sources);
}

Value *nvptx_ext::createErrorCarrier(IRBuilderBase &B, StringRef Message,
                                     ArrayRef<Value *> Sources) {
  LLVMContext &Ctx = B.getContext();
  // Distinct, so that equal errors in different places are not merged.
  MDNode *Text = MDNode::getDistinct(Ctx, MDString::get(Ctx, Message));
  return callCarrier(B, B.getPtrTy(), NoEffects,
                     {MetadataAsValue::get(Ctx, Text)}, Sources);
}

static bool isCarrierID(uint64_t ID) {
  return ID == PureCarrier || ID == ChainedCarrier;
}

bool nvptx_ext::isCarrier(const Function &F) {
  return isCarrierID(F.getIntrinsicID());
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
  if (!isCarrierID(Call.getIntrinsicID()))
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
  bool HasChain = N.getOpcode() == ISD::INTRINSIC_W_CHAIN;
  if ((!HasChain && N.getOpcode() != ISD::INTRINSIC_WO_CHAIN) ||
      !isCarrierID(N.getConstantOperandVal(HasChain)))
    return std::nullopt;
  ArrayRef<SDUse> Arguments = N.ops().drop_front(1 + HasChain);
  if (const auto *Text = dyn_cast<MDNodeSDNode>(Arguments[0]))
    return readError(Text->getMD(), Arguments.drop_front());
  auto Get = [&](size_t I) -> unsigned {
    return cast<ConstantSDNode>(Arguments[I])->getZExtValue();
  };
  return Carried<SDUse>{Operation::decode(Get(0)), Get(1), "",
                        Arguments.drop_front(2)};
}

bool nvptx_ext::restoreCarrierAttributes(Module &M) {
  bool Changed = false;
  for (Function &F : M) {
    if (F.getIntrinsicID() == PureCarrier && !F.isSpeculatable()) {
      setEffects(F, NoEffects);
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
