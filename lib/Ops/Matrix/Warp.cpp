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

Words FragmentBuilder::multiplyQuadPairs(const Words &Row, const Words &Column,
                                         const Words &Sums) {
  Words Operands = {Row[0], Row[1], Column[0], Column[1]};
  append_range(Operands, Sums);
  return callConvergentAsm(
      B,
      "mma.sync.aligned.m8n8k4.row.col.f32.f16.f16.f32 "
      "{$0, $1, $2, $3, $4, $5, $6, $7}, {$8, $9}, {$10, $11}, "
      "{$12, $13, $14, $15, $16, $17, $18, $19};",
      Sums.size(), Operands);
}

Value *FragmentBuilder::readLane(Value *Word, Value *Lane) {
  return callConvergentAsm(B, "shfl.sync.idx.b32 $0, $1, $2, 31, -1;", 1,
                           {Word, Lane})[0];
}

Value *FragmentBuilder::readInQuad(Value *Word, Value *Lane) {
  // With the mask 0x1C, the upper three bits of the source lane are this lane's
  // own.
  return callConvergentAsm(B, "shfl.sync.idx.b32 $0, $1, $2, 0x1C1F, -1;", 1,
                           {Word, Lane})[0];
}

/// Each product repeats this arithmetic. In plain IR, LLVM's strength reduction
/// would compare each copy with all others, before any are merged.
Value *FragmentBuilder::multiplyAndAdd(Value *X, Value *Y, Value *Addend) {
  return callPureAsm(B, "mad.lo.u32 $0, $1, $2, $3;", B.getInt32Ty(),
                     {X, Y, Addend});
}

Value *FragmentBuilder::readColumn(Value *Word, unsigned Column, Value *Lane) {
  return readLane(Word,
                  multiplyAndAdd(B.CreateAnd(getLane(), 3), B.getInt32(8),
                                 B.CreateAdd(B.getInt32(4 * Column), Lane)));
}

/// The selector of A names a pair of lanes, and that of B one lane.
Value *FragmentBuilder::readScales(const ProductOperands &Given, unsigned Line,
                                   Value *Word) {
  Value *Lane = Given.getScales(Line).Lanes;
  if (Line != ColumnOfB)
    Lane = B.CreateAdd(B.CreateShl(Lane, 1), B.getInt32(Line));
  return readInQuad(Word, Lane);
}

Value *FragmentBuilder::findLargest(Value *Word) {
  for (unsigned Distance : {1, 2, 4, 8, 16})
    Word = B.CreateBinaryIntrinsic(
        Intrinsic::umax, Word,
        callConvergentAsm(
            B, "shfl.sync.bfly.b32 $0, $1, " + Twine(Distance) + ", 31, -1;", 1,
            Word)[0]);
  return Word;
}

Value *FragmentBuilder::holdsForAny(Value *Condition) {
  return callAsm(B, AsmKind::Convergent, "vote.sync.any.pred $0, $1, -1;",
                 B.getInt1Ty(), Condition)
      .Results[0];
}

Value *FragmentBuilder::getLane() {
  return B.CreateIntrinsic(B.getInt32Ty(), Intrinsic::nvvm_read_ptx_sreg_laneid,
                           {});
}
