//===- WarpProducts.h - Inputs for one mma in each warp ---------*- C++ -*-===//

#ifndef PRODUCT_CHECK_WARPPRODUCTS_H
#define PRODUCT_CHECK_WARPPRODUCTS_H

#include "Job.h"
#include "Matrices.h"
#include <optional>

namespace ptx {

enum class Operands : uint8_t {
  /// Of the order of 1.
  Typical,
  /// Any finite codes.
  Random,
  /// One term in each sum. Any 64 warps in a row have all codes of a byte.
  Single,
  /// Some are NaN, infinite or zero.
  Special,
  /// Exponents, scales and integer sums at the ends of their ranges.
  Extreme,
  /// Exponents near each other, anywhere in their range.
  Clustered,
};
inline constexpr std::array OperandsNames = {"typical", "random",  "single",
                                             "special", "extreme", "clustered"};

/// For a kernel of utils/bench/make_products.py, whose name says what it does.
class WarpProducts {
public:
  /// \p Count is a multiple of 8.
  WarpProducts(const std::string &Kernel, Operands Kind, unsigned Count);

  const Job &getJob() const { return Work; }
  void judge(const Buffer &Output, Verdict &Result) const;
  /// How many results there are, and how many have the same bits in both.
  std::pair<uint64_t, uint64_t> countEqual(const Buffer &First,
                                           const Buffer &Second) const;

private:
  void addToInput(const Matrices &Given, Dice &D);
  uint32_t getResult(const Buffer &Output, size_t Warp, unsigned Row,
                     unsigned Column) const;

  /// The byte and the thread for A and for B, if the kernel fixes them.
  std::optional<std::array<unsigned, 4>> Selectors;
  unsigned NumRows;
  std::vector<Matrices> All;
  Job Work;
};

/// The kernels of \p Text whose names start with \p Prefix.
std::vector<std::string> listKernels(const std::string &Text,
                                     const std::string &Prefix);

} // namespace ptx

#endif // PRODUCT_CHECK_WARPPRODUCTS_H
