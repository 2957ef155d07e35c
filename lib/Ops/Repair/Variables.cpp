//===- Variables.cpp - Initial values and aliases -------------------------===//

#include "IR/AddressSpaces.h"
#include "IR/ConstantAddress.h"
#include "Ops/Repair/Repairs.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace nvptx_ext;

/// Whether LLVM prints the right bytes for each constant of the type \p T.
static bool isPrintedRight(Type *T, bool IsPart, const DataLayout &DL) {
  if (T->isAggregateType())
    return all_of(T->subtypes(), [&](Type *Part) {
      return isPrintedRight(Part, /*IsPart=*/true, DL);
    });
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return isPrintedRight(Vector->getElementType(), /*IsPart=*/true, DL) &&
           !T->isIntOrIntVectorTy(1) &&
           (!IsPart || DL.getTypeStoreSize(T) == DL.getTypeAllocSize(T));
  if (T->isIntegerTy())
    return is_contained({8U, 16U, 32U, 64U}, T->getIntegerBitWidth()) ||
           T->isIntegerTy(IsPart ? 1 : 128);
  return T->isPointerTy() || T->isFloatTy() || T->isDoubleTy() ||
         (IsPart && T->is16bitFPTy());
}

/// Whether LLVM can declare a variable of the type \p T.
static bool isDeclaredRight(Type *T, const DataLayout &DL) {
  // It gives an external one the size of a single element.
  if (T->isVectorTy() && T->getScalarSizeInBits() == 128)
    return false;
  return T->isAggregateType() || T->is16bitFPTy() || T->isFP128Ty() ||
         T->isIntegerTy(1) ||
         (T->isVectorTy() || T->isIntegerTy(128)
              ? DL.getTypeStoreSize(T) == DL.getTypeAllocSize(T)
              : isPrintedRight(T, /*IsPart=*/false, DL));
}

static bool hasOnlyZerosAndUndefs(const Constant *C) {
  return C->isNullValue() || isa<UndefValue>(C) ||
         (isa<ConstantAggregate>(C) && all_of(C->operands(), [](const Use &U) {
            return hasOnlyZerosAndUndefs(cast<Constant>(U));
          }));
}

/// If \p C is an address plus numbers, spells it with one offset. LLVM prints
/// a sum of integers in an aggregate as 0, and ptxas takes no nested sums.
static Constant *mergeOffsets(Constant *C, const DataLayout &DL) {
  std::optional<ConstantAddress> Address = splitAddress(C, DL);
  if (!Address || !isa<GlobalValue>(Address->Symbol) ||
      !C->getType()->isIntOrPtrTy())
    return C;
  LLVMContext &Ctx = C->getContext();
  Constant *Merged = ConstantExpr::getGetElementPtr(
      Type::getInt8Ty(Ctx),
      ConstantExpr::getPointerCast(Address->Symbol, Address->PointerType),
      ConstantInt::getSigned(Type::getInt64Ty(Ctx), Address->Offset));
  if (C->getType()->isIntegerTy())
    return ConstantExpr::getPtrToInt(Merged, C->getType());
  if (C->getType() == Merged->getType())
    return Merged;
  return ConstantExpr::getIntToPtr(
      ConstantExpr::getPtrToInt(Merged, DL.getIntPtrType(Ctx)), C->getType());
}

/// Replaces each expression in \p C that is a number by it, as that for a size,
/// and gives each address the form that LLVM can print.
static Constant *simplifyValue(Constant *C, const DataLayout &DL) {
  if (isa<ConstantExpr>(C)) {
    Constant *Folded = ConstantFoldConstant(C, DL);
    return isa<ConstantData, ConstantVector>(Folded) ? Folded
                                                     : mergeOffsets(C, DL);
  }
  if (!isa<ConstantAggregate>(C))
    return C;
  SmallVector<Constant *> Parts;
  for (Value *Part : C->operand_values())
    Parts.push_back(simplifyValue(cast<Constant>(Part), DL));
  if (auto *Struct = dyn_cast<StructType>(C->getType()))
    return ConstantStruct::get(Struct, Parts);
  if (auto *Array = dyn_cast<ArrayType>(C->getType()))
    return ConstantArray::get(Array, Parts);
  return ConstantVector::get(Parts);
}

namespace {

/// The bytes of a constant, as the data layout gives them.
class Image {
public:
  Image(Constant &C, const DataLayout &DL)
      : DL(DL), Ctx(C.getContext()), Bytes(DL.getTypeAllocSize(C.getType())) {
    write(C, 0);
  }
  /// An array of bytes, or a packed struct of such arrays and addresses.
  Constant *toConstant() const;

private:
  void write(Constant &C, uint64_t Bit);

  const DataLayout &DL;
  LLVMContext &Ctx;
  std::vector<uint8_t> Bytes;
  /// What only the linker can turn into bytes, by its offset.
  SmallVector<std::pair<uint64_t, Constant *>> Addresses;
};

} // namespace

void Image::write(Constant &C, uint64_t Bit) {
  Type *T = C.getType();
  if (C.isNullValue() || isa<UndefValue>(C))
    return;
  if (!isa<ConstantExpr>(C) && (T->isAggregateType() || T->isVectorTy())) {
    auto *Struct = dyn_cast<StructType>(T);
    for (unsigned I = 0; Constant *Part = C.getAggregateElement(I); ++I)
      write(*Part,
            Bit + (Struct
                       ? DL.getStructLayout(Struct)->getElementOffsetInBits(I)
                   : T->isArrayTy()
                       ? DL.getTypeAllocSizeInBits(Part->getType()) * I
                       : DL.getTypeSizeInBits(Part->getType()) * I));
    return;
  }
  if (!isa<ConstantInt, ConstantFP>(C)) {
    Addresses.emplace_back(Bit / 8, &C);
    return;
  }
  APInt Number = isa<ConstantFP>(C)
                     ? cast<ConstantFP>(C).getValue().bitcastToAPInt()
                     : C.getUniqueInteger();
  for (unsigned I : seq(Number.getBitWidth()))
    Bytes[(Bit + I) / 8] |= Number[I] << (Bit + I) % 8;
}

Constant *Image::toConstant() const {
  SmallVector<Constant *> Fields;
  uint64_t Done = 0;
  auto AddBytesUpTo = [&](uint64_t End) {
    if (Done < End)
      Fields.push_back(
          ConstantDataArray::get(Ctx, ArrayRef(Bytes).slice(Done, End - Done)));
  };
  for (auto [Offset, Address] : Addresses) {
    AddBytesUpTo(Offset);
    Fields.push_back(Address);
    Done = Offset + DL.getTypeAllocSize(Address->getType());
  }
  AddBytesUpTo(Bytes.size());
  return Addresses.empty() ? Fields[0]
                           : ConstantStruct::getAnon(Fields, /*Packed=*/true);
}

/// With \p Initial null, \p G stays a declaration.
static void retype(GlobalVariable &G, Type *T, Constant *Initial) {
  auto *New = new GlobalVariable(*G.getParent(), T, G.isConstant(),
                                 G.getLinkage(), Initial, "", &G,
                                 G.getThreadLocalMode(), G.getAddressSpace());
  New->copyAttributesFrom(&G);
  New->setComdat(G.getComdat());
  New->copyMetadata(&G, 0);
  New->setAlignment(
      G.getAlign().value_or(G.getDataLayout().getPreferredAlign(&G)));
  New->takeName(&G);
  G.replaceAllUsesWith(New);
  G.eraseFromParent();
}

static bool repairVariable(GlobalVariable &G) {
  const DataLayout &DL = G.getDataLayout();
  Type *T = G.getValueType();
  Constant *Given = G.hasInitializer() ? G.getInitializer() : nullptr;
  Constant *Initial = Given ? simplifyValue(Given, DL) : nullptr;
  bool HasValue =
      Initial && !Initial->isNullValue() && !isa<UndefValue>(Initial);
  if (HasValue && G.getAddressSpace() == SharedSpace &&
      hasOnlyZerosAndUndefs(Initial)) {
    Initial = UndefValue::get(T);
    HasValue = false;
  }
  if (!isDeclaredRight(T, DL) ||
      (HasValue && !isPrintedRight(T, /*IsPart=*/false, DL))) {
    Type *Bytes =
        ArrayType::get(Type::getInt8Ty(G.getContext()), DL.getTypeAllocSize(T));
    if (Initial)
      Initial = HasValue                   ? Image(*Initial, DL).toConstant()
                : isa<UndefValue>(Initial) ? UndefValue::get(Bytes)
                                           : Constant::getNullValue(Bytes);
    retype(G, Initial ? Initial->getType() : Bytes, Initial);
    return true;
  }
  if (Initial != Given)
    G.setInitializer(Initial);
  // LLVM counts on more alignment for a large variable than it prints.
  bool IsUnderaligned =
      !G.getAlign() && DL.getPreferredAlign(&G) > DL.getPrefTypeAlign(T);
  if (IsUnderaligned)
    G.setAlignment(DL.getPreferredAlign(&G));
  return Initial != Given || IsUnderaligned;
}

bool nvptx_ext::repairVariables(Module &M) {
  bool Changed = false;
  for (GlobalVariable &G : make_early_inc_range(M.globals()))
    if (!G.getName().starts_with("llvm.") && G.getValueType()->isSized() &&
        !M.getDataLayout().getTypeAllocSize(G.getValueType()).isZero())
      Changed |= repairVariable(G);
  return Changed;
}

bool nvptx_ext::nameAliasedFunctions(Module &M) {
  bool Changed = false;
  for (GlobalAlias &Alias : M.aliases()) {
    if (GlobalObject *F = Alias.getAliaseeObject(); F && !F->hasName()) {
      F->setName(Alias.getName() + "_target");
      Changed = true;
    }
  }
  return Changed;
}
