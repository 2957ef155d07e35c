//===- Opcodes.h - The instructions that are modelled -----------*- C++ -*-===//

#ifndef PTX_EXEC_OPCODES_H
#define PTX_EXEC_OPCODES_H

#include "Floats.h"
#include "Memory.h"
#include <array>
#include <functional>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

namespace ptx {

/// Many calls run in step, so that each instruction is one tight loop.
constexpr unsigned NumLanes = 256;
using Lanes = std::array<uint64_t, NumLanes>;
constexpr unsigned WarpSize = 32;

/// The value of a register that nothing has written.
constexpr uint64_t Unspecified = 0xA5A5A5A5A5A5A5A5;

/// What an approximate instruction returns.
enum class Approx : uint8_t {
  Nearest, ///< The closest value that it can represent.
  Low,     ///< The smallest magnitude within its documented error.
  High,    ///< The largest.
  Wild, ///< Low or High, by turns; if no error is documented, up to 100% off.
};
inline constexpr std::array ApproxNames = {"nearest", "low", "high", "wild"};
Approx parseApprox(const std::string &Name);

/// Each register of a function, for a number of lanes.
class RegisterFile {
public:
  RegisterFile(const std::vector<uint64_t> &Initial, unsigned Width)
      : Width(Width) {
    Values.reserve(Initial.size() * Width);
    for (uint64_t Value : Initial)
      Values.insert(Values.end(), Width, Value);
  }
  uint64_t *operator[](size_t Register) { return &Values[Register * Width]; }
  const uint64_t *operator[](size_t Register) const {
    return &Values[Register * Width];
  }
  size_t hash() const {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char *>(Values.data()), 8 * Values.size()});
  }

private:
  size_t Width;
  std::vector<uint64_t> Values;
};

struct Sources {
  std::array<const uint64_t *, 4> Values;
  Approx Approximation;
  /// The lanes of the group, and those of them that run.
  unsigned NumLanes;
  const Lanes &Mask;
  Memory &Variables;
  /// The thread of lane 0, within its block.
  unsigned FirstThread;
  /// All of them, for an instruction with more than four operands.
  const RegisterFile &Registers;
};

struct Opcode {
  unsigned NumSources = 0;
  std::function<void(const Sources &, uint64_t *Result)> Compute;
};

/// Lifts \p F, from the bits of \p N operands to those of the result, to lanes.
template <unsigned N, typename Fn> Opcode makeOpcode(Fn F) {
  return {N, [F](const Sources &S, uint64_t *__restrict Result) {
            // Copies, which the stores cannot alias: the loop then vectorizes.
            const Fn Local = F;
            auto [A, B, C, D] = S.Values;
            for (size_t I = 0, Count = S.NumLanes; I < Count; ++I) {
              if constexpr (N == 1)
                Result[I] = Local(A[I]);
              else if constexpr (N == 2)
                Result[I] = Local(A[I], B[I]);
              else if constexpr (N == 3)
                Result[I] = Local(A[I], B[I], C[I]);
              else
                Result[I] = Local(A[I], B[I], C[I], D[I]);
            }
          }};
}

/// An instruction that calls \p Run with each lane that runs, and with that
/// lane's thread. It returns the lane's result.
template <typename Fn> Opcode forEachThread(const Fn &Run) {
  return {0, [Run](const Sources &S, uint64_t *Result) {
            for (unsigned L = 0; L < S.NumLanes; ++L)
              Result[L] = S.Mask[L] ? Run(S, L, S.FirstThread + L) : 0;
          }};
}

/// By full mnemonic, so that an unknown modifier is never overlooked.
using OpcodeTable = std::map<std::string, Opcode>;
void addIntegerOpcodes(OpcodeTable &Table);
void addFloatOpcodes(OpcodeTable &Table);
void addApproximateOpcodes(OpcodeTable &Table);
void addHalfOpcodes(OpcodeTable &Table);
void addConversionOpcodes(OpcodeTable &Table);
void addIntegerConversionOpcodes(OpcodeTable &Table);
void addStochasticOpcodes(OpcodeTable &Table);
void addPackedOpcodes(OpcodeTable &Table);
void addWarpOpcodes(OpcodeTable &Table);
/// After the others.
void addVariantOpcodes(OpcodeTable &Table);

/// An instruction with a carry has a second entry under its name and this
/// suffix, which computes the new carry. Both get the old carry as their fourth
/// source.
constexpr const char *CarrySuffix = " carry";

/// Adds setp.\p Test.\p Type, alone and combined with a predicate.
template <typename Fn>
void addComparison(OpcodeTable &Table, const std::string &Test,
                   const std::string &Type, Fn Compare) {
  uint64_t Each = Type.find("x2") == std::string::npos ? 1 : 3;
  Table["setp." + Test + Type] = makeOpcode<2>(Compare);
  Table["setp." + Test + ".and" + Type] =
      makeOpcode<3>([=](uint64_t A, uint64_t B, uint64_t P) {
        return Compare(A, B) & P * Each;
      });
  Table["setp." + Test + ".or" + Type] =
      makeOpcode<3>([=](uint64_t A, uint64_t B, uint64_t P) {
        return Compare(A, B) | P * Each;
      });
  Table["setp." + Test + ".xor" + Type] =
      makeOpcode<3>([=](uint64_t A, uint64_t B, uint64_t P) {
        return Compare(A, B) ^ P * Each;
      });
}

/// Adds min and max, which put -0 below +0 and ignore a NaN unless told .NaN.
/// \p Lift makes an opcode of a function of two numbers.
template <typename Fn>
void addMinMax(OpcodeTable &Table, const std::string &Type, Fn Lift) {
  for (bool IsMax : {false, true})
    for (bool KeepsNaN : {false, true})
      Table[(IsMax ? "max" : "min") + Type.substr(0, Type.rfind('.')) +
            (KeepsNaN ? ".NaN" : "") + Type.substr(Type.rfind('.'))] =
          Lift([=](auto A, auto B) {
            bool IsBelow = (A < B) | ((A == B) & std::signbit(A));
            bool TakesA = std::isunordered(A, B) ? std::isnan(A) == KeepsNaN
                                                 : IsBelow != IsMax;
            return TakesA ? A : B;
          });
}

} // namespace ptx

#endif // PTX_EXEC_OPCODES_H
