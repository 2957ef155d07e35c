//===- MathFamily.cpp - The descriptor of math functions ------------------===//

#include "Math/MathFamily.h"
#include "Compat/LLVMVersion.h"
#include "IR/Scalarize.h"
#include "Math/Approximations.h"
#include "Math/LibDevice.h"
#include "Standard/Rounding.h"
#include "Standard/Variants.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace nvptx_ext;

static bool allowsApproximation(const Instruction &I, OperatorID Operator) {
  // Up to LLVM 21, the attribute stands for afn on each call.
  if (!CompilesApproximations &&
      I.getFunction()->getFnAttribute("unsafe-fp-math").getValueAsBool())
    return true;
  if (Operator == OpLog2) {
    const auto *Option = static_cast<const cl::opt<bool> *>(
        cl::getRegisteredOptions().lookup("nvptx-approx-log2f32"));
    if (Option && *Option)
      return true;
  }
  return isa<FPMathOperator>(I) && I.hasApproxFunc();
}

/// Whether NVPTX has a pattern for \p I, whose result is right. Its exp2 for
/// half may be 2 ulp off, and that for bfloat flushes subnormals.
static bool isCompiledByLLVM(const Instruction &I, const Operation &Op,
                             bool Approximates) {
  if (isa<ConstrainedFPIntrinsic>(I) || Op.Source == Double)
    return false;
  if (Op.Operator == OpExp2)
    return CompilesExp2 && (Op.Source == Float || Approximates);
  if (Op.Operator == OpSinCos && I.getOperand(0)->getType()->isVectorTy())
    return false;
  return CompilesApproximations && Approximates &&
         is_contained({OpSin, OpCos, OpSinCos, OpTanH}, Op.Operator);
}

/// A function with two results writes them through pointers.
static SmallVector<Value *, 2> callLibrary(IRBuilderBase &B, CallInst &Call,
                                           const LibraryFunction &Function,
                                           SmallVector<Value *, 3> Operands) {
  Type *T = Operands[0]->getType();
  std::string Name = (Function.Name + (T->isFloatTy() ? "f" : "")).str();
  StringRef Caller = Call.getCalledFunction()->getName();
  if (!Call.getType()->isStructTy())
    return {callLibDevice(B, Name, Caller, T, Operands)};

  IRBuilder<> AtEntry(&Call.getFunction()->getEntryBlock().front());
  Operands.append({AtEntry.CreateAlloca(T), AtEntry.CreateAlloca(T)});
  callLibDevice(B, Name, Caller, B.getVoidTy(), Operands);
  return {B.CreateLoad(T, Operands[1]), B.CreateLoad(T, Operands[2])};
}

namespace {

class LibraryMathFamily final : public FamilyDescriptor {
public:
  Expected<Value *> expand(Instruction &I, const Operation &Op,
                           const PTXTarget &Target) const override {
    const LibraryFunction &Function = getLibraryFunction(Op.Operator);
    bool Approximates = Op.Source != Double &&
                        hasApproximation(Function, Target) &&
                        allowsApproximation(I, Op.Operator);
    if (isCompiledByLLVM(I, Op, Approximates))
      return nullptr;
    // What LLVM would remove or fold needs no library.
    if (I.use_empty())
      return PoisonValue::get(I.getType());
    if (Value *Folded = simplifyInstruction(&I, I.getDataLayout());
        Folded && Folded != &I)
      return Folded;

    // libdevice's exp2f is nothing but the approximation.
    Approximates |= Op.Operator == OpExp2 && Op.Source != Double;
    auto Compute = [&](IRBuilderBase &B, unsigned Index) {
      SmallVector<Value *, 3> Operands = getPlainElements(B, I, Index);
      for (Value *&V : Operands)
        V = widenExactly(B, V, getWorkingFormat(Op.Source));
      SmallVector<Value *, 2> Results =
          Approximates ? buildApproximation(B, Function, Operands)
                       : callLibrary(B, cast<CallInst>(I), Function, Operands);
      for (Value *&V : Results)
        V = narrowTo(B, V, Op.Source, FPRoundingMode::ROUND_RN);
      return Results;
    };
    if (!I.getType()->isStructTy())
      return buildByElements(I, [&](IRBuilderBase &B, unsigned Index) {
        return Compute(B, Index)[0];
      });
    return buildPairByElements(I, [&](IRBuilderBase &B, unsigned Index) {
      SmallVector<Value *, 2> Both = Compute(B, Index);
      return std::array{Both[0], Both[1]};
    });
  }
};

} // namespace

const FamilyDescriptor &nvptx_ext::getLibraryMathFamily() {
  static constexpr LibraryMathFamily Descriptor{};
  return Descriptor;
}
