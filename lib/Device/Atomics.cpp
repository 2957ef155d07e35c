//===- Atomics.cpp - atom and red on halves, doubles and vectors ----------===//
//
// MODIFIERS are the state space, the ordering and the scope. A red drops the
// result.
//
//===----------------------------------------------------------------------===//

#include "Halves.h"

template <typename T> static T loadVolatile(Address At) {
  if (has("global"))
    return access<T>(sizeof(T) == 2   ? "ld.volatile.global.b16"
                     : sizeof(T) == 4 ? "ld.volatile.global.b32"
                                      : "ld.volatile.global.b64",
                     At);
  if (has("shared") || has("shared::cta"))
    return access<T>(sizeof(T) == 2   ? "ld.volatile.shared.b16"
                     : sizeof(T) == 4 ? "ld.volatile.shared.b32"
                                      : "ld.volatile.shared.b64",
                     At);
  return access<T>(sizeof(T) == 2   ? "ld.volatile.b16"
                   : sizeof(T) == 4 ? "ld.volatile.b32"
                                    : "ld.volatile.b64",
                   At);
}

/// With the statement's state space, ordering and scope.
template <typename T, typename Fn> static T update(Address At, Fn Change) {
  const char *Swap = sizeof(T) == 2   ? "atom" MODIFIERS ".cas.b16"
                     : sizeof(T) == 4 ? "atom" MODIFIERS ".cas.b32"
                                      : "atom" MODIFIERS ".cas.b64";
  return updateBySwaps(Swap, At, loadVolatile<T>(At), Change);
}

template <typename T> static T addAtomically(Address At, T X) {
  return update<T>(
      At, [=](T Old) { return compute<T>("add.rn" LAST_TYPE, Old, X); });
}
EMULATION U16 atomicAdd16(Address At, U16 X) { return addAtomically(At, X); }
EMULATION U32 atomicAdd32(Address At, U32 X) { return addAtomically(At, X); }
EMULATION U64 atomicAdd64(Address At, U64 X) { return addAtomically(At, X); }

/// Works on the word that holds the 16 bits.
EMULATION U16 compareAndSwap16(Address At, U16 Expected, U16 New) {
  U32 Shift = U32(At & 2) * 8;
  U32 Old = update<U32>(At & ~Address(3), [=](U32 Word) {
    return U16(Word >> Shift) == Expected ? Word ^ U32(Expected ^ New) << Shift
                                          : Word;
  });
  return Old >> Shift;
}

/// A float, or two halves or bfloats.
EMULATION U32 atomicOnWord(Address At, U32 X) {
  if (has("f32"))
    return access<U32>("atom" MODIFIERS ".add.f32", At, X);
  if (has("add"))
    return isBFloat() ? access<U32>("atom" MODIFIERS ".add.noftz.bf16x2", At, X)
                      : access<U32>("atom" MODIFIERS ".add.noftz.f16x2", At, X);
  return update<U32>(At, [=](U32 Old) {
    if (has("min"))
      return isBFloat() ? compute<U32>("min.bf16x2", Old, X)
                        : compute<U32>("min.f16x2", Old, X);
    return isBFloat() ? compute<U32>("max.bf16x2", Old, X)
                      : compute<U32>("max.f16x2", Old, X);
  });
}

/// PTX makes only each element of a vector atomic, not the whole.
EMULATION List<U32, 2> atomicOnWords2(Address At, List<U32, 2> X) {
  return {atomicOnWord(At, X[0]), atomicOnWord(At + 4, X[1])};
}
EMULATION List<U32, 4> atomicOnWords4(Address At, List<U32, 4> X) {
  return {atomicOnWord(At, X[0]), atomicOnWord(At + 4, X[1]),
          atomicOnWord(At + 8, X[2]), atomicOnWord(At + 12, X[3])};
}
