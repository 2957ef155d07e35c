//===- AsmToIR.cpp - A whole inline asm as IR -----------------------------===//

#include "Import/Asm/AsmToIR.h"
#include "IR/Asm.h"
#include "Import/Asm/AsmRegisters.h"
#include "Import/PTX/CallEmulation.h"
#include "Import/PTX/Translator.h"
#include "Target/Wording.h"
#include "llvm/ADT/MapVector.h"

using namespace llvm;
using namespace nvptx_ext;

/// Whether \p S only computes its first operand from the others.
static bool isPureArithmetic(const PTXStatement &S) {
  static constexpr StringLiteral Stems[] = {
      "abs", "add", "and",  "bfe",  "bfi", "copysign", "cvt", "div",
      "ex2", "fma", "lop3", "mad",  "max", "min",      "mov", "mul",
      "neg", "not", "or",   "prmt", "rcp", "selp",     "set", "setp",
      "shf", "shl", "shr",  "slct", "sub", "testp",    "xor"};
  return is_contained(Stems, S.getStem()) && !S.Opcode.str().contains(".cc");
}

namespace {

class AsmTranslator {
public:
  AsmTranslator(Function &Body, StringRef Text, Catalogue &Records,
                DeviceLibrary &Library, const BlockSupport &Support,
                const Options &Opts)
      : Body(Body), B(addBlock()), Reader(Text), Registers(B, Reader),
        Records(Records), Library(Library), Support(Support), Opts(Opts) {}

  Error run(const CallInst &Call);

private:
  BasicBlock *addBlock() {
    return BasicBlock::Create(Body.getContext(), "", &Body);
  }
  /// The block of a label, which may come later.
  BasicBlock *getBlock(StringRef Label);
  void continueIn(BasicBlock *Next);
  /// Runs \p Build in a block that is skipped where the guard of \p S is false.
  Error underGuard(const PTXStatement &S, function_ref<Error()> Build);
  Error keepAsAsm(const PTXStatement &S);
  Error translateInstruction(const PTXStatement &S);
  Error translate(const PTXStatement &S);

  Function &Body;
  IRBuilder<> B;
  PTXReader Reader;
  AsmRegisters Registers;
  Catalogue &Records;
  DeviceLibrary &Library;
  const BlockSupport &Support;
  const Options &Opts;
  MapVector<std::string, BasicBlock *, StringMap<unsigned>> Labels;
};

} // namespace

BasicBlock *AsmTranslator::getBlock(StringRef Label) {
  BasicBlock *&Block = Labels[Label.str()];
  return Block ? Block : Block = addBlock();
}

void AsmTranslator::continueIn(BasicBlock *Next) {
  B.CreateBr(Next);
  B.SetInsertPoint(Next);
}

Error AsmTranslator::underGuard(const PTXStatement &S,
                                function_ref<Error()> Build) {
  if (S.Guard.empty())
    return Build();
  PTXValue Guard = PTXValue::read(S.Guard, Reader);
  if (Guard.Kind == PTXValue::Outer)
    Guard.Bits = 1;
  if (Guard.Bits != 1)
    return makeError("the guard '{0}' is no predicate", escape(S.Guard));
  BasicBlock *Guarded = addBlock(), *Next = addBlock();
  B.CreateCondBr(Registers.read(Guard), S.IsGuardNegated ? Next : Guarded,
                 S.IsGuardNegated ? Guarded : Next);
  B.SetInsertPoint(Guarded);
  Error E = Build();
  continueIn(Next);
  return E;
}

/// Each register that \p S names becomes an operand of a new asm. Only those in
/// its first operand can be results. Unless \p S is pure arithmetic, they may
/// be sources instead, so their old values are passed in too.
Error AsmTranslator::keepAsAsm(const PTXStatement &S) {
  struct Piece {
    StringRef Text;
    PTXValue Register;
    bool IsResult;
  };
  SmallVector<Piece> Pieces;
  SmallVector<Type *> ResultTypes;
  bool IsPure = isPureArithmetic(S), IsInFirst = true;
  int Depth = 0;
  for (StringRef Rest = S.Text, Token; !(Token = takeToken(Rest)).empty();) {
    bool IsOperand = Token.begin() >= S.OperandText.begin();
    Depth += (Token == "{") - (Token == "}");
    IsInFirst &= Token != "[" && (Token != "," || Depth > 0);
    // A selector such as .h0 may follow the name.
    PTXValue Named = PTXValue::read(Token.split('.').first, Reader);
    if (!Registers.holds(Named)) {
      // A name from outside may be anything, such as %clock.
      IsPure &= !IsOperand || Named.Kind == PTXValue::Literal ||
                (!isAlpha(Token[0]) && !StringRef("%$_").contains(Token[0]));
      IsPure &= Token != S.Guard;
      Pieces.push_back({Token, {}, false});
      continue;
    }
    // LLVM has no such register.
    if (Named.Bits == 0 || Named.Bits == 8)
      return makeError("its {0} is not understood with these operands",
                       escape(S.Opcode));
    bool IsResult = IsOperand && IsInFirst && !Registers.isInput(Named);
    Pieces.push_back({Token.drop_front(Named.Text.size()), Named, IsResult});
    if (IsResult)
      ResultTypes.push_back(B.getIntNTy(Named.Bits));
  }

  std::string Text;
  SmallVector<const PTXValue *> Results;
  SmallVector<Value *> Sources;
  SmallVector<std::string> Ties;
  for (const auto &[Rest, Register, IsResult] : Pieces) {
    if (Register.Bits != 0) {
      Text += "${" +
              utostr(IsResult ? Results.size()
                              : ResultTypes.size() + Sources.size()) +
              "}";
      if (!IsResult || !IsPure || !S.Guard.empty()) {
        Sources.push_back(Registers.read(Register));
        Ties.push_back(IsResult ? utostr(Results.size()) : "");
      }
      if (IsResult)
        Results.push_back(&Register);
    }
    Text += Rest;
    bool EndsGuardOrOpcode =
        Rest.end() == S.Guard.end() || Rest.end() == S.OperandText.begin();
    if (EndsGuardOrOpcode || Rest == ",")
      Text += ' ';
  }
  AsmCall Made = callAsm(B, IsPure ? AsmKind::Pure : AsmKind::Ordered, Text,
                         ResultTypes, Sources, Ties);
  if (!IsPure)
    Made.Call->setConvergent();
  for (auto [Register, V] : zip_equal(Results, Made.Results))
    Registers.write(*Register, V);
  return Error::success();
}

Error AsmTranslator::translateInstruction(const PTXStatement &S) {
  if (S.getStem() == "bra")
    return underGuard(S, [&] {
      StringRef Rest = S.OperandText;
      B.CreateBr(getBlock(takeToken(Rest)));
      B.SetInsertPoint(addBlock());
      return Error::success();
    });
  const Missing *Lack = Records.findMissing(S);
  if (Lack && !Lack->IsTranslated)
    return underGuard(S, [&] {
      return callEmulation(
          B,
          Records.findRewrite(S, readOperands(S, Reader)).value_or(Rewrite()),
          Support, Registers, Library);
    });
  if (!Lack && !isWorthTranslating(S, Reader))
    return keepAsAsm(S);
  auto Translate = [&] {
    return translateStatement(B, S, Reader, Registers, Opts);
  };
  return isBranchedAround(S) ? underGuard(S, Translate) : Translate();
}

Error AsmTranslator::translate(const PTXStatement &S) {
  if (S.Kind == PTXStatement::Instruction)
    return translateInstruction(S);
  if (S.Kind == PTXStatement::Label) {
    StringRef Rest = S.Text;
    BasicBlock *Block = getBlock(takeToken(Rest));
    if (!Block->empty() || Block == B.GetInsertBlock())
      return makeError("it has the label '{0}' twice", escape(S.Opcode));
    continueIn(Block);
  } else if (S.Opcode.starts_with(".reg.")) {
    if (Reader.getDepth() == 0)
      callAsm(B, AsmKind::Ordered, S.Text).Call->setCannotDuplicate();
    else if (hasAnyWord(S.Opcode, "v2|v4"))
      return makeError("it declares a vector register");
  } else if (S.Kind == PTXStatement::Directive && S.Text != ";" &&
             S.Opcode != ".pragma") {
    return makeError("its {0} is not understood", escape(S.Opcode));
  }
  return Error::success();
}

Error AsmTranslator::run(const CallInst &Call) {
  declareOperands(Call, Reader);
  if (Error E = Registers.bindInputs(Call))
    return E;
  while (const PTXStatement *S = Reader.next())
    if (Error E = translate(*S))
      return E;
  if (Error E = Reader.finish())
    return E;
  for (const auto &[Label, Block] : Labels)
    if (Block->empty() && Block != B.GetInsertBlock())
      return makeError("it branches to '{0}', which is outside of it",
                       escape(Label));
  Registers.finish();
  return Error::success();
}

Error nvptx_ext::translateAsm(Function &Body, const CallInst &Call,
                              StringRef Text, Catalogue &Records,
                              DeviceLibrary &Library,
                              const BlockSupport &Support,
                              const Options &Opts) {
  return AsmTranslator(Body, Text, Records, Library, Support, Opts).run(Call);
}
