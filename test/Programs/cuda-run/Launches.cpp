//===- Launches.cpp - Each way to launch a kernel -------------------------===//

#include "Occupancy.h"
#include <cinttypes>
#include <cstdio>
#include <numeric>

using namespace cudarun;

namespace {
/// cudaLaunchAttribute and CUlaunchAttribute.
struct Attribute {
  enum : int {
    Cooperative = 2,
    ClusterSize = 4,
    ClusterPolicy = 5,
    DependentLaunch = 6,
    DependentEvent = 7
  } Kind;
  union {
    int IsOn;
    Extent Size;
    void *Event;
    char Bytes[64];
  };
};

/// cudaLaunchConfig_t and CUlaunchConfig.
template <typename SharedT> struct Config {
  Extent Grid, Block;
  SharedT SharedBytes;
  void *Stream;
  const Attribute *Attributes = nullptr;
  unsigned NumAttributes = 0;
};
using Shape = Config<size_t>;
} // namespace

static Status checkShape(const LoadedKernel &Kernel, const Shape &S) {
  uint64_t Threads = S.Block.getVolume();
  if (Threads == 0 || Threads > GPU::MaxThreadsOfBlock || S.Block.Z > 64 ||
      S.Grid.getVolume() == 0 || S.Grid.X > INT32_MAX ||
      std::max(S.Grid.Y, S.Grid.Z) > 65535)
    return InvalidConfiguration;
  if (Threads > uint64_t(Kernel.BoundOnThreads) ||
      S.SharedBytes > size_t(Kernel.MaxDynamicSharedBytes) ||
      Kernel.StaticSharedBytes > getGPU().getMaxSharedBytes())
    return InvalidValue;
  return Threads > uint64_t(countThreadsByRegisters(Kernel))
             ? LaunchOutOfResources
             : Success;
}

static Status checkAttribute(const LoadedKernel &Kernel, const Shape &S,
                             const Attribute &Given) {
  bool IsHopper = getGPU().SM >= 90;
  switch (Given.Kind) {
  case Attribute::Cooperative:
    return Given.IsOn && S.Grid.getVolume() >
                             uint64_t(getGPU().NumMultiprocessors) *
                                 countResidentBlocks(
                                     Kernel, S.Block.getVolume(), S.SharedBytes)
               ? CooperativeLaunchTooLarge
               : Success;
  case Attribute::ClusterSize:
    return IsHopper && Given.Size.getVolume() != 0 &&
                   S.Grid.X % Given.Size.X == 0 &&
                   S.Grid.Y % Given.Size.Y == 0 && S.Grid.Z % Given.Size.Z == 0
               ? Success
               : InvalidClusterSize;
  case Attribute::DependentLaunch:
    return IsHopper || !Given.IsOn ? Success : NotSupported;
  case Attribute::ClusterPolicy:
  case Attribute::DependentEvent:
    return IsHopper ? Success : NotSupported;
  }
  // The others are hints.
  return Success;
}

static void execute(LoadedKernel &Kernel, const Shape &S, bool IsCooperative,
                    uint64_t BlocksOfCluster,
                    const std::vector<ptx::Kernel::Argument> &Arguments) {
  ptx::Launch Run{{S.Grid.X, S.Grid.Y, S.Grid.Z},
                  {S.Block.X, S.Block.Y, S.Block.Z},
                  S.SharedBytes};
  Run.MaxSteps = 500'000'000;
  if (const char *Seed = std::getenv(SeedVariable))
    Run.Seed = std::strtoull(Seed, nullptr, 0);
  if (const char *Races = std::getenv(RacesVariable))
    Run.ReportsRaces = std::string_view(Races) != "ignore";
  Run.BlocksOfCluster = BlocksOfCluster;
  Run.LeavesOutSpinning = true;
  uint64_t Workspace = 0;
  if (IsCooperative) {
    getMemory().add(&Workspace, sizeof Workspace);
    Run.GridWorkspace = uintptr_t(&Workspace);
  }
  try {
    std::vector<uint64_t> Counts = Kernel.Code->launch(Run, Arguments);
    if (const char *Wanted = std::getenv(CountsVariable);
        Wanted && std::string_view(Wanted) == "useful")
      std::printf("cuda-run: %" PRIu64 " instructions\n",
                  std::accumulate(Counts.begin(), Counts.end(), uint64_t(0)));
  } catch (const std::runtime_error &Error) {
    std::string Problem = Error.what();
    auto Says = [&](const char *Part) {
      return Problem.find(Part) != std::string::npos;
    };
    if (Says("is not modelled"))
      giveUp("kernel " + Kernel.Name + ": " + Problem);
    std::fflush(stdout);
    std::fprintf(stderr, "cuda-run: kernel %s: %s\n", Kernel.Name.c_str(),
                 Problem.c_str());
    setFault(Says("the assertion")   ? Assert
             : Says("out of bounds") ? IllegalAddress
             : Says("misaligned")    ? MisalignedAddress
                                     : LaunchFailure);
  }
  getMemory().release(&Workspace);
}

/// The program may change its values before a graph runs, so they are copied.
static std::vector<ptx::Kernel::Argument> copyArguments(LoadedKernel &Kernel,
                                                        uint8_t **Values) {
  try {
    if (!Kernel.Code)
      Kernel.Code = std::make_unique<ptx::Kernel>(*Kernel.Source, Kernel.Name);
  } catch (const std::exception &Error) {
    giveUp("kernel " + Kernel.Name + ": " + Error.what());
  }
  std::vector<ptx::Kernel::Argument> Arguments;
  for (uint64_t Size : Kernel.Code->getParameterSizes()) {
    if (!Values)
      giveUp("a launch with its arguments in one buffer is not modelled");
    uint8_t *Value = Values[Arguments.size()];
    Arguments.emplace_back(Value, Value + Size);
  }
  return Arguments;
}

API Status cudaLaunchKernelExC(const Shape *S, const void *Key,
                               uint8_t **Values) {
  return call([&] {
    LoadedKernel *Kernel = nullptr;
    if (Status Error = findKernel(Key, Kernel))
      return Error;
    if (Status Error = checkShape(*Kernel, *S))
      return Error;
    bool IsCooperative = false;
    uint64_t BlocksOfCluster = 1;
    void *Event = nullptr;
    for (unsigned I = 0; I < S->NumAttributes; ++I) {
      const Attribute &Each = S->Attributes[I];
      if (Status Error = checkAttribute(*Kernel, *S, Each))
        return Error;
      IsCooperative |= Each.Kind == Attribute::Cooperative && Each.IsOn;
      if (Each.Kind == Attribute::DependentEvent)
        Event = Each.Event;
      if (Each.Kind == Attribute::ClusterSize)
        BlocksOfCluster = Each.Size.getVolume();
    }
    enqueue(S->Stream, [=, S = *S, Arguments = copyArguments(*Kernel, Values)] {
      execute(*Kernel, S, IsCooperative, BlocksOfCluster, Arguments);
    });
    if (Event)
      recordEvent(Event, S->Stream);
    return Success;
  });
}
ALIAS(cudaLaunchKernelExC, cudaLaunchKernelExC_ptsz)

API Status cudaLaunchKernel(const void *Key, Extent Grid, Extent Block,
                            uint8_t **Values, size_t Shared, void *Stream) {
  Shape S{Grid, Block, Shared, Stream};
  return cudaLaunchKernelExC(&S, Key, Values);
}
ALIAS(cudaLaunchKernel, cudaLaunchKernel_ptsz)
ALIAS(cudaLaunchKernel, __cudaLaunchKernel)
ALIAS(cudaLaunchKernel, __cudaLaunchKernel_ptsz)

API Status cudaLaunchCooperativeKernel(const void *Key, Extent Grid,
                                       Extent Block, uint8_t **Values,
                                       size_t Shared, void *Stream) {
  Attribute Cooperative{Attribute::Cooperative, {1}};
  Shape S{Grid, Block, Shared, Stream, &Cooperative, 1};
  return cudaLaunchKernelExC(&S, Key, Values);
}
ALIAS(cudaLaunchCooperativeKernel, cudaLaunchCooperativeKernel_ptsz)

API Status cuLaunchKernelEx(const Config<unsigned> *Given, const void *Key,
                            uint8_t **Values) {
  Shape S{Given->Grid,   Given->Block,      Given->SharedBytes,
          Given->Stream, Given->Attributes, Given->NumAttributes};
  return cudaLaunchKernelExC(&S, Key, Values);
}
ALIAS(cuLaunchKernelEx, cuLaunchKernelEx_ptsz)

API Status cuLaunchKernel(const void *Key, unsigned GridX, unsigned GridY,
                          unsigned GridZ, unsigned BlockX, unsigned BlockY,
                          unsigned BlockZ, unsigned Shared, void *Stream,
                          uint8_t **Values) {
  return cudaLaunchKernel(Key, {GridX, GridY, GridZ}, {BlockX, BlockY, BlockZ},
                          Values, Shared, Stream);
}
ALIAS(cuLaunchKernel, cuLaunchKernel_ptsz)

/// nvcc's code for <<<...>>> pushes the shape, and the kernel's stub pops it.
static thread_local std::vector<Shape> Pushed;

API Status __cudaPushCallConfiguration(Extent Grid, Extent Block, size_t Shared,
                                       void *Stream) {
  Pushed.push_back({Grid, Block, Shared, Stream});
  return Success;
}

API Status __cudaPopCallConfiguration(Extent *Grid, Extent *Block,
                                      size_t *Shared, void **Stream) {
  if (Pushed.empty())
    return InvalidConfiguration;
  const Shape &S = Pushed.back();
  std::tie(*Grid, *Block, *Shared, *Stream) =
      std::tie(S.Grid, S.Block, S.SharedBytes, S.Stream);
  Pushed.pop_back();
  return Success;
}
