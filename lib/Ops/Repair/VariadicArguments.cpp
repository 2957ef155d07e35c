//===- VariadicArguments.cpp - va_arg -------------------------------------===//

#include "IR/Expander.h"
#include "Ops/Repair/Addresses.h"

using namespace llvm;

namespace nvptx_ext {

/// A caller lays the arguments out like the fields of a struct, and passes
/// their generic address. LLVM's va_arg takes that for a local address, and
/// gives a narrow type the size of its register.
Expected<Value *> expandVariadicArgument(const Match &M) {
  Type *T = M.I.getType();
  if (T->isScalableTy())
    return nullptr;
  IRBuilder<> B(&M.I);
  Value *List = M.I.getOperand(0);
  Value *Address = B.CreateLoad(B.getPtrTy(), List);
  Align Alignment = M.I.getDataLayout().getABITypeAlign(T);
  if (Alignment > 1) {
    Value *Past =
        B.CreateConstGEP1_64(B.getInt8Ty(), Address, Alignment.value() - 1);
    Address = alignAddressDown(B, Past, Alignment);
  }
  B.CreateStore(B.CreateConstGEP1_64(T, Address, 1), List);
  return B.CreateAlignedLoad(T, Address, Alignment);
}

} // namespace nvptx_ext
