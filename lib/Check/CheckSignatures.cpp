//===- CheckSignatures.cpp - Parameters and launch bounds -----------------===//

#include "Check/Checks.h"
#include "Compat/LLVMVersion.h"
#include "Target/PTXTarget.h"
#include "Target/Wording.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace nvptx_ext;

bool nvptx_ext::isKernel(const Function &F) {
  if (F.getCallingConv() == CallingConv::PTX_Kernel)
    return true;
  if (UpgradesKernelAnnotations)
    return false;
  const NamedMDNode *Annotations =
      F.getParent()->getNamedMetadata("nvvm.annotations");
  return Annotations && any_of(Annotations->operands(), [&](const MDNode *Row) {
           return Row->getNumOperands() > 2 &&
                  Row->getOperand(1).equalsStr("kernel") &&
                  mdconst::dyn_extract_or_null<Function>(Row->getOperand(0)) ==
                      &F;
         });
}

namespace {
enum class Role { KernelParameter, Parameter, Result };
} // namespace

/// \p GetSubject names the value that has the type \p T.
static Error checkPassedType(Type *T, Role Use, const PTXTarget &Target,
                             function_ref<std::string()> GetSubject) {
  auto Refuse = [&](StringRef Reason) {
    return makeError("{0} has the type {1}, {2}", GetSubject(), *T, Reason);
  };
  if (T->isScalableTy() || T->isX86_FP80Ty() || T->isTargetExtTy())
    return Refuse("which GPUs lack; use integers, floats, pointers, or fixed "
                  "vectors of those");
  if (T->isEmptyTy())
    return Refuse(Use == Role::Result ? "which is empty; return void"
                                      : "which is empty; leave it out");
  unsigned Bits = T->isIntegerTy() ? T->getIntegerBitWidth() : 0;
  if (Bits == 0 || Bits >= 128 || is_contained({1U, 8U, 16U, 32U, 64U}, Bits))
    return Error::success();
  std::string Wider =
      formatv("i{0}", std::max<uint64_t>(8, PowerOf2Ceil(Bits)));
  if (Use == Role::KernelParameter)
    return Refuse("which a kernel cannot take; use " + Wider);
  // LLVM widens the others, and passes this one in a 128-bit register.
  return Bits > 64 ? Target.require(Registers128,
                                    formatv("{0} has the type {1}, which",
                                            GetSubject(), *T),
                                    Wider)
                   : Error::success();
}

static Error checkLaunchBounds(const Function &F, const PTXTarget &Target) {
  for (StringRef Name : {"nvvm.maxntid", "nvvm.reqntid", "nvvm.maxnreg"}) {
    Attribute Bound = F.getFnAttribute(Name);
    if (Bound.isValid() &&
        any_of(split(Bound.getValueAsString(), ','), [](StringRef Text) {
          unsigned Number = 0;
          return !Text.empty() &&
                 (!to_integer(Text.trim(), Number) || Number == 0);
        }))
      return makeError("\"{0}\" is '{1}'; use positive numbers", Name,
                       Bound.getValueAsString());
  }
  auto CheckExclusive = [&](StringRef One, StringRef Other) -> Error {
    if (F.hasFnAttribute(One) && F.hasFnAttribute(Other))
      return makeError(
          "a kernel cannot have both \"{0}\" and \"{1}\"; drop the second", One,
          Other);
    return Error::success();
  };
  if (Error E = CheckExclusive("nvvm.reqntid", "nvvm.maxntid"))
    return E;
  // LLVM prints these only for targets that have clusters.
  return Target.has(Clusters)
             ? CheckExclusive("nvvm.cluster_dim", "nvvm.maxclusterrank")
             : Error::success();
}

Error nvptx_ext::checkSignature(const Function &F, const PTXTarget &Target) {
  if (F.hasFnAttribute(Attribute::StackProtectReq) && !F.isDeclaration())
    return makeError("GPUs have no stack protector; drop the attribute sspreq");
  bool IsKernel = isKernel(F);
  for (const Argument &A : F.args()) {
    // An empty struct in memory is only a fault in a kernel.
    Type *T = IsKernel && A.hasByValAttr() && A.getParamByValType()->isEmptyTy()
                  ? A.getParamByValType()
                  : A.getType();
    // LLVM leaves it out of a declaration, and of the calls.
    if (T->isEmptyTy() && F.isDeclaration())
      continue;
    if (Error E = checkPassedType(
            T, IsKernel ? Role::KernelParameter : Role::Parameter, Target,
            [&]() -> std::string {
              return formatv("the parameter {0} of {1}",
                             A.hasName() ? "%" + A.getName().str()
                                         : utostr(A.getArgNo()),
                             F.getName());
            }))
      return E;
  }
  Type *Result = F.getReturnType();
  if (!IsKernel)
    return checkPassedType(Result, Role::Result, Target, [&] {
      return "the result of " + F.getName().str();
    });
  if (!Result->isVoidTy())
    return makeError(
        "a kernel cannot return a value; store it through a pointer");
  return HasLaunchAttributes ? checkLaunchBounds(F, Target) : Error::success();
}
