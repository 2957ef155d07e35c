//===- Beliefs.h - Which GPU the files of a link want -----------*- C++ -*-===//
//
// Files and kernels are added as the program starts, on one thread.
//
//===----------------------------------------------------------------------===//

#ifndef NVPTX_EXT_WRAP_HOSTPART_BELIEFS_H
#define NVPTX_EXT_WRAP_HOSTPART_BELIEFS_H

#include "CUDA.h"
#include "Record.h"
#include <stdio.h>
#include <stdlib.h>

namespace nvptx_ext_host {

template <typename T> static T *allocate(size_t Count = 1) {
  void *Memory = calloc(Count, sizeof(T));
  if (!Memory)
    abort();
  return static_cast<T *>(Memory);
}

static const NVPTXExtView *findView(const NVPTXExtFile &File, int GPU) {
  for (const NVPTXExtView *View = File.Views; View && View->GPU != 0; ++View)
    if (View->GPU == GPU)
      return View;
  return nullptr;
}

/// What host code must see on one chip.
struct Belief {
  /// 0 for the real chip.
  int SM;
  bool IsNamed;
  /// The first file that needs host code to see SM, and the first file that
  /// would go wrong if it did.
  const NVPTXExtFile *Believer, *Dissenter;
};
constexpr int NumChips = 256;
static Belief Beliefs[NumChips];
static bool HasDissent;
/// Whether we have changed any code of this link for that chip.
static bool HasOurCode[NumChips];

/// A file that has its own code for \p GPU agrees if its host code would choose
/// the same architecture on both chips.
static bool agrees(const NVPTXExtFile &File, int GPU, int Believed) {
  const NVPTXExtView *View = findView(File, GPU);
  if (View && View->Believed != 0)
    return View->Believed == Believed;
  bool HasCode = View != nullptr, ChoosesOtherwise = false;
  for (const int *SM = File.Architectures; *SM != 0; ++SM) {
    HasCode |= *SM <= GPU;
    ChoosesOtherwise |= (*SM <= GPU) != (*SM <= Believed);
  }
  return !HasCode || !ChoosesOtherwise;
}

[[noreturn]] static void reportDissent(int GPU) {
  const Belief &Wanted = Beliefs[GPU];
  const NVPTXExtView *Other = findView(*Wanted.Dissenter, GPU);
  fprintf(stderr,
          "nvptx-ext: error: on sm_%d, host code must see sm_%d for %s, but "
          "sm_%d for %s; build all files of this link under nvptx-ext wrap "
          "--arch=sm_%d, with the same --as\n",
          GPU, Wanted.SM, Wanted.Believer->Name,
          Other && Other->Believed != 0 ? Other->Believed : GPU,
          Wanted.Dissenter->Name, GPU);
  fflush(nullptr);
  _Exit(EXIT_FAILURE);
}

/// If the files disagree about a GPU that --arch has named, the program stops
/// at once. For any other GPU it stops only there, when it first needs the
/// answer.
static void checkFile(const NVPTXExtFile &File, int GPU) {
  Belief &Wanted = Beliefs[GPU];
  if (Wanted.SM == 0 || agrees(File, GPU, Wanted.SM))
    return;
  Wanted.Dissenter = &File;
  HasDissent = true;
  bool WasWrapped = File.Views != nullptr;
  if (Wanted.IsNamed && WasWrapped)
    reportDissent(GPU);
}

static void addFile(const NVPTXExtFile &File) {
  static const struct Entry {
    const NVPTXExtFile *File;
    const Entry *Next;
  } *Files;
  for (const NVPTXExtView *View = File.Views; View && View->GPU != 0; ++View) {
    Belief &Wanted = Beliefs[View->GPU];
    HasOurCode[View->GPU] = true;
    if (View->Believed == 0 || Wanted.SM != 0)
      continue;
    Wanted = {View->Believed, View->IsNamed != 0, &File, nullptr};
    for (const Entry *Earlier = Files; Earlier; Earlier = Earlier->Next)
      checkFile(*Earlier->File, View->GPU);
  }
  for (int GPU = 0; GPU < NumChips; ++GPU)
    checkFile(File, GPU);
  Files = &(*allocate<Entry>() = {&File, Files});
}

/// For a file that wrap has not seen, the fatbin tells the architectures.
static void addUnwrappedFile(const FatbinHeader &Fatbin) {
  const char *First =
      reinterpret_cast<const char *>(&Fatbin) + Fatbin.HeaderSize;
  int *Architectures = allocate<int>(NumChips + 1), Count = 0;
  for (uint64_t At = 0; At < Fatbin.Size && Count < NumChips;) {
    const auto *Image = reinterpret_cast<const ImageHeader *>(First + At);
    Architectures[Count++] = Image->SM;
    At += Image->HeaderSize + Image->Size;
  }
  addFile(*allocate<NVPTXExtFile>() = {"kernels that were built without wrap",
                                       Architectures, nullptr});
}

/// The chip that host code must see on \p GPU, or 0 for the real one.
static int getBelieved(int GPU) {
  if (GPU < 0 || GPU >= NumChips)
    return 0;
  if (Beliefs[GPU].Dissenter)
    reportDissent(GPU);
  return Beliefs[GPU].SM;
}

} // namespace nvptx_ext_host

#endif // NVPTX_EXT_WRAP_HOSTPART_BELIEFS_H
