//===- HostPart.cpp - The GPU as host code sees it ------------------------===//
//
// wrap has the user's compiler build this folder, and links it into their
// objects. So it uses only the C library. All that it exports is weak and
// hidden: the first copy in a link serves that link, and no other library.
//
//===----------------------------------------------------------------------===//

#include "BlockStateSize.h"
#include "Kernels.h"
#include "Libraries.h"
#include "TensorMap.h"

using namespace nvptx_ext_host;

// Each hook has two names: CUDA's own, which may lose to a static library, and
// one with our prefix.
#define HOOK(Home, Result, Name, Parameters, Answer)                           \
  extern "C" [[gnu::weak]] Result hook##Name Parameters asm(                   \
      NVPTX_EXT_HOOK_PREFIX #Name);                                            \
  NAME_IN_##Home(Result, Name, Parameters)
#define NAME_IN_Runtime(Result, Name, Parameters)                              \
  extern "C"                                                                   \
      [[gnu::weak,                                                             \
        gnu::alias(NVPTX_EXT_HOOK_PREFIX #Name)]] Result Name Parameters;
#define NAME_IN_Driver NAME_IN_Runtime
#define NAME_IN_PyTorch NAME_IN_Runtime
// The static runtime calls dlsym too, and must get the real one.
#define NAME_IN_System(Result, Name, Parameters)
#include "Hooks.def"

namespace {
struct Hook {
  Library Home;
  const char *Name;
  /// Three functions: our hook, the one that the linker chose for CUDA's name,
  /// and CUDA's real one.
  void *Ours, *Linked, *Real;
};

enum HookID {
#define HOOK(Home, Result, Name, Parameters, Answer) ID##Name,
#include "Hooks.def"
};
} // namespace

static Hook Hooks[] = {
#define HOOK(Home, Result, Name, Parameters, Answer)                           \
  {Library::Home, #Name, reinterpret_cast<void *>(&hook##Name),                \
   reinterpret_cast<void *>(&(Name)), nullptr},
#include "Hooks.def"
};

static void *findReal(Hook &H) {
  void *Real = __atomic_load_n(&H.Real, __ATOMIC_RELAXED);
  if (Real)
    return Real;
  Real = H.Linked != H.Ours ? H.Linked : findInLibrary(H.Home, H.Name);
  if (!Real) {
    fprintf(stderr, "nvptx-ext: error: no library of this program has %s\n",
            H.Name);
    _Exit(EXIT_FAILURE);
  }
  __atomic_store_n(&H.Real, Real, __ATOMIC_RELAXED);
  return Real;
}
#define REAL(Name)                                                             \
  reinterpret_cast<decltype(&hook##Name)>(findReal(Hooks[ID##Name]))

template <typename Fn> static Fn *findInDriver(const char *Name) {
  return reinterpret_cast<Fn *>(findInLibrary(Library::Driver, Name));
}

//===--- The real GPU -----------------------------------------------------===//

using AttributeFunction = int(int *Out, int Which, int Device);

/// These give 0 if CUDA cannot tell.
static int getChip(AttributeFunction *Get, int Device) {
  int Major = 0, Minor = 0;
  return Get(&Major, MajorAttribute, Device) == Success &&
                 Get(&Minor, MinorAttribute, Device) == Success
             ? 10 * Major + Minor
             : 0;
}

static int getChipByDriver(int Device) {
  return getChip(REAL(cuDeviceGetAttribute), Device);
}

static int getChipOfContext() {
  int Device = 0;
  auto *GetDevice = findInDriver<int(int *)>("cuCtxGetDevice");
  return GetDevice && GetDevice(&Device) == Success ? getChipByDriver(Device)
                                                    : 0;
}

static int getChipOfRuntime() {
  int Device = 0;
  return cudaGetDevice && cudaGetDevice(&Device) == Success
             ? getChip(REAL(cudaDeviceGetAttribute), Device)
             : 0;
}

//===--- Questions --------------------------------------------------------===//

static int changeCapability(int Status, int *Major, int *Minor) {
  if (int SM = Status == Success ? getBelieved(10 * *Major + *Minor) : 0) {
    *Major = SM / 10;
    *Minor = SM % 10;
  }
  return Status;
}

static int getDeviceAttribute(AttributeFunction *Real, int *Out, int Which,
                              int Device) {
  int Status = Real(Out, Which, Device);
  if (Status != Success || (Which != MajorAttribute && Which != MinorAttribute))
    return Status;
  if (int SM = getBelieved(getChip(Real, Device)))
    *Out = Which == MajorAttribute ? SM / 10 : SM % 10;
  return Status;
}

/// PyTorch caches the properties of each device. Its cache must go on showing
/// the real GPU.
static Properties *copyProperties(Properties *Real) {
  if (getBelieved(10 * Real->Major + Real->Minor) == 0)
    return Real;
  static struct Copy {
    const Properties *Of;
    Copy *Next;
    Properties Changed;
    char ReservedInCUDA12[24];
  } *Copies;
  Copy *First = __atomic_load_n(&Copies, __ATOMIC_ACQUIRE);
  for (Copy *Each = First; Each; Each = Each->Next)
    if (Each->Of == Real)
      return &Each->Changed;
  Copy *New = &(*allocate<Copy>() = {Real, First, *Real, {}});
  changeCapability(Success, &New->Changed.Major, &New->Changed.Minor);
  while (!__atomic_compare_exchange_n(&Copies, &New->Next, New, false,
                                      __ATOMIC_RELEASE, __ATOMIC_RELAXED))
    ;
  return &New->Changed;
}

/// CUB needs ptxVersion to be an architecture that the file was compiled for.
static int getPTXVersion(const NVPTXExtFile &File, int GPU, int Reported) {
  if (const NVPTXExtView *View = findView(File, GPU))
    return View->Source;
  // A chip that we do not know may compile PTX whose target we have raised.
  int Nearest = 0;
  for (const int *SM = File.Architectures; *SM != 0; ++SM)
    if (*SM <= Reported && *SM > Nearest)
      Nearest = *SM;
  return Nearest != 0 ? Nearest : Reported;
}

static int changeVersion(int Status, int *Out, int Which, const void *Key,
                         int GPU) {
  const KnownKernel *Kernel = findKernel(Key);
  if (Status != Success || !Kernel)
    return Status;
  int Believed = getBelieved(GPU);
  if (Which == PTXVersionAttribute)
    *Out = getPTXVersion(*Kernel->File, GPU, *Out);
  else if (Which == BinaryVersionAttribute && Believed != 0)
    *Out = Believed;
  return Status;
}

static int changeVersions(int Status, KernelAttributes *Out, const void *Key) {
  if (Status != Success)
    return Status;
  int GPU = getChipOfRuntime();
  changeVersion(Status, &Out->PTXVersion, PTXVersionAttribute, Key, GPU);
  return changeVersion(Status, &Out->BinaryVersion, BinaryVersionAttribute, Key,
                       GPU);
}

//===--- Tensor maps ------------------------------------------------------===//

/// Whether our code stands in on \p GPU for what came with Hopper.
static bool standsInForHopper(int GPU) {
  return GPU < Hopper && HasOurCode[GPU];
}

/// The driver only returns a status, which programs rarely explain.
template <typename RealT, typename OursT, typename... Ts>
static int changeTensorMap(RealT *Real, OursT *Ours, Ts... Values) {
  int GPU = getChipOfContext();
  if (!standsInForHopper(GPU != 0 ? GPU : getChipOfRuntime()))
    return Real(Values...);
  const char *Rule = Ours(Values...);
  if (Rule)
    fprintf(stderr, "nvptx-ext: error: a tensor map is refused: %s\n", Rule);
  return Rule ? InvalidValue : Success;
}

//===--- Shared memory ----------------------------------------------------===//

/// What the kernel \p Key asks for, if we have changed its code.
static const KnownKernel *measureKernel(const void *Key,
                                        KernelAttributes &Needs) {
  const KnownKernel *Kernel = findKernel(Key);
  return Kernel && findView(*Kernel->File, getChipOfRuntime()) &&
                 REAL(cudaFuncGetAttributes)(&Needs, Kernel->Stub) == Success
             ? Kernel
             : nullptr;
}

static void explainIfTooLarge(const KnownKernel &Kernel, size_t StaticBytes,
                              size_t DynamicBytes) {
  int Device = 0, Most = 0;
  if (cudaGetDevice(&Device) == Success &&
      REAL(cudaDeviceGetAttribute)(&Most, MostSharedAttribute, Device) ==
          Success &&
      StaticBytes + DynamicBytes > size_t(Most))
    fprintf(stderr,
            "nvptx-ext: error: the kernel %s needs %zu bytes of shared memory, "
            "and this sm_%d has %d for a block; build it with smaller tiles or "
            "fewer stages\n",
            Kernel.Name, StaticBytes + DynamicBytes, getChipOfRuntime(), Most);
}

template <typename Fn>
static int setKernelAttribute(Fn *Real, const void *Key, int Which, int Value,
                              int (*FindGPU)()) {
  // A launch with larger clusters is refused anyway.
  bool IsSize =
      Which >= ClusterWidthAttribute && Which <= ClusterDepthAttribute;
  if ((Which == LargeClustersAttribute || Which == ClusterPolicyAttribute ||
       (IsSize && Value <= 1)) &&
      standsInForHopper(FindGPU()))
    return Success;
  int Status = Real(Key, Which, Value);
  KernelAttributes Needs;
  if (Status == InvalidValue && Which == DynamicSharedAttribute && Value > 0)
    if (const KnownKernel *Kernel = measureKernel(Key, Needs))
      explainIfTooLarge(*Kernel, Needs.SharedBytes, Value);
  return Status;
}

/// A launch of up to 48 KB need not ask for its memory. If it fails because we
/// have added some, this asks for it. Returns whether to launch again.
static bool makeRoom(const void *Key, size_t DynamicBytes) {
  KernelAttributes Needs;
  const KnownKernel *Kernel = measureKernel(Key, Needs);
  if (!Kernel || DynamicBytes <= size_t(Needs.MaxDynamicSharedBytes))
    return false;
  explainIfTooLarge(*Kernel, Needs.SharedBytes, DynamicBytes);
  return Needs.SharedBytes >= nvptx_ext::BlockStateBytes &&
         Needs.SharedBytes + DynamicBytes <=
             DefaultSharedBytes + nvptx_ext::BlockStateBytes &&
         REAL(cudaFuncSetAttribute)(Kernel->Stub, DynamicSharedAttribute,
                                    int(DynamicBytes)) == Success;
}

//===--- Launches ---------------------------------------------------------===//

static void checkAgreement() {
  if (HasDissent)
    getBelieved(getChipOfRuntime());
}

/// \p Start makes the launch, and returns its status.
template <typename Fn>
static int launch(const void *Key, Extent Block, size_t SharedBytes, Fn Start) {
  int Status = Start();
  if (Status == InvalidValue && makeRoom(Key, SharedBytes)) {
    cudaGetLastError();
    Status = Start();
  }
  KernelAttributes Needs;
  if (const KnownKernel *Kernel =
          Status == OutOfResources ? measureKernel(Key, Needs) : nullptr)
    fprintf(stderr,
            "nvptx-ext: error: the kernel %s cannot launch with %u threads in "
            "a block: with its emulations for sm_%d it takes %d registers, "
            "which allow only %d; give it __launch_bounds__(%u), or pass "
            "-maxrregcount to nvcc\n",
            Kernel->Name, Block.getVolume(), getChipOfRuntime(),
            Needs.NumRegisters, Needs.MaxThreads, Block.getVolume());
  return Status;
}

static bool needsHopper(const LaunchAttribute &Attribute) {
  return Attribute.Kind == LaunchAttribute::ClusterSize ||
         Attribute.Kind == LaunchAttribute::ClusterPolicy ||
         Attribute.Kind == LaunchAttribute::PreferredClusterSize ||
         Attribute.Kind == LaunchAttribute::DependentLaunch ||
         Attribute.Kind == LaunchAttribute::DependentEvent;
}

static int getChipFor(const RuntimeLaunch &) { return getChipOfRuntime(); }
static int getChipFor(const DriverLaunch &) { return getChipOfContext(); }
static auto *getEventRecorder(const RuntimeLaunch &) { return cudaEventRecord; }
static auto *getEventRecorder(const DriverLaunch &) {
  return findInDriver<decltype(cudaEventRecord)>("cuEventRecord");
}

/// Below sm_90, leaves out the attributes for clusters and dependent launches.
template <typename Fn, typename LaunchT, typename... Ts>
static int launchWithAttributes(Fn *Real, void *DefaultStream,
                                const LaunchT *Given, const void *Key,
                                Ts... Values) {
  checkAgreement();
  if (!Given)
    return Real(Given, Key, Values...);
  bool AsksForHopper = false;
  for (unsigned I = 0; I < Given->NumAttributes; ++I)
    AsksForHopper |= needsHopper(Given->Attributes[I]);
  int GPU = AsksForHopper ? getChipFor(*Given) : Hopper;
  const KnownKernel *Kernel = findKernel(Key);
  if (GPU >= Hopper ||
      (getBelieved(GPU) == 0 && !(Kernel && findView(*Kernel->File, GPU))))
    return launch(Key, Given->Block, Given->SharedBytes,
                  [&] { return Real(Given, Key, Values...); });

  LaunchT Plain = *Given;
  Plain.Attributes = allocate<LaunchAttribute>(Given->NumAttributes);
  Plain.NumAttributes = 0;
  void *Event = nullptr;
  for (unsigned I = 0; I < Given->NumAttributes; ++I) {
    const LaunchAttribute &Each = Given->Attributes[I];
    if (!needsHopper(Each)) {
      Plain.Attributes[Plain.NumAttributes++] = Each;
    } else if (Each.Kind == LaunchAttribute::DependentEvent) {
      Event = Each.Event;
    } else if (Each.Kind == LaunchAttribute::ClusterSize &&
               Each.Size.getVolume() > 1) {
      fprintf(stderr,
              "nvptx-ext: error: the kernel %s cannot launch in clusters of %u "
              "blocks, because this GPU is really an sm_%d; only clusters of "
              "one block work there\n",
              Kernel ? Kernel->Name : "of this launch", Each.Size.getVolume(),
              GPU);
      // Launching an empty grid fails, which makes CUDA set its own last error.
      Plain.Grid = {0, 0, 0};
    }
  }
  int Status = launch(Key, Plain.Block, Plain.SharedBytes,
                      [&] { return Real(&Plain, Key, Values...); });
  free(Plain.Attributes);
  // The event may come as late as the end of the kernel.
  if (Status == Success && Event)
    return getEventRecorder(Plain)(Event,
                                   Plain.Stream ? Plain.Stream : DefaultStream);
  return Status;
}

//===--- Look-ups ---------------------------------------------------------===//

/// Our function for \p Name, which a look-up has found at \p Real. Of the
/// runtime, which may be another link's, only its own look-ups count.
static void *replaceSymbol(const char *Name, void *Real) {
  bool LooksUp = strstr(Name, "cudaGetDriverEntryPoint") == Name;
  for (Hook &Each : Hooks) {
    if (Real && (LooksUp || Each.Home == Library::Driver) &&
        strcmp(Each.Name, Name) == 0) {
      __atomic_store_n(&Each.Real, Real, __ATOMIC_RELAXED);
      return Each.Ours;
    }
  }
  return Real;
}

/// The caller gives a name without the suffix of its version or its stream.
static int replaceEntryPoint(int Status, const char *Name, void **Out,
                             int Version, uint64_t Flags, bool IsPerThread) {
  if (Status != Success)
    return Status;
  if (strcmp(Name, "cuGetProcAddress") == 0 && Version >= CUDA12)
    Name = "cuGetProcAddress_v2";
  else if (strcmp(Name, "cuLaunchKernelEx") == 0 &&
           (Flags == 0 ? IsPerThread : Flags == PerThreadFlag))
    Name = "cuLaunchKernelEx_ptsz";
  *Out = replaceSymbol(Name, *Out);
  return Status;
}

//===--- What the link sees -----------------------------------------------===//

#define HOOK(Home, Result, Name, Parameters, Answer)                           \
  Result hook##Name Parameters {                                               \
    auto *Real = REAL(Name);                                                   \
    return Answer;                                                             \
  }
#include "Hooks.def"

[[gnu::weak]] void NVPTXExtAddFile(const NVPTXExtFile *File) { addFile(*File); }

[[gnu::weak]] void NVPTXExtExpectKernel(const NVPTXExtFile *File) {
  FileOfNextKernel = File;
}
