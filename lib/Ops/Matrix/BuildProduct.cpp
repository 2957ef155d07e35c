//===- BuildProduct.cpp - An mma, native or emulated ----------------------===//

#include "Ops/Matrix/BuildProduct.h"
#include "IR/Asm.h"
#include "IR/Diagnostic.h"
#include "IR/Emulation.h"
#include "IR/Expander.h"
#include "Ops/Convert/Elements.h"
#include "Ops/Matrix/EmulateProduct.h"
#include "Ops/Matrix/SlowPath.h"
#include "Target/Wording.h"

using namespace llvm;
using namespace nvptx_ext;

/// \p Scales are the data, the byte and the thread, for A and then for B.
static Error checkSelectors(const Product &P, ArrayRef<Value *> Scales) {
  struct Selector {
    const char *Name;
    unsigned Index, End, Step;
  };
  for (const Selector &S : {Selector{"byte-id-a", 1, 4, P.NumBlocks},
                            Selector{"thread-id-a", 2, 2, 1},
                            Selector{"byte-id-b", 4, 4, P.NumBlocks},
                            Selector{"thread-id-b", 5, 4, 1}}) {
    const auto *Given = dyn_cast<ConstantInt>(Scales[S.Index]);
    if (!Given ||
        (Given->getZExtValue() < S.End && Given->getZExtValue() % S.Step == 0))
      continue;
    SmallVector<std::string> Valid;
    for (unsigned Each = 0; Each < S.End; Each += S.Step)
      Valid.push_back(utostr(Each));
    return makeError("the {0} of {1} is {2}; use {3}", S.Name, P.Mnemonic,
                     Given->getZExtValue(), listAlternatives(Valid));
  }
  return Error::success();
}

Expected<Words> nvptx_ext::buildProduct(IRBuilderBase &B, const Product &P,
                                        ArrayRef<Value *> Operands,
                                        const Options &Opts) {
  PTXTarget Target = getTargetOfProducts(Opts);
  if (P.NumBlocks != 0)
    if (Error E = checkSelectors(P, Operands.take_back(6)))
      return E;
  if (P.Needs.isMetBy(Target))
    return FragmentBuilder(B, Target).multiply(P, Operands);
  if (!Target.has(TensorCores))
    return Target.require(TensorCores, "the emulation of " + P.Mnemonic);
  if (hasFastPath(P, Target))
    return callSlowPath(B, Target, P, Operands);
  return emulateProduct(B, Target, P, Operands, Opts.SumsInPlace);
}

void nvptx_ext::remarkOnEmulation(const Instruction &Call, const Product &P) {
  remark(Call, "EmulatedProduct", [&] {
    return ("emulated " + P.Mnemonic +
            (P.ElementBits == 1 ? " without tensor cores, which is slow" : ""))
        .str();
  });
}

static Value *toWord(IRBuilderBase &B, Value *V) {
  if (V->getType()->isIntegerTy())
    return B.CreateZExt(V, B.getInt32Ty());
  return B.CreateBitCast(V->getType()->isVectorTy() ? freezeElements(B, V) : V,
                         B.getInt32Ty());
}

namespace nvptx_ext {

Expected<Value *> expandProduct(const Match &M) {
  auto &Call = cast<CallInst>(M.I);
  const Product &P = *findProduct(M.Record.Name);
  const PTXTarget &Target = M.Opts.Target;
  if (M.IsSupportedByLLVM)
    return nullptr;
  if (!P.Needs.isMetBy(Target)) {
    // The call stays, so that its error has the name that the user wrote.
    if (!canEmulateProducts(Target) || !isEmulationAllowed(Call, M.Opts))
      return nullptr;
    remarkOnEmulation(Call, P);
  }

  IRBuilder<> B(&Call);
  Words Operands;
  for (Value *V : Call.args())
    Operands.push_back(toWord(B, V));
  Expected<Words> D = buildProduct(B, P, Operands, M.Opts);
  if (!D)
    return D.takeError();
  return gatherResults(B, Call.getType(), *D);
}

} // namespace nvptx_ext
