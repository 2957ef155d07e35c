//===- FatalHandler.cpp - Reading LLVM's handler --------------------------===//
//
// LLVM has one handler for the process, and no function that returns it. Yet we
// must give a host's handler back, and pass its own errors on to it. So we find
// the two static variables of ErrorHandling.cpp in memory, and only ever read
// them. test/API/fatal.test shows that this works for each release.
//
//===----------------------------------------------------------------------===//

#include "Compat/FatalHandler.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MathExtras.h"
#include <link.h>

using namespace llvm;
using namespace nvptx_ext;

void nvptx_ext::setFatalHandler(FatalHandler Handler) {
  // With assertions, LLVM refuses to replace a handler.
  remove_fatal_error_handler();
  install_fatal_error_handler(Handler.Function, Handler.UserData);
}

/// The zero-initialized data of the program or library that holds LLVM.
static ArrayRef<uintptr_t> findVariablesOfLLVM() {
  ArrayRef<uintptr_t> Found;
  dl_iterate_phdr(
      [](dl_phdr_info *Object, size_t, void *Result) -> int {
        uintptr_t Code =
            reinterpret_cast<uintptr_t>(install_fatal_error_handler) -
            Object->dlpi_addr;
        bool HoldsLLVM = false;
        uintptr_t Begin = 0, End = 0;
        for (const auto &Segment :
             ArrayRef(Object->dlpi_phdr, Object->dlpi_phnum)) {
          if (Segment.p_type != PT_LOAD)
            continue;
          HoldsLLVM |= Code - Segment.p_vaddr < Segment.p_memsz;
          if (Segment.p_memsz > Segment.p_filesz) {
            Begin =
                alignTo(Segment.p_vaddr + Segment.p_filesz, sizeof(uintptr_t));
            End = Segment.p_vaddr + Segment.p_memsz;
          }
        }
        if (HoldsLLVM && Begin < End)
          *static_cast<ArrayRef<uintptr_t> *>(Result) = {
              // NOLINTNEXTLINE(performance-no-int-to-ptr)
              reinterpret_cast<const uintptr_t *>(Object->dlpi_addr + Begin),
              (End - Begin) / sizeof(uintptr_t)};
        return HoldsLLVM;
      },
      &Found);
  return Found;
}

/// Between the variables lie the sanitizers' guards, and other threads' data.
__attribute__((no_sanitize("address", "thread"))) static uintptr_t
peek(const uintptr_t &Word) {
  return static_cast<const volatile uintptr_t &>(Word);
}

namespace {
/// Where LLVM keeps the two parts of the handler.
struct HandlerSlots {
  const fatal_error_handler_t *Function = nullptr;
  void *const *UserData = nullptr;
};
} // namespace

/// Installs a marked handler, sees which two words take the marks, and puts
/// back what they held.
static HandlerSlots findSlots() {
  ArrayRef<uintptr_t> Words = findVariablesOfLLVM();
  SmallVector<uintptr_t, 0> Before(map_range(Words, peek));
  FatalHandler Marked = {[](void *, const char *, bool) {}, &Before}, Old;
  setFatalHandler(Marked);
  HandlerSlots Slots;
  for (auto [Word, Was] : zip_equal(Words, Before)) {
    if (peek(Word) == reinterpret_cast<uintptr_t>(Marked.Function)) {
      Slots.Function = reinterpret_cast<const fatal_error_handler_t *>(&Word);
      Old.Function = bit_cast<fatal_error_handler_t>(Was);
    } else if (peek(Word) == reinterpret_cast<uintptr_t>(Marked.UserData)) {
      Slots.UserData = reinterpret_cast<void *const *>(&Word);
      Old.UserData = bit_cast<void *>(Was);
    }
  }
  setFatalHandler(Old);
  return Slots;
}

FatalHandler nvptx_ext::getFatalHandler() {
  static const HandlerSlots Slots = findSlots();
  if (!Slots.Function || !Slots.UserData)
    return {};
  return {*Slots.Function, *Slots.UserData};
}
