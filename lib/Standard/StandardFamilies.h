//===- StandardFamilies.h - The families of Standard.td ---------*- C++ -*-===//

#ifndef NVPTX_EXT_STANDARD_STANDARDFAMILIES_H
#define NVPTX_EXT_STANDARD_STANDARDFAMILIES_H

#include "Target/Family.h"

namespace nvptx_ext {

const FamilyDescriptor &getRoundedArithmeticFamily();
const FamilyDescriptor &getIntegerConversionFamily();
const FamilyDescriptor &getElementaryFamily();
const FamilyDescriptor &getArbitraryFormatFamily();

} // namespace nvptx_ext

#endif // NVPTX_EXT_STANDARD_STANDARDFAMILIES_H
