//===- TensorCore.h - How each GPU sums a matrix product --------*- C++ -*-===//
//
// PTX leaves the rounding of a product open. This model follows Khattak and
// Mikaitis, "Accurate Models of NVIDIA Tensor Cores" (arXiv 2512.07004), and
// MMA-Sim (arXiv 2511.10909). docs/reference/products.md says which parts were
// checked.
//
//===----------------------------------------------------------------------===//

#ifndef PTX_EXEC_TENSORCORE_H
#define PTX_EXEC_TENSORCORE_H

#include "Floats.h"
#include <cstdint>
#include <string>
#include <vector>

namespace ptx {

struct Factor {
  double Value;
  /// A subnormal has the lowest normal one.
  int Exponent;

  Factor operator*(const Factor &Other) const {
    return {Value * Other.Value, Exponent + Other.Exponent};
  }
};

/// The type of an element, a sum or a scale of an mma.
class MatrixType {
public:
  /// By its name in PTX. Unless \p IsPacked, an e2m1 takes a byte.
  explicit MatrixType(const std::string &Name, bool IsPacked = false);

  Factor decode(uint32_t Code) const;
  bool isInteger() const {
    return Name[0] == 's' || Name == "u8" || Name == "u4" || Name == "b1";
  }

  std::string Name;
  /// What one takes in a register.
  unsigned Bits;

private:
  /// For a float that Table does not hold.
  std::optional<FloatFormat> Format;
  /// The value of each code, if there are at most 256.
  std::vector<Factor> Table;
};

class TensorCore {
public:
  /// For products of \p Element into \p Sum, on the target numbered \p SM.
  TensorCore(unsigned SM, const MatrixType &Element, const MatrixType &Sum);

  /// The bits of \p C plus \p Products, which are in the order of k.
  uint32_t add(const std::vector<Factor> &Products, uint32_t C) const;
  const MatrixType &getSum() const { return Sum; }

private:
  uint32_t addInSteps(const std::vector<Factor> &Products, uint32_t C) const;

  MatrixType Sum;
  unsigned ProductsPerStep;
  /// Each term is cut to this many bits below the largest exponent of its step.
  int TermBits;
  /// The fraction bits that a sum in f32 keeps.
  int SumBits = 23;
  /// Whether ptxas makes the instruction of two products of f16.
  bool IsSplit = false;
};

/// One result of a matrix product, of floats or of integers.
struct DotProduct {
  uint32_t compute(const std::vector<Factor> &Row, std::vector<Factor> Column,
                   uint32_t C) const;

  TensorCore Core;
  bool Saturates = false;
  /// For .xor.popc.
  bool CountsDifferences = false;
};

} // namespace ptx

#endif // PTX_EXEC_TENSORCORE_H
