//===- CheckGlobals.cpp - Names, variables and aliases --------------------===//

#include "IR/ConstantAddress.h"
#include "Target/PTXTarget.h"
#include "Target/Wording.h"
#include "Verify/Checks.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;
using namespace nvptx_ext;

Error nvptx_ext::checkSymbolName(const GlobalValue &G) {
  StringRef Name = GlobalValue::dropLLVMManglingEscape(G.getName());
  // LLVM invents a name for an unnamed global.
  if (Name.empty())
    return Error::success();
  StringRef Rest = Name.drop_while(
      [](char C) { return isAlnum(C) || C == '_' || C == '$'; });
  // LLVM also replaces such characters where no other module sees the name.
  if (!Rest.empty() && !G.hasLocalLinkage())
    return makeError(
        "the name '{0}' has the character '{1}', which PTX forbids; use ASCII "
        "letters, digits, _ and $, or internal linkage",
        Name, Rest.take_front(getNumBytesForUTF8(Rest[0])));
  if (isDigit(Name[0]))
    return makeError("the name '{0}' starts with a digit, which PTX forbids; "
                     "put a letter in front",
                     Name);
  if (is_contained({"_", "$", "A7", "WARP_SZ", "__cuda_dummy_entry__",
                    "function_name", "inlined_at"},
                   Name))
    return makeError("PTX reserves the name '{0}'; use another", Name);
  return Error::success();
}

/// \p C lies \p Offset bytes into a variable.
static Error checkInitializer(Constant *C, uint64_t Offset,
                              const GlobalVariable &G,
                              const PTXTarget &Target) {
  if (isa<ConstantData>(C))
    return Error::success();
  const DataLayout &DL = G.getDataLayout();
  if (isa<ConstantAggregate>(C)) {
    auto *Struct = dyn_cast<StructType>(C->getType());
    for (auto [I, Part] : enumerate(C->operands())) {
      uint64_t Start = Struct ? DL.getStructLayout(Struct)->getElementOffset(I)
                              : DL.getTypeAllocSize(Part->getType()) * I;
      if (Error E =
              checkInitializer(cast<Constant>(Part), Offset + Start, G, Target))
        return E;
    }
    return Error::success();
  }
  std::optional<ConstantAddress> Address = splitAddress(C, DL);
  if (!Address)
    return makeError("its initial value holds '{0}', but PTX has only whole "
                     "addresses plus a number; compute it in a kernel",
                     *C);
  const auto *Symbol = dyn_cast<GlobalValue>(Address->Symbol);
  if (!Symbol)
    return Error::success();
  if (is_contained({SharedSpace, LocalSpace}, Symbol->getAddressSpace()))
    return makeError("its initial value holds the address of {0}, which is not "
                     "in global or constant memory; store it in a kernel",
                     Symbol->getName());
  // LLVM prints "name-4", which ptxas cannot read.
  if (Address->Offset < 0)
    return makeError("its initial value holds an address in front of {0}, "
                     "which LLVM cannot print; compute it in a kernel",
                     Symbol->getName());
  uint64_t Size = DL.getPointerSize();
  if (Offset % Size != 0 || DL.getTypeStoreSize(G.getValueType()) % Size != 0)
    return Target.require(MaskedAddresses,
                          "an address in a packed initial value");
  return Error::success();
}

Error nvptx_ext::checkVariable(const GlobalVariable &G,
                               const PTXTarget &Target) {
  unsigned Space = G.getAddressSpace();
  if (!is_contained({GenericSpace, GlobalSpace, SharedSpace, ConstantSpace},
                    Space))
    return makeError("a variable cannot be in address space {0}; {1}", Space,
                     AddressSpaceAdvice);
  if (G.isThreadLocal() && !G.use_empty())
    return makeError("PTX has no thread_local variables; use an alloca, or an "
                     "array with an element for each thread");
  if (!G.hasInitializer())
    return Error::success();
  auto *Initial = cast<Constant>(G.getOperand(0));
  // LLVM ignores a zero, which frontends write where the source has no value.
  if (Space == SharedSpace && !isa<UndefValue>(Initial) &&
      !Initial->isNullValue())
    return makeError("shared memory has no initial value; use undef, and store "
                     "the value in the kernel");
  return checkInitializer(Initial, 0, G, Target);
}

SmallVector<GlobalVariable *> nvptx_ext::findCyclicVariables(Module &M) {
  // A depth-first search with its own stack, since a linked list may be long.
  SmallVector<GlobalVariable *> Cyclic;
  DenseMap<Constant *, bool> IsOnStack;
  SmallVector<std::pair<Constant *, unsigned>> Stack;
  auto Visit = [&](Constant *C) {
    if (C->getNumOperands() == 0 || isa<Function, GlobalAlias, BlockAddress>(C))
      return;
    if (auto [Entry, IsNew] = IsOnStack.try_emplace(C, true); IsNew)
      Stack.emplace_back(C, 0);
    else if (Entry->second)
      Cyclic.push_back(
          cast<GlobalVariable>(find_if(reverse(Stack), [](auto &Step) {
                                 return isa<GlobalVariable>(Step.first);
                               })->first));
  };
  for (GlobalVariable &G : M.globals()) {
    for (Visit(&G); !Stack.empty();) {
      auto &[C, Next] = Stack.back();
      if (Next < C->getNumOperands())
        Visit(cast<Constant>(C->getOperand(Next++)));
      else
        IsOnStack[Stack.pop_back_val().first] = false;
    }
  }
  return Cyclic;
}

Error nvptx_ext::checkAlias(const GlobalAlias &A, const PTXTarget &Target) {
  const auto *F = dyn_cast_or_null<Function>(A.getAliaseeObject());
  if (!F || F->isDeclaration() || isKernel(*F))
    return makeError("PTX has aliases only of device functions that the module "
                     "defines; use the original name");
  if (A.isWeakForLinker() || A.hasAvailableExternallyLinkage() ||
      F->isWeakForLinker())
    return makeError("in PTX neither an alias nor its function can be weak; "
                     "use external or internal linkage");
  return Target.require(Aliases, "an alias");
}
