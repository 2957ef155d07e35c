//===- Forms.cpp - The tables that the records generate -------------------===//

#include "Target/Forms.h"
#include "llvm/ADT/Bitfields.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {
using namespace llvm::NVPTXExt;
#define GET_FormatTable_IMPL
#define GET_FormTable_IMPL
#define GET_IntrinsicTable_IMPL
#define GET_UpgradeTable_IMPL
#include "NVPTXExtGenTables.inc"

using FamilyBits = Bitfield::Element<unsigned, 0, 4>;
using SourceBits = Bitfield::Element<unsigned, FamilyBits::NextBit, 6>;
using ResultBits = Bitfield::Element<unsigned, SourceBits::NextBit, 6>;
using RoundingBits = Bitfield::Element<unsigned, ResultBits::NextBit, 4>;
using SaturationBits = Bitfield::Element<unsigned, RoundingBits::NextBit, 2>;
using ReluBit = Bitfield::Element<bool, SaturationBits::NextBit, 1>;
using PackedBit = Bitfield::Element<bool, ReluBit::NextBit, 1>;
} // namespace

int FormatInfo::getFractionBits() const {
  if (!SemanticsID)
    return ID == S2F6 ? 6 : 0;
  return static_cast<int>(APFloat::semanticsPrecision(getSemantics())) - 1;
}

int FormatInfo::getMaxExponent() const {
  if (!SemanticsID)
    return ID == S2F6 ? 1 : 127;
  return APFloat::semanticsMaxExponent(getSemantics());
}

int FormatInfo::getLeastExponent() const {
  if (!SemanticsID)
    return ID == S2F6 ? -6 : -127;
  return APFloat::semanticsMinExponent(getSemantics()) - getFractionBits();
}

ArrayRef<FormatInfo> nvptx_ext::getFormats() { return FormatTable; }
ArrayRef<IntrinsicInfo> nvptx_ext::getIntrinsics() { return IntrinsicTable; }
ArrayRef<Form> nvptx_ext::getForms() { return FormTable; }
ArrayRef<Upgrade> nvptx_ext::getUpgrades() { return UpgradeTable; }

const Upgrade *nvptx_ext::findUpgrade(StringRef Name) {
  const Upgrade *Found =
      find_if(UpgradeTable, [&](const Upgrade &U) { return U.Name == Name; });
  return Found == std::end(UpgradeTable) ? nullptr : Found;
}

/// One word of random bits serves one instruction.
std::optional<unsigned> nvptx_ext::getFixedLength(const IntrinsicInfo &Info) {
  if (Info.Family != Stochastic)
    return std::nullopt;
  return find_if(FormTable, [&](const Form &F) { return F.Op.isOf(Info); })
      ->Lanes;
}

const IntrinsicInfo &nvptx_ext::getIntrinsic(const Operation &Op) {
  return *find_if(IntrinsicTable,
                  [&](const IntrinsicInfo &Info) { return Op.isOf(Info); });
}

#define FLAG_NAME(Name, CName, Value, Modifier) #Name,
ArrayRef<StringLiteral> nvptx_ext::getRoundingNames() {
  static constexpr StringLiteral Names[] = {
      NVPTX_EXT_ROUNDING_MODES(FLAG_NAME)};
  return Names;
}
ArrayRef<StringLiteral> nvptx_ext::getSaturationNames() {
  static constexpr StringLiteral Names[] = {
      NVPTX_EXT_SATURATION_MODES(FLAG_NAME)};
  return Names;
}
#undef FLAG_NAME

StringRef nvptx_ext::getModifier(FPRoundingMode Rounding) {
#define FLAG_MODIFIER(Name, CName, Value, Modifier) Modifier,
  static constexpr StringLiteral Modifiers[] = {
      NVPTX_EXT_ROUNDING_MODES(FLAG_MODIFIER)};
#undef FLAG_MODIFIER
  return Modifiers[to_underlying(Rounding)];
}

uint32_t Operation::encode() const {
  uint32_t Bits = 0;
  Bitfield::set<FamilyBits>(Bits, Family);
  Bitfield::set<SourceBits>(Bits, Source);
  Bitfield::set<ResultBits>(Bits, Result);
  Bitfield::set<RoundingBits>(Bits, to_underlying(Rounding));
  Bitfield::set<SaturationBits>(Bits, to_underlying(Saturation));
  Bitfield::set<ReluBit>(Bits, Relu);
  Bitfield::set<PackedBit>(Bits, IsPacked);
  return Bits;
}

Operation Operation::decode(uint32_t Bits) {
  return {static_cast<FamilyID>(Bitfield::get<FamilyBits>(Bits)),
          static_cast<FormatID>(Bitfield::get<SourceBits>(Bits)),
          static_cast<FormatID>(Bitfield::get<ResultBits>(Bits)),
          static_cast<FPRoundingMode>(Bitfield::get<RoundingBits>(Bits)),
          static_cast<SaturationMode>(Bitfield::get<SaturationBits>(Bits)),
          Bitfield::get<ReluBit>(Bits),
          Bitfield::get<PackedBit>(Bits)};
}

const Form *nvptx_ext::findForm(const Operation &Op) {
  static const auto Index = [] {
    DenseMap<uint32_t, const Form *> Forms;
    for (const Form &F : FormTable)
      Forms[F.Op.encode()] = &F;
    return Forms;
  }();
  return Index.lookup(Op.encode());
}
