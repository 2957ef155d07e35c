//===- Forms.h - The tables that the records generate -----------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_FORMS_H
#define NVPTX_EXT_TARGET_FORMS_H

#include "Target/PTXTarget.h"
#include "nvptx-ext/Flags.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/CodeGenTypes/MachineValueType.h"

#define GET_INSTRINFO_ENUM
#include "NVPTXExtGenInstrInfo.inc"

namespace nvptx_ext {

#define GET_FamilyID_DECL
#define GET_FormatID_DECL
#include "NVPTXExtGenTables.inc"

struct FormatInfo {
  FormatID ID;
  llvm::StringLiteral Name;
  llvm::StringLiteral PTX;
  llvm::MVT IRType;
  std::optional<llvm::APFloat::Semantics> SemanticsID;

  /// For a format that APFloat has.
  const llvm::fltSemantics &getSemantics() const {
    return llvm::APFloat::EnumToSemantics(*SemanticsID);
  }
  /// The bits of an element in IR. fp6 and tf32 do not use them all.
  unsigned getStorageBits() const { return IRType.getFixedSizeInBits(); }
  int getFractionBits() const;
  int getMaxExponent() const;
  /// That of the least positive value.
  int getLeastExponent() const;
};
/// In the order of their IDs.
llvm::ArrayRef<FormatInfo> getFormats();
inline const FormatInfo &getFormatInfo(FormatID Format) {
  return getFormats()[Format];
}

/// An intrinsic for one element type.
struct IntrinsicInfo {
  llvm::StringLiteral Name;
  FamilyID Family;
  FormatID Source;
  FormatID Result;
  unsigned NumSources;
  unsigned FirstFlag;
  unsigned NumFlags;
};
llvm::ArrayRef<IntrinsicInfo> getIntrinsics();

/// What a call computes for each element. The flags need not have a form.
struct Operation {
  FamilyID Family;
  FormatID Source;
  FormatID Result;
  FPRoundingMode Rounding = FPRoundingMode::NONE;
  SaturationMode Saturation = SaturationMode::NONE;
  bool Relu = false;
  /// Several elements in one instruction.
  bool IsPacked = false;

  bool isOf(const IntrinsicInfo &Info) const {
    return Family == Info.Family && Source == Info.Source &&
           Result == Info.Result;
  }
  /// Whether it is a cvt of any family.
  bool converts() const { return Family != Remainder && Family != DivisorStep; }
  bool saturates() const { return Saturation == SaturationMode::SATFINITE; }
  Operation withSaturation() const {
    Operation Saturating = *this;
    Saturating.Saturation = SaturationMode::SATFINITE;
    return Saturating;
  }
  /// A plain conversion with the same flags.
  Operation between(FormatID From, FormatID To) const {
    return {Conversion, From, To, Rounding, Saturation, Relu};
  }
  uint32_t encode() const;
  static Operation decode(uint32_t Bits);
  bool operator==(const Operation &Other) const {
    return encode() == Other.encode();
  }
};

/// An operation that has a machine instruction.
struct Form {
  Operation Op;
  /// One of llvm::NVPTXExt's; InstrTable turns it into the backend's.
  unsigned Opcode;
  llvm::StringLiteral Mnemonic;
  unsigned Lanes;
  Requirement Needs;
};
llvm::ArrayRef<Form> getForms();

const Form *findForm(const Operation &Op);

/// One of LLVM's conversion intrinsics, as Op on Length elements.
struct Upgrade {
  llvm::StringLiteral Name;
  Operation Op;
  unsigned Length;
};
llvm::ArrayRef<Upgrade> getUpgrades();
const Upgrade *findUpgrade(llvm::StringRef Name);

/// The one number of elements that \p Info takes, if it takes only one.
std::optional<unsigned> getFixedLength(const IntrinsicInfo &Info);

/// The intrinsic that computes \p Op.
const IntrinsicInfo &getIntrinsic(const Operation &Op);

/// ".rz" for ROUND_RZ.
llvm::StringRef getModifier(FPRoundingMode Rounding);

/// The enumerators' names, indexed by their values.
llvm::ArrayRef<llvm::StringLiteral> getRoundingNames();
llvm::ArrayRef<llvm::StringLiteral> getSaturationNames();

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_FORMS_H
