//===- conversion-check.cpp - Compare PTX conversions with references -----===//

#include "Conversion.h"
#include "Executor.h"
#include "Reference.h"
#include "Stochastic.h"
#include "Tool.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"
#include <dlfcn.h>
#include <numeric>

using namespace llvm;
using namespace ptx;

static constexpr const char *Usage =
    R"(usage: conversion-check [options] FILE...
Runs every function of every file, and compares each lane with APFloat.
utils/bench/make_conversions.py says how to name them.
  --nvidia=LIBRARY  also compare with nvidia_reference.cpp, built as LIBRARY
  --inputs=edges    every input up to 16 bits, else each rounding boundary;
                    sample: 4,096 of those; all: all 2^32 floats, in either lane
)";

static constexpr uint64_t MaxShown = 5, SampleSize = 4096, ChunkSize = 1 << 20;

namespace {

/// The functions that compute one scalar conversion, and so share references.
struct Group {
  Conversion C;
  std::vector<Function> Functions = {};
  uint64_t Results = 0, Wrong = 0;

  void report(const Twine &Who, uint64_t Input, uint64_t Actual,
              uint64_t Expected) {
    if (Wrong++ < MaxShown)
      errs() << formatv("{0}({1:x}) is {2:x}, not {3:x}\n", Who, Input, Actual,
                        Expected);
  }
  void run(const Function &F, ArrayRef<uint64_t> Inputs,
           ArrayRef<uint64_t> Expected, bool InEachLane);
};

} // namespace

/// An input for \p Element that has the scale of input \p First. \p Inputs are
/// sorted, and so those with one scale are neighbours.
static size_t findWithSameScale(ArrayRef<uint64_t> Inputs, size_t First,
                                unsigned Element) {
  uint64_t Scale = Inputs[First] >> 32;
  size_t Begin = lower_bound(Inputs, Scale << 32) - Inputs.begin();
  size_t End = lower_bound(Inputs, (Scale + 1) << 32) - Inputs.begin();
  return Begin + (First + size_t(Element) * 0x9E3779B1) % (End - Begin);
}

void Group::run(const Function &F, ArrayRef<uint64_t> Inputs,
                ArrayRef<uint64_t> Expected, bool InEachLane) {
  const Conversion Shape = *Conversion::parse(F.Name);
  unsigned Length = Shape.Length;
  size_t Size = Inputs.size(), Stride = divideCeil(Size, Length);
  Executor E(F);
  std::vector<Lanes> Indices(Length);
  Lanes Values;
  for (size_t First = 0; First < (InEachLane ? Size : Stride);
       First += NumLanes) {
    // The elements of one call are far apart, so that a leak between them
    // shows.
    for (unsigned Element : seq(Length)) {
      size_t Index = (First + Element * (Stride + InEachLane)) % Size;
      for (unsigned L : seq(NumLanes)) {
        Indices[Element][L] =
            C.SharesScale && Element > 0
                ? findWithSameScale(Inputs, Indices[0][L], Element)
                : Index;
        Values[L] = Inputs[Indices[Element][L]];
        Index = Index + 1 == Size ? 0 : Index + 1;
      }
      E.setArgument(0, Shape.getOrigin(Element), C.Source.StorageBits,
                    Values.data());
      if (!C.IsScaled || (C.SharesScale && Element > 0))
        continue;
      for (uint64_t &Value : Values)
        Value >>= 32;
      E.setArgument(1, Element, 8, Values.data());
    }
    E.run(Approx::Nearest);
    for (unsigned Element : seq(Length)) {
      E.getResult(Element, C.Result.StorageBits, Values.data());
      for (auto [Index, Actual] : zip(Indices[Element], Values))
        if (Actual != Expected[Index] &&
            !C.agree(Inputs[Index], Actual, Expected[Index]))
          report(F.Name + "[" + Twine(Element) + "]", Inputs[Index], Actual,
                 Expected[Index]);
      Results += NumLanes;
    }
  }
}

/// With one reference, for time's sake: NVIDIA's if there is one.
static void checkAllFloats(Group &G, Reference NVIDIA) {
  std::vector<uint64_t> Inputs(ChunkSize), Expected(ChunkSize);
  for (uint64_t First = 0; First >> 32 == 0; First += ChunkSize) {
    std::iota(Inputs.begin(), Inputs.end(), First);
    // The second lane gets the other sign.
    for (uint64_t &Input : Inputs)
      Input ^= Input & ChunkSize / 2 ? 0x80000000 : 0;
    transform(Inputs, Expected.begin(), [&](uint64_t Input) {
      return NVIDIA ? NVIDIA(Input) : G.C.compute(Input);
    });
    for (const Function &F : G.Functions)
      G.run(F, Inputs, Expected, /*InEachLane=*/false);
  }
}

static void checkGroup(Group &G, StringRef Choice, Reference NVIDIA) {
  if (G.C.IsStochastic) {
    for (const Function &F : G.Functions) {
      auto [Results, Faults] = checkStochastic(G.C, F);
      G.Results += Results;
      G.Wrong += Faults;
    }
    return;
  }
  if (Choice == "all" && !G.C.IsScaled && G.C.Source.Name == "float")
    return checkAllFloats(G, NVIDIA);
  std::vector<uint64_t> Inputs = G.C.getInputs(), Expected;
  if (Choice == "sample" && Inputs.size() > SampleSize) {
    std::vector<uint64_t> All = std::exchange(Inputs, {});
    for (uint64_t I : seq(SampleSize))
      Inputs.push_back(All[I * 0x9E3779B1 % All.size()]);
  }
  if (G.C.NoNaN)
    erase_if(Inputs, [&](uint64_t Input) { return G.C.hasNaN(Input); });
  if (G.C.SharesScale)
    sort(Inputs);
  for (uint64_t Input : Inputs) {
    Expected.push_back(G.C.compute(Input));
    // For a NaN from double, the headers' host code does not give the GPU's
    // bits; see docs/reference/special-values.md.
    if (NVIDIA && NVIDIA(Input) != Expected.back() &&
        !(G.C.Source.Name == "double" && G.C.Source.decode(Input).isNaN()))
      G.report("NVIDIA's " + G.C.Scalar, Input, NVIDIA(Input), Expected.back());
  }
  for (const Function &F : G.Functions)
    G.run(F, Inputs, Expected, /*InEachLane=*/true);
}

static bool fail(const Twine &Message) {
  errs() << "error: " << Message << '\n';
  return false;
}

static bool checkFiles(const Arguments &Args) {
  StringRef Choice = Args.Options.at("inputs");
  if (!is_contained({"edges", "sample", "all"}, Choice))
    return fail("unknown inputs '" + Choice + "'");
  decltype(&findNVIDIAReference) FindNVIDIA = nullptr;
  if (const std::string &Path = Args.Options.at("nvidia"); !Path.empty()) {
    void *Library = dlopen(Path.c_str(), RTLD_NOW);
    if (!Library)
      return fail(dlerror());
    FindNVIDIA = reinterpret_cast<decltype(FindNVIDIA)>(
        dlsym(Library, "findNVIDIAReference"));
  }

  std::map<std::string, Group> Groups;
  for (const std::string &Path : Args.Positional)
    for (Function &F : parseFunctions(readFile(Path))) {
      std::optional<Conversion> C = Conversion::parse(F.Name);
      if (!C)
        return fail(F.Name + " is not named FROM_to_TO_ROUNDING");
      Groups.try_emplace(C->Scalar, Group{*C})
          .first->second.Functions.push_back(std::move(F));
    }

  size_t Right = 0, Total = 0, WithNVIDIA = 0;
  for (auto &[Name, G] : Groups) {
    Reference NVIDIA = FindNVIDIA ? FindNVIDIA(Name.c_str()) : nullptr;
    checkGroup(G, Choice, NVIDIA);
    outs() << formatv("{0}: {1} wrong of {2}\n", Name, G.Wrong, G.Results);
    outs().flush();
    Total += G.Functions.size();
    Right += G.Wrong == 0 ? G.Functions.size() : 0;
    WithNVIDIA += NVIDIA != nullptr;
  }
  outs() << formatv(
      "{0} of {1} functions are exact; NVIDIA's headers have {2} of their "
      "{3} conversions\n",
      Right, Total, WithNVIDIA, Groups.size());
  return Right > 0 && Right == Total;
}

int main(int Argc, char **Argv) {
  return Tool{Usage, 1, {{"nvidia", ""}, {"inputs", "edges"}}, checkFiles}.run(
      Argc, Argv);
}
