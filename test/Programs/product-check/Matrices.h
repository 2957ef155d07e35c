//===- Matrices.h - Random matrices, and their exact product ----*- C++ -*-===//

#ifndef PRODUCT_CHECK_MATRICES_H
#define PRODUCT_CHECK_MATRICES_H

#include "TensorCore.h"
#include <random>

namespace ptx {

/// Codes of one type, row by row.
struct Matrix {
  Matrix(MatrixType Type, size_t Rows, size_t Length)
      : Type(std::move(Type)), Length(Length), Codes(Rows * Length) {}

  uint32_t &at(size_t Row, size_t I) { return Codes[Row * Length + I]; }
  uint32_t at(size_t Row, size_t I) const { return Codes[Row * Length + I]; }
  double get(size_t Row, size_t I) const {
    return Type.decode(at(Row, I)).Value;
  }

  MatrixType Type;
  size_t Length;
  std::vector<uint32_t> Codes;
};

/// A * transposed B + C. Without scales, their rows are empty.
struct Matrices {
  Matrix A, B, ScalesOfA, ScalesOfB, C;
  bool Saturates = false;
  /// Whether a term is the xor of two bits.
  bool CountsDifferences = false;
};

/// Draws codes.
class Dice {
public:
  explicit Dice(uint64_t Seed) : Engine(Seed) {}

  /// From 0 to \p End - 1.
  uint32_t below(uint64_t End) { return Engine() % End; }
  /// Any code. Padding is zero, but for the low bits of a tf32.
  uint32_t any(const MatrixType &Type);
  /// A code whose magnitude is from \p Least to \p Most.
  uint32_t within(const MatrixType &Type, double Least, double Most);
  /// A NaN, an infinity or a zero, as far as \p Type has those.
  uint32_t special(const MatrixType &Type);
  /// As the weights and activations of a network are: of the order of 1.
  uint32_t typical(const MatrixType &Type);

private:
  std::mt19937_64 Engine;
};

/// Compares results with the exact ones.
struct Verdict {
  /// \p Bits is the result at \p Row and \p Column of \p Given.
  void judge(const Matrices &Given, size_t Row, size_t Column, uint32_t Bits);

  /// No promise covers a result whose terms add up to an overflow.
  uint64_t Checked = 0, Unpromised = 0, Wrong = 0;
  /// The largest error of a right result, as a share of the promised bound.
  double Worst = 0;
  std::string FirstWrong;
};

} // namespace ptx

#endif // PRODUCT_CHECK_MATRICES_H
