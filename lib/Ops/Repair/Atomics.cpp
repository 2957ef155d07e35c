//===- Atomics.cpp - Orderings and scopes of atomics ----------------------===//
//
// LLVM 22 prints each atom without its ordering and its scope. Here it becomes
// inline asm that has both, mapped as NVIDIA's ABI for atomics maps them.
//
//===----------------------------------------------------------------------===//

#include "Compat/LLVMVersion.h"
#include "IR/AddressSpaces.h"
#include "IR/Asm.h"
#include "IR/ErrorCall.h"
#include "IR/Expander.h"
#include "IR/Intrinsics.h"
#include "Ops/Repair/Addresses.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace nvptx_ext;

static unsigned getBits(const AtomicRMWInst &I) {
  return I.getDataLayout().getTypeSizeInBits(I.getType());
}

static std::string findFloatAddition(Type *T, const PTXTarget &Target) {
  bool IsPair = T->isVectorTy();
  if (IsPair && T->getPrimitiveSizeInBits() != 32)
    return "";
  T = T->getScalarType();
  std::string Suffix = IsPair ? "x2" : "";
  if (T->isHalfTy() && Target.has(IsPair ? HalfPairAtomics : HalfAtomics))
    return "add.noftz.f16" + Suffix;
  if (T->isBFloatTy() && Target.has(BFloatArithmetic))
    return "add.noftz.bf16" + Suffix;
  if (T->isFloatTy() && !IsPair)
    return "add.f32";
  return T->isDoubleTy() && Target.has(DoubleAtomics) ? "add.f64" : "";
}

/// The operation and the type of an atom for \p I. Empty if LLVM makes a loop
/// of cmpxchg.
static std::string findOperation(const AtomicRMWInst &I,
                                 const PTXTarget &Target) {
  using Op = AtomicRMWInst;
  Op::BinOp Operator = I.getOperation();
  unsigned Bits = getBits(I);
  bool IsLogic = is_contained({Op::And, Op::Or, Op::Xor}, Operator);
  if (Bits > 64 || I.getAlign() < Bits / 8)
    return "";
  if (Operator == Op::FAdd)
    return findFloatAddition(I.getType(), Target);
  if (Bits < 32 && !IsLogic)
    return "";
  std::string Width = std::to_string(std::max(Bits, 32U));
  if (Operator == Op::Xchg)
    return "exch.b" + Width;
  if (Operator == Op::Add || Operator == Op::Sub)
    return "add.u" + Width;
  if (Operator == Op::UIncWrap || Operator == Op::UDecWrap)
    return Bits != 32 ? "" : Operator == Op::UIncWrap ? "inc.u32" : "dec.u32";
  if (Bits == 64 && !Target.has(LongAtomics))
    return "";
  StringRef Name = Op::getOperationName(Operator);
  if (IsLogic)
    return Name.str() + ".b" + Width;
  if (is_contained({Op::Min, Op::Max, Op::UMin, Op::UMax}, Operator))
    return Name.take_back(3).str() + (Name[0] == 'u' ? ".u" : ".s") + Width;
  return "";
}

bool nvptx_ext::hasAtomicInstruction(const AtomicRMWInst &I,
                                     const PTXTarget &Target) {
  return !findOperation(I, Target).empty();
}

/// The narrowest scope of \p Target that includes that of \p I.
static StringRef getScope(const Instruction &I, const PTXTarget &Target) {
  SmallVector<StringRef> Names;
  I.getContext().getSyncScopeNames(Names);
  StringRef Name = Names[*getAtomicSyncScopeID(&I)];
  if (Name == "singlethread" || Name == "block")
    return ".cta";
  if (Name == "cluster" && Target.has(Clusters))
    return ".cluster";
  return Name == "cluster" || Name == "device" ? ".gpu" : ".sys";
}

/// A sequentially consistent fence in the scope of \p I.
static void addFence(IRBuilderBase &B, const Instruction &I,
                     const PTXTarget &Target) {
  StringRef Scope = getScope(I, Target);
  if (Target.has(OrderedAccesses))
    callAsm(B, AsmKind::Ordered, "fence.sc" + Scope + ";");
  else
    callAsm(B, AsmKind::Ordered,
            "membar" + (Scope == ".gpu" ? ".gl" : Scope) + ";");
}

/// \p Bits as a literal of the type \p T. Empty if they need a register.
static std::string findLiteral(const Value *Bits, const Type *T) {
  const auto *Number = dyn_cast<ConstantInt>(Bits);
  if (!Number || T->getScalarType()->is16bitFPTy())
    return "";
  return T->isFloatingPointTy() ? formatFloatLiteral(Number->getValue())
                                : itostr(Number->getSExtValue());
}

/// The atom \p Mnemonic on the bits \p Operand of a \p T. As in LLVM's own, an
/// offset and a constant need no instruction of their own.
static Value *callAtom(IRBuilderBase &B, const std::string &Mnemonic,
                       Value *Address, Value *Operand, const Type *T) {
  Type *Bits = Operand->getType();
  SmallVector<Value *, 2> Operands = {Address};
  std::string Source = findLiteral(Operand, T);
  if (Source.empty()) {
    Source = "$2";
    Operands.push_back(Operand);
  }
  CallInst *Old =
      callAsm(B, AsmKind::Ordered,
              Mnemonic + " $0, " + (TakesMemoryOperands ? "$1" : "[$1]") +
                  ", " + Source + ";",
              Bits, Operands, std::string(TakesMemoryOperands ? "*m" : ""))
          .Call;
  if (TakesMemoryOperands)
    Old->addParamAttr(
        0, Attribute::get(B.getContext(), Attribute::ElementType, Bits));
  return Old;
}

/// As findSpace, for an atom. The pointers that a kernel takes are global.
static unsigned findAtomicSpace(const Value *Address) {
  const auto *Given = dyn_cast<Argument>(getUnderlyingObject(Address));
  unsigned Space = findSpace(Address);
  return Space == GenericSpace && Given && !Given->hasByValAttr() &&
                 isKernel(*Given->getParent())
             ? GlobalSpace
             : Space;
}

/// One atom on \p Address, between the fences that the ordering of \p I needs.
static Value *buildAtom(IRBuilderBase &B, const AtomicRMWInst &I,
                        Value *Address, Value *Operand,
                        const PTXTarget &Target) {
  AtomicOrdering Ordering = I.getOrdering();
  bool HasOrderings = Target.has(OrderedAccesses);
  bool IsSequential = Ordering == AtomicOrdering::SequentiallyConsistent;
  if (HasOrderings ? IsSequential : isReleaseOrStronger(Ordering))
    addFence(B, I, Target);

  std::string Text = "atom";
  if (HasOrderings)
    Text +=
        Twine(".")
            .concat(IsSequential                        ? "acquire"
                    : isStrongerThanMonotonic(Ordering) ? toIRString(Ordering)
                                                        : "relaxed")
            .str();
  if (Target.has(ScopedAtomics))
    Text += getScope(I, Target);
  unsigned Space = findAtomicSpace(Address);
  if (is_contained({GlobalSpace, SharedSpace, ClusterSpace}, Space)) {
    Address = B.CreateAddrSpaceCast(Address, B.getPtrTy(Space));
    Text += Space == GlobalSpace   ? ".global"
            : Space == SharedSpace ? ".shared"
                                   : ".shared::cluster";
  }
  Value *Old = callAtom(B, Text + "." + findOperation(I, Target), Address,
                        Operand, I.getType());
  if (!HasOrderings && isAcquireOrStronger(Ordering))
    addFence(B, I, Target);
  return Old;
}

static Value *buildUpdate(AtomicRMWInst &I, const PTXTarget &Target) {
  IRBuilder<> B(&I);
  Type *Bits = B.getIntNTy(getBits(I));
  Value *Address = I.getPointerOperand(), *Operand = I.getValOperand();
  // A poison element would make its whole register poison.
  if (I.getType()->isVectorTy())
    Operand = B.CreateFreeze(Operand);
  Operand = B.CreateBitOrPointerCast(Operand, Bits);
  if (I.getOperation() == AtomicRMWInst::Sub)
    Operand = B.CreateNeg(Operand);
  if (getBits(I) >= 32 || I.isFloatingPointOperation())
    return B.CreateBitOrPointerCast(buildAtom(B, I, Address, Operand, Target),
                                    I.getType());

  // The rest of the word is combined with bits that leave it as it is.
  Value *Shift = B.getInt32(0);
  if (I.getAlign() < 4) {
    Shift = B.CreateShl(
        B.CreateAnd(B.CreatePtrToInt(Address, B.getInt32Ty()), 3), 3);
    Address = alignAddressDown(B, Address, Align(4));
  }
  auto Invert = [&](Value *V) {
    return I.getOperation() == AtomicRMWInst::And ? B.CreateNot(V) : V;
  };
  Value *Word =
      Invert(B.CreateShl(B.CreateZExt(Invert(Operand), B.getInt32Ty()), Shift));
  Value *Old = buildAtom(B, I, Address, Word, Target);
  return B.CreateTrunc(B.CreateLShr(Old, Shift), Bits);
}

/// LLVM prints a plain atom, which is relaxed within the device.
static bool isPlainAtomRight(const AtomicRMWInst &I, const PTXTarget &Target) {
  return !isStrongerThanMonotonic(I.getOrdering()) &&
         (!Target.has(ScopedAtomics) || getScope(I, Target) == ".gpu" ||
          findSpace(I.getPointerOperand()) == SharedSpace);
}

static bool repairUpdate(AtomicRMWInst &I, const PTXTarget &Target) {
  // LLVM keeps the ordering of this one, but aborts on seq_cst.
  if (getBits(I) == 128 && I.getOperation() == AtomicRMWInst::Xchg &&
      I.getOrdering() == AtomicOrdering::SequentiallyConsistent &&
      HasAtomics128) {
    IRBuilder<>(&I).CreateFence(I.getOrdering(), I.getSyncScopeID());
    I.setOrdering(AtomicOrdering::Acquire);
    return true;
  }
  // A write to constant memory stays, for verifyTarget to report.
  return findSpace(I.getPointerOperand()) != ConstantSpace &&
         hasAtomicInstruction(I, Target) && !isPlainAtomRight(I, Target) &&
         replaceWithResult(I, buildUpdate(I, Target));
}

bool nvptx_ext::repairAtomics(Function &F, const PTXTarget &Target) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    // LLVM's passes may have found a stack slot behind an address.
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I) &&
        findSpace(I.getOperand(0)) == LocalSpace) {
      replaceByPlainAccesses(I);
      Changed = true;
    } else if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
      Changed |= repairUpdate(*Update, Target);
    }
  }
  return Changed;
}

/// Makes \p I monotonic if it becomes an atom.cas that LLVM would not order.
/// Returns the ordering that it had.
static AtomicOrdering takeLostOrdering(Instruction &I,
                                       const PTXTarget &Target) {
  constexpr AtomicOrdering Relaxed = AtomicOrdering::Monotonic;
  AtomicOrdering Lost = Relaxed;
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I);
      Update && !hasAtomicInstruction(*Update, Target)) {
    Lost = Update->getOrdering();
    Update->setOrdering(Relaxed);
  } else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I)) {
    // LLVM puts fences around the loop that it makes for a part of a word.
    if (PrintsExchangeOrderings &&
        I.getDataLayout().getTypeStoreSize(I.getOperand(1)->getType()) < 4)
      return Relaxed;
    Lost = Exchange->getMergedOrdering();
    Exchange->setSuccessOrdering(Relaxed);
    Exchange->setFailureOrdering(Relaxed);
  }
  return Lost;
}

bool nvptx_ext::fenceExchanges(Function &F, const PTXTarget &Target) {
  if (PrintsExchangeOrderings && Target.has(OrderedAccesses))
    return false;
  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    AtomicOrdering Lost = takeLostOrdering(I, Target);
    if (!isStrongerThanMonotonic(Lost))
      continue;
    IRBuilder<> B(&I);
    if (isReleaseOrStronger(Lost))
      addFence(B, I, Target);
    B.SetInsertPoint(I.getNextNode());
    if (isAcquireOrStronger(Lost))
      addFence(B, I, Target);
    Changed = true;
  }
  return Changed;
}

namespace nvptx_ext {

/// LLVM makes a loop of an fadd on a pair before repairAtomics can see it.
Expected<Value *> expandAtomicPair(const Match &M) {
  auto &I = cast<AtomicRMWInst>(M.I);
  if (!I.getType()->isVectorTy() || !hasAtomicInstruction(I, M.Opts.Target))
    return nullptr;
  return buildUpdate(I, M.Opts.Target);
}

} // namespace nvptx_ext
