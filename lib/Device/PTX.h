//===- PTX.h - What an emulation can use ------------------------*- C++ -*-===//
//
// The device library is freestanding C++. A record of Replacements.td names one
// of its functions, which gets the statement's sources and returns its results.
// `utils/dev device-library` compiles this folder to Library.ll, which the
// build embeds, so that users need no Clang.
//
// A function is copied for each opcode that it emulates. In that copy,
// lib/Import/PTX/DeviceLibrary.cpp fills in all that is only declared here.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_DEVICE_PTX_H
#define NVPTX_EXT_DEVICE_PTX_H

/// A number of 16 bits, such as a half, travels as its bits.
using U16 = unsigned short;
using U32 = unsigned;
using U64 = unsigned long long;
/// In the state space that the instruction names.
using Address = U64;
using SharedAddress = U32;
/// The operand {a, b}.
template <typename T, int N> using List = T __attribute__((ext_vector_type(N)));
/// The results a|b.
template <typename A, typename B> struct Pair {
  A First;
  B Second;
};

#define EMULATION extern "C"
/// A function that is too long to be copied to each statement. A module gets
/// one copy, so it cannot ask about the statement or the kernel. Since it is
/// weak, Clang keeps no value in a register for knowing what it leaves alone.
#define HELPER(Result, Name, ...)                                              \
  [[gnu::noinline, gnu::weak]] Result Name(__VA_ARGS__) asm(                   \
      "__nvptx_ext_copies_" #Name)

/// Whether the statement has this stem, modifier or type.
extern "C" [[gnu::const, clang::nomerge]] bool has(const char *Word);
/// Whether the first of its types is this one.
extern "C" [[gnu::const, clang::nomerge]] bool resultIs(const char *Type);
/// Whether the kernel has a "queue" or a "cluster barrier". See BlockState.h.
extern "C" [[gnu::const, clang::nomerge]] bool kernelHas(const char *Part);
/// Whether the code was written for a GPU before this one, such as "sm_80".
extern "C" [[gnu::const, clang::nomerge]] bool isWrittenBefore(const char *GPU);

/// In an opcode, these stand for parts of the statement's own. For
/// min.NaN.f16x2, STEM MODIFIERS ".f16" is "min.NaN.f16". MODIFIERS are those
/// that the record passes on.
#define STEM "<stem>"
#define MODIFIERS "<modifiers>"
#define FIRST_TYPE "<first type>"
#define LAST_TYPE "<last type>"

// Each of these three is one instruction. If the target lacks it, it is
// emulated in turn. An opcode may be followed by its operands, in which $0 and
// so on stand for the result and then the sources.

/// Arithmetic. Floats need it, since LLVM may flush or fuse C++'s operators.
template <typename Result, typename... Sources>
[[gnu::const, clang::nomerge]] Result compute(const char *Opcode, Sources...);
/// An access to memory. Its first source is the address.
template <typename Result, typename... Sources>
[[clang::nomerge]] Result access(const char *Opcode, Sources...);
/// An instruction that involves other threads, such as a shuffle or a fence.
template <typename Result, typename... Sources>
[[clang::convergent, clang::nomerge]] Result cooperate(const char *Opcode,
                                                       Sources...);

/// Replaces the value at \p At, last read as \p Found, by what \p Change makes
/// of it, and returns the old one. \p Swap is the opcode of the
/// compare-and-swap. Bits are compared, so a NaN ends the loop too.
template <typename T, typename AddressT, typename Fn>
T updateBySwaps(const char *Swap, AddressT At, T Found, Fn Change) {
  T Expected;
  do {
    Expected = Found;
    Found = access<T>(Swap, At, Expected, T(Change(Expected)));
  } while (Found != Expected);
  return Found;
}

inline void trapIf(bool Condition) {
  if (Condition)
    cooperate<void>("trap");
}

/// For the address of a statement that names shared memory or no state space.
static inline SharedAddress toShared(Address At) {
  bool IsShared = has("shared") || has("shared::cta") || has("shared::cluster");
  return IsShared ? At : compute<U64>("cvta.to.shared.u64", At);
}

template <typename T> T getMin(T A, T B) { return A < B ? A : B; }
template <typename T> T getMax(T A, T B) { return A < B ? B : A; }

#endif // NVPTX_EXT_DEVICE_PTX_H
