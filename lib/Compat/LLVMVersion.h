//===- LLVMVersion.h - What differs between LLVM's releases -----*- C++ -*-===//
//
// The code is written for the newest release. This header, LLVMVersion.td and
// FindHostLLVM.cmake make up for what the others lack.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_COMPAT_LLVMVERSION_H
#define NVPTX_EXT_COMPAT_LLVMVERSION_H

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/TargetParser/Triple.h"

#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif
#if LLVM_VERSION_MAJOR >= 21
#include "llvm/Support/KnownFPClass.h"
#endif

namespace nvptx_ext {

inline constexpr bool IsNewestLLVM = LLVM_VERSION_MAJOR >= 22;
inline constexpr unsigned HighestLLVMPTXVersion = LLVM_VERSION_MAJOR >= 22 ? 90
                                                  : LLVM_VERSION_MAJOR == 21
                                                      ? 88
                                                      : 85;
/// LLVM's default target, for a host that has no target machine to ask.
inline constexpr const char *CPUWithoutMachine = "sm_30";
/// The .version that LLVM prints for sm_30 without a +ptxNN. For each other
/// target that is the lowest version which can name it.
inline constexpr unsigned DefaultPTXVersionOfSM30 =
    LLVM_VERSION_MAJOR >= 22 ? 32 : 60;

/// If not, a bitcast of two or three bytes goes through local memory.
inline constexpr bool CastsShortVectorsInRegisters = LLVM_VERSION_MAJOR >= 21;

/// If not, NVPTX assumes that the unused bits of an i4 parameter's byte are
/// zero, though a caller need not clear them.
inline constexpr bool MasksOddParameters = LLVM_VERSION_MAJOR >= 22;

/// Whether NVPTX takes llvm.canonicalize on any type.
inline constexpr bool CompilesCanonicalize = LLVM_VERSION_MAJOR >= 21;

/// Whether NVPTX takes llvm.frexp and llvm.canonicalize on a vector of floats.
inline constexpr bool CompilesFloatVectors = LLVM_VERSION_MAJOR >= 22;

/// Whether InstCombine turns llvm.nvvm.i2f.rz and its kin into casts, which
/// round to nearest.
inline constexpr bool DropsRoundingTowardZero = LLVM_VERSION_MAJOR < 21;

/// Whether NVPTX makes -1.0 of a signed i1.
inline constexpr bool ConvertsSignedBit = LLVM_VERSION_MAJOR >= 21;

/// Whether NVPTX compiles llvm.sin, llvm.cos and llvm.tanh if they have afn.
inline constexpr bool CompilesApproximations = LLVM_VERSION_MAJOR >= 22;

/// Whether NVPTX compiles llvm.exp2 on floats.
inline constexpr bool CompilesExp2 = LLVM_VERSION_MAJOR >= 21;

/// Whether llvm.nvvm.ex2.approx ends in the suffix of its type.
inline constexpr bool OverloadsEx2 = LLVM_VERSION_MAJOR >= 22;

/// Whether the constraint m of inline asm takes any address.
inline constexpr bool TakesMemoryOperands = LLVM_VERSION_MAJOR >= 21;

/// Whether NVPTX compiles `n < 64 ? x << n : 0` to one shift.
inline constexpr bool DropsGuardsOfShifts = LLVM_VERSION_MAJOR >= 22;

/// Which atomics NVPTX supports: fences; loads and stores stronger than
/// monotonic; scopes on those; orderings and scopes on cmpxchg; and 16-byte
/// accesses.
inline constexpr bool CompilesFences = LLVM_VERSION_MAJOR >= 21;
inline constexpr bool CompilesOrderedAccesses = LLVM_VERSION_MAJOR >= 21;
inline constexpr bool PrintsScopes = LLVM_VERSION_MAJOR >= 21;
inline constexpr bool PrintsExchangeOrderings = LLVM_VERSION_MAJOR >= 21;
inline constexpr bool PrintsExchangeScopes = LLVM_VERSION_MAJOR >= 22;
inline constexpr bool HasAtomics128 = LLVM_VERSION_MAJOR >= 22;

/// Whether a wide or misaligned atomic becomes a call of an __atomic function,
/// which the user may link.
inline constexpr bool CallsAtomicLibrary = LLVM_VERSION_MAJOR < 21;

/// Whether NVPTX knows the address spaces of tensor memory and of clusters.
inline constexpr bool HasClusterSpace = LLVM_VERSION_MAJOR >= 21;

/// Whether the IR readers turn the annotation "kernel" into ptx_kernel.
inline constexpr bool UpgradesKernelAnnotations = LLVM_VERSION_MAJOR >= 21;

/// Whether NVPTX reads launch bounds from attributes such as "nvvm.maxntid".
inline constexpr bool HasLaunchAttributes = LLVM_VERSION_MAJOR >= 21;

/// Whether llc calls the BeforeCodeGen of a plugin's info.
inline constexpr bool HasPreCodeGenHook = LLVM_VERSION_MAJOR >= 22;
template <typename Hook>
llvm::PassPluginLibraryInfo
makePluginInfo(const char *Name, const char *Version,
               void (*Extend)(llvm::PassBuilder &), Hook BeforeCodeGen) {
#if LLVM_VERSION_MAJOR >= 22
  return {LLVM_PLUGIN_API_VERSION, Name, Version, Extend, BeforeCodeGen};
#else
  return {LLVM_PLUGIN_API_VERSION, Name, Version, Extend};
#endif
}

/// The alignment of a masked load or store, whose address is operand \p
/// Address.
inline llvm::Align getMaskedAlignment(const llvm::CallBase &Access,
                                      unsigned Address) {
#if LLVM_VERSION_MAJOR >= 22
  return Access.getParamAlign(Address).valueOrOne();
#else
  return llvm::cast<llvm::ConstantInt>(Access.getArgOperand(Address + 1))
      ->getAlignValue();
#endif
}

/// A triple as the MC layer takes it.
#if LLVM_VERSION_MAJOR >= 22
inline llvm::Triple toMCTriple(const llvm::Triple &TT) { return TT; }
#else
inline std::string toMCTriple(const llvm::Triple &TT) { return TT.str(); }
#endif

#if LLVM_VERSION_MAJOR >= 21
/// Replaces the descriptors and the names of \p Info, and keeps its other
/// tables.
inline void setDescriptors(llvm::MCInstrInfo &Info,
                           const llvm::MCInstrDesc *Descriptors,
                           const unsigned *NameOffsets, const char *Names,
                           unsigned NumOpcodes) {
#if LLVM_VERSION_MAJOR >= 22
  struct Protected : llvm::MCInstrInfo {
    using MCInstrInfo::NumRegClassByHwModes;
    using MCInstrInfo::RegClassByHwModeTables;
  };
  Info.InitMCInstrInfo(Descriptors, NameOffsets, Names, /*DF=*/nullptr,
                       /*CDI=*/nullptr, NumOpcodes,
                       Info.*&Protected::RegClassByHwModeTables,
                       Info.*&Protected::NumRegClassByHwModes);
#else
  Info.InitMCInstrInfo(Descriptors, NameOffsets, Names, /*DF=*/nullptr,
                       /*CDI=*/nullptr, NumOpcodes);
#endif
}

/// A triple as modules and the target registry take it.
inline llvm::Triple toModuleTriple(const llvm::Triple &TT) { return TT; }

using llvm::Intrinsic::getOrInsertDeclaration;
using llvm::Intrinsic::lookupIntrinsicID;
using ComparePredicate = llvm::CmpPredicate;
using PlainDiagnostic = llvm::DiagnosticInfoGeneric;
/// What GEPOperator::collectOffset fills.
using IndexScales = llvm::SmallMapVector<llvm::Value *, llvm::APInt, 4>;
/// How the generated printer takes an instruction.
#define NVPTX_EXT_DECLARE_GET_MNEMONIC getMnemonic(const llvm::MCInst &MI) const
#define NVPTX_EXT_CALL_GET_MNEMONIC(MI) getMnemonic(MI)

inline constexpr llvm::Intrinsic::ID MaximumNum = llvm::Intrinsic::maximumnum;
using llvm::computeKnownFPClass;
using llvm::isKnownNeverNaN;
#else
inline std::string toModuleTriple(const llvm::Triple &TT) { return TT.str(); }

inline llvm::Function *
getOrInsertDeclaration(llvm::Module *M, llvm::Intrinsic::ID ID,
                       llvm::ArrayRef<llvm::Type *> Types) {
  return llvm::Intrinsic::getDeclaration(M, ID, Types);
}
inline llvm::Intrinsic::ID lookupIntrinsicID(llvm::StringRef Name) {
  return llvm::Function::lookupIntrinsicID(Name);
}
using ComparePredicate = llvm::CmpInst::Predicate;
using PlainDiagnostic = llvm::DiagnosticInfoInlineAsm;
using IndexScales = llvm::MapVector<llvm::Value *, llvm::APInt>;
#define NVPTX_EXT_DECLARE_GET_MNEMONIC getMnemonic(const llvm::MCInst *MI)
#define NVPTX_EXT_CALL_GET_MNEMONIC(MI) getMnemonic(&(MI))

inline constexpr llvm::Intrinsic::ID MaximumNum = llvm::Intrinsic::maxnum;
inline llvm::KnownFPClass
computeKnownFPClass(const llvm::Value *V, llvm::FastMathFlags Flags,
                    llvm::FPClassTest Classes,
                    const llvm::SimplifyQuery &Query) {
  return llvm::computeKnownFPClass(V, Flags, Classes, /*Depth=*/0, Query);
}
inline bool isKnownNeverNaN(const llvm::Value *V,
                            const llvm::SimplifyQuery &Query) {
  return llvm::isKnownNeverNaN(V, /*Depth=*/0, Query);
}
#endif

} // namespace nvptx_ext

#endif // NVPTX_EXT_COMPAT_LLVMVERSION_H
