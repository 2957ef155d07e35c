//===- Family.cpp - The defaults of a family's descriptor -----------------===//

#include "Target/Family.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/IR/DerivedTypes.h"

using namespace llvm;
using namespace nvptx_ext;

SmallVector<Type *, 4>
FamilyDescriptor::getSourceTypes(const IntrinsicInfo &Info,
                                 ArrayRef<Type *> Given) const {
  return SmallVector<Type *, 4>(
      Info.NumSources,
      Given[0]->getWithNewType(getIRType(Info.Source, Given[0]->getContext())));
}

bool FamilyDescriptor::hasLegalFlags(const Operation &Op) const {
  return findForm(Op);
}

bool FamilyDescriptor::isNative(const Operation &Op,
                                const PTXTarget &Target) const {
  const Form *F = findForm(Op);
  return F && F->Needs.isMetBy(Target);
}

const Form *FamilyDescriptor::findMissingForm(const Operation &Op,
                                              const PTXTarget &Target) const {
  return isNative(Op, Target) ? nullptr : findForm(Op);
}

std::string FamilyDescriptor::describe(const Operation &Op) const {
  return findForm(Op)->Mnemonic.str();
}

SmallVector<FormOperand>
FamilyDescriptor::getOperands(unsigned Hints,
                              ArrayRef<const APFloat *> Constants) const {
  SmallVector<FormOperand> Operands;
  for (uint64_t Index : seq(Constants.size()))
    Operands.push_back({FormOperand::Source, Index});
  return Operands;
}
