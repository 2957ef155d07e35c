//===- Translate.cpp - From IR to a formula -------------------------------===//
//
// A block that has anything else than the instructions below, or that closes a
// loop, misbehaves. So the proof fails unless no input reaches it.
//
//===----------------------------------------------------------------------===//

#include "Formula.h"
#include "IR/Intrinsics.h"
#include "Import/PTX/Catalogue.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace nvptx_ext;
using namespace proof;

namespace {

class Translator {
public:
  explicit Translator(Formula &Out) : Out(Out), Flushes(Out.declare(1)) {}
  Outcome run(Function &F, const Term &Operand);

private:
  Term get(const Value *V);
  /// The same for the operand of arithmetic, which may be flushed.
  Term getNumber(const Value *V);
  // These give an empty term for what they do not understand.
  Term translate(const Instruction &I);
  Term translateCast(const CastInst &Cast);
  Term translateCall(const CallInst &Call);
  Term translateAsm(const CallInst &Call);
  Term compareFloats(const FCmpInst &Compare);
  /// One bit: whether \p End goes to its successor with this index.
  Term isTaken(const Instruction &End, unsigned Index);

  Formula &Out;
  const Term Flushes;
  DenseMap<const Value *, Term> Values;
  /// Whether control goes from one block to another.
  DenseMap<std::pair<const BasicBlock *, const BasicBlock *>, Term> Edges;
};

} // namespace

static unsigned getBits(const Value *V) {
  return V->getType()->getPrimitiveSizeInBits();
}

static Term either(const Term &A, const Term &B) {
  return A.empty() ? B : "(bvor " + A + " " + B + ")";
}

Term Translator::get(const Value *V) {
  if (auto Found = Values.find(V); Found != Values.end())
    return Found->second;
  if (V->getType()->isIntegerTy() && isa<ConstantInt>(V))
    return toTerm(cast<ConstantInt>(V)->getValue());
  if (V->getType()->isFloatingPointTy() && isa<ConstantFP>(V))
    return toTerm(cast<ConstantFP>(V)->getValue().bitcastToAPInt());
  // A proof for any value also holds for the one that is meant.
  return Out.declare(std::max(getBits(V), 1U));
}

Term Translator::getNumber(const Value *V) {
  Term X = get(V);
  if (!V->getType()->isFloatTy())
    return X;
  Term IsFlushed =
      formatv("(bvand {0} (bvcomp {1} #x00))", Flushes, extract(X, 23, 8));
  return Out.define(32, choose(IsFlushed, "(bvand " + X + " #x80000000)", X));
}

Term Translator::compareFloats(const FCmpInst &Compare) {
  auto Get = [&](unsigned Index) {
    const Value *V = Compare.getOperand(Index);
    return toFloat(getNumber(V), V->getType()->getFltSemantics());
  };
  // The four bits of a predicate stand for these four cases.
  static constexpr const char *Cases[] = {"(fp.eq {0} {1})", "(fp.gt {0} {1})",
                                          "(fp.lt {0} {1})",
                                          "(or (fp.isNaN {0}) (fp.isNaN {1}))"};
  Term Holds = "#b0", Left = Get(0), Right = Get(1);
  for (auto [Bit, Case] : enumerate(Cases))
    if (Compare.getPredicate() >> Bit & 1)
      Holds = either(Holds, toBit(formatv(Case, Left, Right)));
  return Holds;
}

Term Translator::translateCast(const CastInst &Cast) {
  const Value *X = Cast.getOperand(0);
  if (isa<TruncInst, BitCastInst>(Cast))
    return extract(get(X), 0, getBits(&Cast));
  if (isa<ZExtInst, SExtInst>(Cast))
    return formatv("((_ {0}_extend {1}) {2})",
                   isa<ZExtInst>(Cast) ? "zero" : "sign",
                   getBits(&Cast) - getBits(X), get(X));
  if (!isa<FPExtInst>(Cast) || !X->getType()->isFloatTy() ||
      !Cast.getType()->isDoubleTy())
    return "";
  // LLVM lets a NaN keep its sign and its payload, and the headers count on it.
  Term Bits = getNumber(X);
  Term NaN = formatv("(concat {0} #xFFF {1} (_ bv0 29))", extract(Bits, 31, 1),
                     extract(Bits, 0, 22));
  return choose(
      toBit("(fp.isNaN " + toFloat(Bits, APFloat::IEEEsingle()) + ")"), NaN,
      Out.convert({Conversion, Float, Double}, Bits));
}

/// For "cvt $0, $1;" with one of our scalar forms.
Term Translator::translateAsm(const CallInst &Call) {
  SmallVector<PTXStatement> Statements;
  StringRef Rest = cast<InlineAsm>(Call.getCalledOperand())->getAsmString();
  while (std::optional<PTXStatement> S = PTXStatement::take(Rest))
    if (S->Kind != PTXStatement::Open && S->Kind != PTXStatement::Close)
      Statements.push_back(*S);
  if (Statements.size() != 1 || !Statements[0].Guard.empty() ||
      Call.arg_size() != 1)
    return "";
  const Form *F = findCvtForm(Statements[0].Opcode);
  PTXReader NoNames("");
  PTXOperands Operands = readOperands(Statements[0], NoNames);
  if (!F || F->Lanes != 1 || F->Op.Relu || F->Op.saturates() ||
      Operands.size() != 2 || Operands[0].Text != "$0" ||
      Operands[1].Text != "$1")
    return "";
  return Out.convert(F->Op, get(Call.getArgOperand(0)));
}

Term Translator::translateCall(const CallInst &Call) {
  if (Call.isInlineAsm())
    return translateAsm(Call);
  unsigned Bits = getBits(&Call);
  if (Call.getIntrinsicID() == Intrinsic::fabs)
    return formatv("(bvand {0} {1})", get(Call.getArgOperand(0)),
                   toTerm(APInt::getSignedMaxValue(Bits)));
  if (Call.getIntrinsicID() != Intrinsic::ctlz)
    return "";
  Term Count = toTerm(APInt(Bits, Bits)), X = get(Call.getArgOperand(0));
  for (unsigned Bit : seq(Bits))
    Count =
        choose(extract(X, Bit, 1), toTerm(APInt(Bits, Bits - 1 - Bit)), Count);
  return Count;
}

Term Translator::translate(const Instruction &I) {
  auto Operand = [&](unsigned Index) { return get(I.getOperand(Index)); };
  if (const auto *Phi = dyn_cast<PHINode>(&I)) {
    Term Value = Out.declare(getBits(Phi));
    for (const BasicBlock *From : Phi->blocks())
      if (Term Edge = Edges.lookup({From, I.getParent()}); !Edge.empty())
        Value = choose(Edge, get(Phi->getIncomingValueForBlock(From)), Value);
    return Value;
  }
  if (const auto *Element = dyn_cast<ExtractElementInst>(&I);
      Element && isa<ConstantInt>(I.getOperand(1)))
    return extract(Operand(0),
                   cast<ConstantInt>(I.getOperand(1))->getZExtValue() *
                       getBits(&I),
                   getBits(&I));
  if (const auto *Element = dyn_cast<InsertElementInst>(&I);
      Element && isa<ConstantInt>(I.getOperand(2))) {
    unsigned Width = getBits(I.getOperand(1));
    Term All;
    for (unsigned Index : seq(getBits(&I) / Width)) {
      Term Part = cast<ConstantInt>(I.getOperand(2))->equalsInt(Index)
                      ? Operand(1)
                      : extract(Operand(0), Index * Width, Width);
      All = Index == 0 ? Part : "(concat " + Part + " " + All + ")";
    }
    return All;
  }
  if (I.getType()->isVectorTy() && !isa<BitCastInst>(I))
    return "";
  if (const auto *Cast = dyn_cast<CastInst>(&I))
    return translateCast(*Cast);
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return translateCall(*Call);
  if (const auto *Compare = dyn_cast<FCmpInst>(&I))
    return compareFloats(*Compare);
  if (isa<SelectInst>(I))
    return choose(Operand(0), Operand(1), Operand(2));
  if (const auto *Compare = dyn_cast<ICmpInst>(&I)) {
    StringRef Test = CmpInst::getPredicateName(Compare->getPredicate());
    return toBit(formatv("({0} {1} {2})",
                         Test == "eq"   ? "="
                         : Test == "ne" ? "distinct"
                                        : "bv" + Test.str(),
                         Operand(0), Operand(1)));
  }
  if (I.isShift() || I.isBitwiseLogicOp() ||
      is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul},
                   I.getOpcode()))
    return formatv("(bv{0} {1} {2})", I.getOpcodeName(), Operand(0),
                   Operand(1));
  return "";
}

Term Translator::isTaken(const Instruction &End, unsigned Index) {
  if (End.getNumSuccessors() == 1)
    return "#b1";
  Term Condition = get(End.getOperand(0));
  const auto *Switch = dyn_cast<SwitchInst>(&End);
  if (!Switch)
    return Index == 0 ? Condition : "(bvnot " + Condition + ")";
  Term Matches;
  for (const auto &Case : Switch->cases())
    if (Index == 0 || Case.getSuccessorIndex() == Index)
      Matches = either(Matches, formatv("(bvcomp {0} {1})", Condition,
                                        get(Case.getCaseValue())));
  return Index == 0 ? "(bvnot " + Matches + ")" : Matches;
}

Outcome Translator::run(Function &F, const Term &Operand) {
  Values[F.getArg(0)] = Operand;
  unsigned ResultBits = F.getReturnType()->getIntegerBitWidth();
  Outcome Does = {Out.declare(ResultBits), "#b0"};
  for (const BasicBlock *Block : ReversePostOrderTraversal(&F)) {
    Term Reached = Block->isEntryBlock() ? "#b1" : "#b0";
    for (const BasicBlock *From : predecessors(Block))
      Reached = either(Edges.lookup({From, Block}), Reached);
    Reached = Values[Block] = Out.define(1, Reached);

    const Instruction &End = *Block->getTerminator();
    bool IsUnderstood = isa<BranchInst, SwitchInst, ReturnInst>(End);
    for (const Instruction &I : make_range(Block->begin(), End.getIterator())) {
      Term Value = getBits(&I) == 0 ? "" : translate(I);
      if (!Value.empty())
        Values[&I] = Out.define(getBits(&I), Value);
      IsUnderstood &= !Value.empty() || isa<AssumeInst>(I);
    }
    if (!IsUnderstood) {
      Does.Misbehaves = either(Does.Misbehaves, Reached);
      continue;
    }
    if (isa<ReturnInst>(End))
      Does.Result = choose(Reached, get(End.getOperand(0)), Does.Result);
    for (unsigned Index : seq(End.getNumSuccessors())) {
      const BasicBlock *To = End.getSuccessor(Index);
      Term Goes =
          Out.define(1, "(bvand " + Reached + " " + isTaken(End, Index) + ")");
      Term &Edge = Values.contains(To) ? Does.Misbehaves : Edges[{Block, To}];
      Edge = either(Edge, Goes);
    }
  }
  return Does;
}

Outcome proof::translate(Formula &Out, Function &F, const Term &Operand) {
  return Translator(Out).run(F, Operand);
}
