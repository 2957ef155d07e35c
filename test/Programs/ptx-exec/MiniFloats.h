//===- MiniFloats.h - fp8, fp6 and fp4 --------------------------*- C++ -*-===//

#ifndef PTX_EXEC_MINIFLOATS_H
#define PTX_EXEC_MINIFLOATS_H

#include "Floats.h"

namespace ptx {

/// fp8, fp6 and fp4. They are laid out like the others, but their highest
/// exponent may hold numbers.
struct MiniFloat {
  const char *Name;
  FloatFormat Layout;
  uint64_t Largest;

  unsigned laneBits() const { return Layout.bits() == 4 ? 4 : 8; }
  /// With one more exponent bit, and so a bias that is 2^(bits-1) higher.
  FloatFormat roomy() const {
    return {Layout.ExponentBits + 1, Layout.FractionBits};
  }
  double decode(uint64_t Code) const {
    uint64_t Magnitude = Layout.magnitude(Code);
    double Value = roomy().decode(Magnitude) * rebias();
    if (Magnitude > Largest)
      Value = Magnitude == Layout.infinity() ? INFINITY : NAN;
    return Code & Layout.signBit() ? -Value : Value;
  }
  /// \p Rounding applies to the magnitude.
  uint64_t encode(double Value, Round Rounding = Round::Even,
                  bool Saturate = true) const {
    if (std::isnan(Value))
      return Layout.signBit() - 1;
    return std::min(roomy().encode(std::abs(Value) / rebias(), Rounding),
                    Largest + !Saturate) |
           (std::signbit(Value) ? Layout.signBit() : 0);
  }
  double rebias() const {
    return std::ldexp(1, 1 << (Layout.ExponentBits - 1));
  }
};

inline constexpr MiniFloat MiniFloats[] = {{"e4m3", {4, 3}, 0x7E},
                                           {"e5m2", {5, 2}, 0x7B},
                                           {"e2m3", {2, 3}, 0x1F},
                                           {"e3m2", {3, 2}, 0x1F},
                                           {"e2m1", {2, 1}, 0x7}};

inline double decodeUE8M0(uint64_t Code) {
  return Code == 0xFF ? NAN : std::ldexp(1, int(Code) - 127);
}

inline double applyRelu(double Value, bool Relu) {
  return Relu && Value <= 0 ? 0 : Value;
}

} // namespace ptx

#endif // PTX_EXEC_MINIFLOATS_H
