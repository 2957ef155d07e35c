//===- SlowPath.cpp - Products that have two paths ------------------------===//

#include "Ops/Matrix/SlowPath.h"
#include "IR/Asm.h"
#include "IR/Emulation.h"
#include "Ops/Matrix/EmulateProduct.h"
#include "Ops/Matrix/FastPath.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

/// On a helper. Its value is the mnemonic of the product.
static constexpr StringLiteral ProductAttribute = "nvptx-ext-product";
static constexpr unsigned NumSums = 4;
/// Larger groups save little, and need more registers.
static constexpr unsigned MaxMembers = 16;
/// A C that is a constant takes registers only because of its group.
static constexpr unsigned MaxConstantAddends = 8;

bool nvptx_ext::hasFastPath(const Product &P, const PTXTarget &Target) {
  return P.A == BFloat || P.A == TF32 ||
         (P.NumBlocks == 1 && P.A && P.B && isFP8(*P.A) && isFP8(*P.B) &&
          Target.has(BFloatFMA));
}

static Value *joinSums(IRBuilderBase &B, const Words &Sums) {
  Value *All = PoisonValue::get(FixedVectorType::get(B.getInt32Ty(), NumSums));
  for (auto [I, Sum] : enumerate(Sums))
    All = B.CreateInsertElement(All, Sum, I);
  return All;
}

static Function *getHelper(Module &M, const PTXTarget &Target, const Product &P,
                           size_t NumOperands) {
  std::string Name = (HelperPrefix + P.Mnemonic).str();
  std::replace_if(Name.begin(), Name.end(), std::not_fn(isAlnum), '_');
  if (Function *Known = M.getFunction(Name))
    return Known;
  IRBuilder<> B(M.getContext());
  Type *Result = FixedVectorType::get(B.getInt32Ty(), NumSums);
  Function *F = Function::Create(
      FunctionType::get(Result,
                        SmallVector<Type *>(NumOperands, B.getInt32Ty()),
                        /*isVarArg=*/false),
      GlobalValue::InternalLinkage, /*AddrSpace=*/0, Name);
  // LLVM declares a function ahead only for calls that it can see.
  M.getFunctionList().push_front(F);
  F->addFnAttr(ProductAttribute, P.Mnemonic);
  F->addFnAttr(Attribute::NoInline);
  F->setConvergent();

  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "", F));
  Words Operands(make_pointer_range(F->args()));
  B.CreateRet(joinSums(
      B, emulateProduct(B, Target, P, Operands, /*SumsInPlace=*/false)));
  return F;
}

Words nvptx_ext::callSlowPath(IRBuilderBase &B, const PTXTarget &Target,
                              const Product &P, ArrayRef<Value *> Operands) {
  // One poison word would spoil the vote, and so all results of its group.
  Words Frozen(Operands);
  for (Value *&Word : Frozen)
    if (!isa<ConstantInt>(Word))
      Word = B.CreateFreeze(Word);
  Value *All = B.CreateCall(
      getHelper(*B.GetInsertBlock()->getModule(), Target, P, Operands.size()),
      Frozen);
  Words D;
  for (unsigned I : seq(NumSums))
    D.push_back(B.CreateExtractElement(All, I));
  return D;
}

namespace {

/// Calls of one helper in one block. All their operands are known at the first.
class ProductGroup {
public:
  explicit ProductGroup(CallInst &First)
      : Helper(*First.getCalledFunction()),
        P(*findProduct(
            Helper.getFnAttribute(ProductAttribute).getValueAsString())),
        Calls{&First} {
    Members.push_back(shareOperands(First));
  }

  /// Returns whether \p Call, which follows the others, has joined.
  bool admit(CallInst &Call);
  void replaceCalls(const PTXTarget &Target);

private:
  bool isFastPathShorter() const;
  /// Each word that is a copy of an earlier one is replaced by that.
  ProductOperands shareOperands(CallInst &Call);
  /// Whether \p V is known at the first call, or only renames a value that is.
  bool isKnownEarly(Value *V, unsigned Depth = 6);
  /// The C of each member, plus its product if \p IsWanted holds.
  Words callIf(IRBuilderBase &B, Value *IsWanted);

  Function &Helper;
  const Product &P;
  SmallVector<CallInst *> Calls;
  SmallVector<ProductOperands, 0> Members;
  DenseMap<Value *, Value *> FirstCopies;
  /// What must move in front of the first call, in this order.
  SetVector<Instruction *> LateRenamings;
};

} // namespace

ProductOperands ProductGroup::shareOperands(CallInst &Call) {
  for (Use &Operand : Call.args()) {
    Value *Original = Operand;
    while (isa<FreezeInst, BitCastInst>(Original))
      Original = cast<Instruction>(Original)->getOperand(0);
    Operand = FirstCopies.try_emplace(Original, Operand).first->second;
  }
  return {P, Words(Call.args())};
}

bool ProductGroup::isKnownEarly(Value *V, unsigned Depth) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || I->getParent() != Calls[0]->getParent() || I->comesBefore(Calls[0]))
    return true;
  if (Depth == 0 ||
      !isa<FreezeInst, CastInst, ExtractValueInst, ExtractElementInst>(I) ||
      !all_of(I->operands(),
              [&](Value *Operand) { return isKnownEarly(Operand, Depth - 1); }))
    return false;
  LateRenamings.insert(I);
  return true;
}

bool ProductGroup::admit(CallInst &Call) {
  auto HasConstantAddend = [](const ProductOperands &Member) {
    return isa<Constant>(Member.C[0]);
  };
  if (Call.getCalledFunction() != &Helper || Members.size() == MaxMembers)
    return false;
  ProductOperands New = shareOperands(Call);
  if ((HasConstantAddend(New) &&
       count_if(Members, HasConstantAddend) == MaxConstantAddends) ||
      !all_of(Call.args(), [&](Value *V) { return isKnownEarly(V); }))
    return false;
  Calls.push_back(&Call);
  Members.push_back(std::move(New));
  return true;
}

/// The branch is within an asm. LLVM would not merge equal shuffles and votes
/// across a branch that it can see.
Words ProductGroup::callIf(IRBuilderBase &B, Value *IsWanted) {
  // The addends come first, and are tied to the results.
  SmallVector<Value *> Operands;
  SmallVector<std::string> Constraints;
  for (const ProductOperands &Member : Members) {
    for (Value *Addend : Member.C) {
      Constraints.push_back(utostr(Operands.size()));
      Operands.push_back(Addend);
    }
  }
  size_t NumResults = Operands.size();
  DenseMap<Value *, size_t> Numbers;
  auto GetNumber = [&](Value *V) {
    auto [Entry, IsNew] = Numbers.try_emplace(V, NumResults + Operands.size());
    if (IsNew)
      Operands.push_back(V);
    return Entry->second;
  };
  size_t Callee = GetNumber(&Helper);
  Constraints.emplace_back("i");

  std::string Text;
  raw_string_ostream OS(Text);
  OS << "{\n\t@!$" << GetNumber(IsWanted) << " bra.uni %_fits;\n";
  size_t FirstAddend = 3 * P.getWordsPerRow();
  for (auto [Index, Call] : enumerate(Calls)) {
    size_t FirstSum = NumSums * Index;
    SmallVector<std::string> Names;
    OS << "\t{\n";
    for (auto [I, V] : enumerate(Call->args())) {
      bool IsAddend = I >= FirstAddend && I < FirstAddend + NumSums;
      Names.push_back("%_a" + utostr(I));
      OS << formatv("\t.param .b32 {0}; st.param.b32 [{0}], ${1};\n",
                    Names.back(),
                    IsAddend ? FirstSum + I - FirstAddend : GetNumber(V));
    }
    OS << "\t.param .align 16 .b8 %_d[16];\n"
       << formatv("\tcall.uni (%_d), ${0}, ({1});\n", Callee, join(Names, ", "))
       << formatv("\tld.param.v4.b32 {{${0}, ${1}, ${2}, ${3}}, [%_d];\n\t}\n",
                  FirstSum, FirstSum + 1, FirstSum + 2, FirstSum + 3);
  }
  OS << "\t%_fits:\n\t}";
  return Words(ArrayRef(callAsm(B, AsmKind::Convergent, Text,
                                SmallVector<Type *>(NumResults, B.getInt32Ty()),
                                Operands, Constraints)
                            .Results));
}

/// For fp8 with a scale, it saves work on each product but adds some for each
/// word. So it pays only if the products share enough words.
bool ProductGroup::isFastPathShorter() const {
  SmallPtrSet<Value *, 32> Distinct;
  for (const ProductOperands &Member : Members)
    for (const Words &Line : Member.Codes)
      Distinct.insert(Line.begin(), Line.end());
  return P.NumBlocks == 0 || 2 * Members.size() >= Distinct.size();
}

void ProductGroup::replaceCalls(const PTXTarget &Target) {
  for (Instruction *I : LateRenamings)
    I->moveBefore(*I->getParent(), Calls[0]->getIterator());
  IRBuilder<> B(Calls[0]);
  std::unique_ptr<FastPath> Fast;
  Words Addends;
  if (isFastPathShorter()) {
    Fast = (P.NumBlocks == 0 ? fitIntoHalves : fitIntoBFloats)(B, Target, P,
                                                               Members);
    Addends = callIf(B, Fast->HasFailed);
  }
  for (auto [Index, Call] : enumerate(Calls)) {
    B.SetInsertPoint(Call);
    Words D =
        Fast ? Fast->multiply(Members[Index], Words(ArrayRef(Addends).slice(
                                                  NumSums * Index, NumSums)))
             : emulateProduct(B, Target, P, Words(Call->args()),
                              /*SumsInPlace=*/false);
    Call->replaceAllUsesWith(joinSums(B, D));
    Call->eraseFromParent();
  }
}

static bool isSlowPath(const Function *F) {
  return F && F->hasFnAttribute(ProductAttribute);
}

bool nvptx_ext::addFastPaths(Module &M, const Options &Opts) {
  if (none_of(make_pointer_range(M), isSlowPath))
    return false;
  // All groups are found first, since new code would make LLVM number the
  // instructions of a block again for each question about their order.
  std::vector<ProductGroup> Groups;
  for (Function &F : M) {
    for (BasicBlock &Block : F) {
      bool IsFirst = true;
      for (Instruction &I : Block) {
        auto *Call = dyn_cast<CallInst>(&I);
        if (Call && isSlowPath(Call->getCalledFunction()) &&
            (std::exchange(IsFirst, false) || !Groups.back().admit(*Call)))
          Groups.emplace_back(*Call);
      }
    }
  }
  for (ProductGroup &Group : Groups)
    Group.replaceCalls(getTargetOfProducts(Opts));
  for (Function &F : make_early_inc_range(M))
    if (isSlowPath(&F) && F.use_empty())
      F.eraseFromParent();
  return true;
}
