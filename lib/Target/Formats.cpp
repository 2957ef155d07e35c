//===- Formats.cpp - Number formats ---------------------------------------===//

#include "Target/Formats.h"
#include "llvm/CodeGen/ValueTypes.h"
#include "llvm/IR/Type.h"

using namespace llvm;
using namespace nvptx_ext;

namespace {
#define GET_FormatTable_IMPL
#include "NVPTXExtGenTables.inc"
} // namespace

ArrayRef<FormatInfo> nvptx_ext::getFormats() { return FormatTable; }

Type *nvptx_ext::getIRType(FormatID Format, LLVMContext &Ctx) {
  return EVT(getFormatInfo(Format).IRType).getTypeForEVT(Ctx);
}

std::optional<FormatID> nvptx_ext::findFloatFormat(const Type *T) {
  for (const FormatInfo &Info : FormatTable)
    if (T->isFloatingPointTy() && getIRType(Info.ID, T->getContext()) == T)
      return Info.ID;
  return std::nullopt;
}

bool nvptx_ext::isMiniFloat(FormatID Format) {
  const FormatInfo &Info = getFormatInfo(Format);
  return Info.Encoding == FormatEncoding::FloatingPoint &&
         Info.getStorageBits() <= 8;
}

bool nvptx_ext::isFP8(FormatID Format) {
  return isMiniFloat(Format) && getFormatInfo(Format).MagnitudeBits == 7;
}

bool nvptx_ext::isShortenedFloat(FormatID Format) {
  const FormatInfo &Info = getFormatInfo(Format);
  return Format != Float && Info.Encoding == FormatEncoding::FloatingPoint &&
         Info.Bias == getFormatInfo(Float).Bias;
}

bool nvptx_ext::isExact(FormatID Source, FormatID Result) {
  const FormatInfo &From = getFormatInfo(Source), &To = getFormatInfo(Result);
  return (To.hasSign() || !From.hasSign()) &&
         From.FractionBits <= To.FractionBits &&
         From.MaxExponent <= To.MaxExponent &&
         From.LeastExponent >= To.LeastExponent;
}
