//===- Warp.cpp - Instructions of the whole warp --------------------------===//

#include "IR/Asm.h"
#include "IR/Emulation.h"
#include "Ops/Matrix/Fragments.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;
using namespace nvptx_ext;

/// NVVM's intrinsics would not do: LLVM merges no two shuffles, and selects a
/// product only if its own PTX version has it.
static Words callConvergentAsm(IRBuilderBase &B, const Twine &Text,
                               unsigned NumResults,
                               ArrayRef<Value *> Operands) {
  AsmCall Made =
      callAsm(B, AsmKind::Convergent, Text,
              SmallVector<Type *>(NumResults, B.getInt32Ty()), Operands);
  // If our passes run on this asm again, the attribute lets them raise the PTX
  // version for it.
  allowEmulation(*Made.Call);
  return Words(ArrayRef(Made.Results));
}

Words FragmentBuilder::multiply(const Product &P, ArrayRef<Value *> Operands) {
  unsigned Next = 0;
  SmallVector<std::string> Lists;
  Words Registers;
  for (auto [Size, Bits] : P.getOperandLists()) {
    SmallVector<std::string> Names;
    while (Names.size() < Size) {
      Names.push_back("$" + utostr(Next++));
      if (!Lists.empty())
        Registers.push_back(
            B.CreateTrunc(Operands[Registers.size()], B.getIntNTy(Bits)));
    }
    Lists.push_back("{" + join(Names, ", ") + "}");
  }
  return callConvergentAsm(B, P.Mnemonic + " " + join(Lists, ", ") + ";",
                           P.getSumWords(), Registers);
}

Value *FragmentBuilder::readInQuad(Value *Word, Value *Lane) {
  // With the mask 0x1C, the upper three bits of the source lane are this lane's
  // own.
  return callConvergentAsm(B, "shfl.sync.idx.b32 $0, $1, $2, 0x1C1F, -1;", 1,
                           {Word, Lane})[0];
}

Value *FragmentBuilder::readColumn(Value *Word, unsigned Column, Value *Lane) {
  // Each product repeats this arithmetic. In plain IR, LLVM's strength
  // reduction would compare each copy with all others, before any are merged.
  Value *From = callPureAsm(
      B, "mad.lo.u32 $0, $1, 8, $2;", B.getInt32Ty(),
      {B.CreateAnd(getLane(), 3), B.CreateAdd(B.getInt32(4 * Column), Lane)});
  return callConvergentAsm(B, "shfl.sync.idx.b32 $0, $1, $2, 31, -1;", 1,
                           {Word, From})[0];
}

Value *FragmentBuilder::getLane() {
  return B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::nvvm_read_ptx_sreg_laneid,
                           {});
}
