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

/// What an operation does besides computing its results; see Forms.td.
struct SideEffects {
  bool IsConvergent = false, ReadsMemory = false, WritesMemory = false;

  bool accessesMemory() const { return ReadsMemory || WritesMemory; }
  bool isPure() const { return !IsConvergent && !accessesMemory(); }
};

/// A result or an operand of an intrinsic.
struct Slot {
  enum SlotKind : uint8_t {
    /// A scalar, or a vector as long as the call's first operand.
    PerElement,
    /// The same, or one scalar for all elements.
    SharedOrPerElement,
    /// A vector of Length elements, or with a Length of 1 the Type itself.
    Fixed,
    // The flags, which must be constants.
    Rounding,
    Saturation,
    Relu,
  } Kind = Fixed;
  llvm::MVT Type;
  uint8_t Length = 1;
};

/// An intrinsic for one element type.
struct IntrinsicInfo {
  llvm::StringLiteral Name;
  FamilyID Family;
  FormatID Source, Result;
  OperatorID Operator;
  SideEffects Effects;
  /// The sources are the operands that are not flags.
  unsigned NumResults, NumSources, NumFlags;
  Slot Slots[24];

  llvm::ArrayRef<Slot> results() const { return {Slots, NumResults}; }
  llvm::ArrayRef<Slot> operands() const {
    return {Slots + NumResults, NumSources + NumFlags};
  }
  llvm::ArrayRef<Slot> flags() const { return operands().take_back(NumFlags); }
  bool hasRoundingFlag() const {
    return NumFlags != 0 && flags()[0].Kind == Slot::Rounding;
  }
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
           Result == Info.Result && Operator == Info.Operator;
  }
  /// The saturation flag is a set of the bits SATFINITE and PZO.
  bool has(SaturationMode Bit) const {
    return (llvm::to_underlying(Saturation) & llvm::to_underlying(Bit)) != 0;
  }
  Operation with(SaturationMode Bit, bool IsSet) const {
    Operation Changed = *this;
    if (has(Bit) != IsSet)
      Changed.Saturation = static_cast<SaturationMode>(
          llvm::to_underlying(Saturation) ^ llvm::to_underlying(Bit));
    return Changed;
  }
  bool saturates() const { return has(SaturationMode::SATFINITE); }
  bool clearsNegativeZero() const { return has(SaturationMode::PZO); }
  Operation withSaturation() const {
    return with(SaturationMode::SATFINITE, true);
  }
  Operation withoutPZO() const { return with(SaturationMode::PZO, false); }
  Operation withRounding(FPRoundingMode Mode) const {
    Operation Rounded = *this;
    Rounded.Rounding = Mode;
    return Rounded;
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
  SideEffects Effects;
};
llvm::ArrayRef<Form> getForms();

const Form *findForm(const Operation &Op);

/// The intrinsic that computes \p Op, or null if there is none.
const IntrinsicInfo *findIntrinsic(const Operation &Op);
/// The same for an \p Op that is known to have one.
inline const IntrinsicInfo &getIntrinsic(const Operation &Op) {
  assert(findIntrinsic(Op) && "no intrinsic computes this operation");
  return *findIntrinsic(Op);
}

/// ".rz" for ROUND_RZ.
llvm::StringRef getModifier(FPRoundingMode Rounding);

/// The enumerators' names, indexed by their values.
llvm::ArrayRef<llvm::StringLiteral> getRoundingNames();
llvm::ArrayRef<llvm::StringLiteral> getSaturationNames();

} // namespace nvptx_ext

#endif // NVPTX_EXT_TARGET_FORMS_H
