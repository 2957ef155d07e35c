//===- Families.cpp - The descriptor of each family -----------------------===//

#include "Convert/ConversionFamilies.h"
#include "Math/MathFamily.h"
#include "Remainder/RemainderFamily.h"
#include "Standard/StandardFamilies.h"

using namespace nvptx_ext;

const FamilyDescriptor &nvptx_ext::getFamily(FamilyID ID) {
  switch (ID) {
  case Conversion:
    return getConversionFamily();
  case Scaled:
    return getScaledFamily();
  case Stochastic:
    return getStochasticFamily();
  case WordArithmetic:
    return getWordArithmeticFamily();
  case Remainder:
    return getRemainderFamily();
  case DivisorStep:
    return getDivisorStepFamily();
  case RoundedArithmetic:
    return getRoundedArithmeticFamily();
  case IntegerConversion:
    return getIntegerConversionFamily();
  case Elementary:
    return getElementaryFamily();
  case ArbitraryFormat:
    return getArbitraryFormatFamily();
  case LibraryMath:
    return getLibraryMathFamily();
  }
  llvm_unreachable("unknown family");
}
