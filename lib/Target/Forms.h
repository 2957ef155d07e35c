//===- Forms.h - The tables that the records generate -----------*- C++ -*-===//

#ifndef NVPTX_EXT_TARGET_FORMS_H
#define NVPTX_EXT_TARGET_FORMS_H

#include "Target/Formats.h"
#include "Target/PTXTarget.h"
#include "nvptx-ext/Flags.h"

#define GET_INSTRINFO_ENUM
#include "NVPTXExtGenInstrInfo.inc"

namespace nvptx_ext {

#define GET_FamilyID_DECL
#define GET_OperatorID_DECL
#include "NVPTXExtGenTables.inc"

/// An intrinsic for one element type.
struct IntrinsicInfo {
  llvm::StringLiteral Name;
  FamilyID Family;
  FormatID Source;
  FormatID Result;
  /// The parameters; see the class Family in Forms.td.
  unsigned NumSources;
  unsigned FirstFlag;
  unsigned NumFlags;

  bool hasRoundingFlag() const { return FirstFlag == 0; }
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
  /// Which operation of the family, if the formats do not say.
  OperatorID Operator = OpNone;

  bool isOf(const IntrinsicInfo &Info) const {
    return Family == Info.Family && Source == Info.Source &&
           Result == Info.Result;
  }
  bool saturates() const { return Saturation == SaturationMode::SATFINITE; }
  Operation withSaturation() const {
    Operation Saturating = *this;
    Saturating.Saturation = SaturationMode::SATFINITE;
    return Saturating;
  }
  /// The plain conversion from \p From to \p To that has the same flags.
  Operation between(FormatID From, FormatID To) const {
    return {Conversion, From, To, Rounding, Saturation, Relu};
  }
  /// As one integer, for a carrier's operand or a map's key.
  uint32_t encode() const;
  static Operation decode(uint32_t Bits);
  bool operator==(const Operation &Other) const {
    return encode() == Other.encode();
  }
};

/// An operation that has a machine instruction.
struct Form {
  Operation Op;
  /// From the enum in llvm::NVPTXExt; InstrTable maps it to the backend's.
  unsigned Opcode;
  llvm::StringLiteral Mnemonic;
  /// How many elements the instruction computes.
  unsigned Lanes;
  Requirement Needs;
};
llvm::ArrayRef<Form> getForms();

const Form *findForm(const Operation &Op);

/// The intrinsic that computes \p Op, or null if there is none.
const IntrinsicInfo *findIntrinsic(const Operation &Op);
/// The same for an \p Op that is known to have one.
inline const IntrinsicInfo &getIntrinsic(const Operation &Op) {
  return *findIntrinsic(Op);
}

/// ".rz" for ROUND_RZ.
llvm::StringRef getModifier(FPRoundingMode Rounding);

/// The enumerators' names, indexed by their values.
llvm::ArrayRef<llvm::StringLiteral> getRoundingNames();
llvm::ArrayRef<llvm::StringLiteral> getSaturationNames();

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_FORMS_H
