//===- Families.cpp - The descriptor of each family -----------------------===//

#include "Convert/ConversionFamilies.h"
#include "Remainder/RemainderFamily.h"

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
  }
  llvm_unreachable("unknown family");
}
