//===- LowerConversion.cpp - Building conversions, alone or in pairs ------===//

#include "Convert/Converter.h"
#include "IR/ConstantFold.h"
#include "Target/Legality.h"
#include "Transforms/Lower.h"
#include "Transforms/Transforms.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace nvptx_ext;

static cl::opt<bool>
    Emulate(StringRef(EmulateOption),
            cl::desc("Compute a conversion that the target lacks in software"));

bool nvptx_ext::mayEmulate(const Instruction &Call) {
  Attribute Choice = cast<CallBase>(Call).getFnAttr(EmulateOption);
  if (!Choice.isValid())
    Choice = Call.getFunction()->getFnAttribute(EmulateOption);
  return Choice.isValid() ? Choice.getValueAsString() != "false" : Emulate;
}

void nvptx_ext::allowEmulation(Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration() && !F.hasFnAttribute(EmulateOption))
      F.addFnAttr(EmulateOption);
}

static void remarkIfEmulated(const Site &S, const PTXTarget &Target) {
  if (!isNative(S.Op, Target))
    remark(*S.I, "Emulated", [&] {
      const Form *Missing = findMissingForm(S.Op, Target);
      return "emulated " + describeConversion(S.Op) + " on " +
             Target.Arch->getName() +
             (Missing ? "; it is native with " + Missing->Needs.describe()
                      : "; it is native on no target");
    });
}

static bool foldConstant(const Site &S) {
  Constant *Result = foldOperation(S.Op, *S.I);
  if (!Result)
    return false;
  remark(*S.I, "Folded", [&] {
    return "folded " + describeConversion(S.Op) + " of a constant";
  });
  S.I->replaceAllUsesWith(Result);
  S.I->eraseFromParent();
  return true;
}

static void lowerAlone(const Site &S, const PTXTarget &Target) {
  IRBuilder<> B(S.I);
  Elements In = Elements::fromValue(B, S.Op.Source, S.I->getOperand(0));
  Value *Second = S.Op.Family == Conversion ? nullptr : S.I->getOperand(1);
  S.I->replaceAllUsesWith(Converter(B, Target)
                              .convert(S.Op, In, Second)
                              .toValue(B, S.I->getType()));
  S.I->eraseFromParent();
}

/// Whether two elements cost less together than apart.
static bool gainsFromPairing(const Operation &Op, const PTXTarget &Target) {
  if (Op.Family != Conversion)
    return false;
  std::optional<ConversionPlan> Plan = findNativePlan(Op, Target);
  if (!Plan)
    return WordMath::hasModernMinMax(Target) &&
           (isMiniFloat(Op.Source) || isMiniFloat(Op.Result));
  return any_of(*Plan, [&](const ConversionStep &Step) {
    return Step.canPackOn(Target);
  });
}

/// Where both operands are known and neither result is needed yet, if anywhere.
/// \p Moved has the places of the calls that are paired already.
static Instruction *
findPlaceForPair(Instruction &First, Instruction &Second,
                 const DenseMap<Instruction *, Instruction *> &Moved) {
  auto *Operand = dyn_cast<Instruction>(Second.getOperand(0));
  if (Instruction *Place = Moved.lookup(Operand))
    Operand = Place;
  if (!Operand || Operand->getParent() != First.getParent() ||
      Operand->comesBefore(&First))
    return &First;
  bool IsNeededEarlier = any_of(First.users(), [&](const User *U) {
    const auto *I = cast<Instruction>(U);
    return I->getParent() == First.getParent() && !isa<PHINode>(I) &&
           !Second.comesBefore(I);
  });
  return IsNeededEarlier ? nullptr : &Second;
}

static void lowerPair(ArrayRef<Instruction *> Pair, Instruction &Place,
                      const Operation &Op, const PTXTarget &Target) {
  remark(*Pair[0], "Paired", [&] {
    return "paired two scalar conversions " + describeConversion(Op);
  });
  IRBuilder<> B(&Place);
  Elements In{Op.Source};
  for (Instruction *I : Pair)
    In.append(B, Elements::fromValue(B, Op.Source, I->getOperand(0)).Words[0]);
  Elements Out = Converter(B, Target).convert(Op, In);
  for (auto [Index, I] : enumerate(Pair))
    I->replaceAllUsesWith(B.CreateBitCast(Out.extract(B, Index), I->getType()));
  for (Instruction *I : Pair)
    I->eraseFromParent();
}

/// The sites of one block. Instructions are only inserted once all pairs are
/// found, because each insertion makes LLVM number the block again.
static void lowerBlock(MutableArrayRef<Site> Sites, const PTXTarget &Target) {
  struct Job {
    Site First;
    Instruction *Second = nullptr, *Place = nullptr;
  };
  SmallVector<Job> Jobs;
  DenseMap<Instruction *, Instruction *> Moved;
  SmallDenseMap<uint32_t, size_t> Unpaired;
  SmallDenseMap<std::tuple<uint32_t, Value *, Value *>, Instruction *> Seen;
  for (Site &S : Sites) {
    foldRelu(S, Target);
    if (foldConstant(S))
      continue;
    uint32_t Key = S.Op.encode();
    std::tuple Inputs(Key, S.I->getOperand(0), S.I->getOperand(1));
    Instruction *Equal = Seen.lookup(Inputs);
    if (Equal || S.I->use_empty()) {
      if (Equal)
        S.I->replaceAllUsesWith(Equal);
      S.I->eraseFromParent();
      continue;
    }
    Seen[Inputs] = S.I;
    remarkIfEmulated(S, Target);

    if (!S.I->getType()->isVectorTy() && gainsFromPairing(S.Op, Target)) {
      auto [Entry, IsFirst] = Unpaired.try_emplace(Key);
      Instruction *Place =
          IsFirst ? nullptr
                  : findPlaceForPair(*Jobs[Entry->second].First.I, *S.I, Moved);
      if (Place) {
        Job &J = Jobs[Entry->second];
        J.Second = S.I;
        J.Place = Moved[J.First.I] = Place;
        Unpaired.erase(Entry);
        continue;
      }
      Entry->second = Jobs.size();
    }
    Jobs.push_back({S});
  }
  for (const Job &J : Jobs) {
    if (J.Second)
      lowerPair({J.First.I, J.Second}, *J.Place, J.First.Op, Target);
    else
      lowerAlone(J.First, Target);
  }
}

void nvptx_ext::lowerConversions(MutableArrayRef<Site> Sites,
                                 const PTXTarget &Target) {
  while (!Sites.empty()) {
    MutableArrayRef<Site> Block = Sites.take_while([&](const Site &S) {
      return S.I->getParent() == Sites.front().I->getParent();
    });
    Sites = Sites.drop_front(Block.size());
    lowerBlock(Block, Target);
  }
}
