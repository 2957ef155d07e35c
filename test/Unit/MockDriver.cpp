//===- MockDriver.cpp - A libcuda.so.1 that runs on the CPU ---------------===//
//
// Lets the host side of the GPU check be tested without a GPU. It is an sm_90
// whose driver, as that of CUDA 13.0, knows PTX up to 9.0. The kernel map_F
// runs the function F in the executor, and so do the kernels of matrix
// products and those that check copies. Any other kernel does nothing.
//
// MOCK_GPU=none finds no device, MOCK_GPU=old knows PTX only up to 8.0, and
// MOCK_GPU=faulty flips a bit of the first thread's result.
//
//===----------------------------------------------------------------------===//

#include "DriverAPI.h"
#include "Executor.h"
#include "Job.h"
#include <cstdio>
#include <cstdlib>
#include <list>
#include <map>

using namespace ptx;

static constexpr int NoDevice = 100, UnsupportedVersion = 222, NotFound = 500;

static bool isMode(std::string_view Mode) {
  const char *Value = std::getenv("MOCK_GPU");
  return Value && Mode == Value;
}

int cuInit(unsigned) { return isMode("none") ? NoDevice : 0; }
int cuGetErrorName(int Error, const char **Name) {
  *Name = Error == NoDevice             ? "CUDA_ERROR_NO_DEVICE"
          : Error == UnsupportedVersion ? "CUDA_ERROR_UNSUPPORTED_PTX_VERSION"
                                        : "CUDA_ERROR_NOT_FOUND";
  return 0;
}
int cuDeviceGet(int *Device, int) { return *Device = 0; }
int cuDeviceGetName(char *Name, int Size, int) {
  return std::snprintf(Name, Size, "mock") < 0;
}
int cuDeviceGetAttribute(int *Value, int Attribute, int) {
  *Value = Attribute == gpu::ComputeCapabilityMajor ? 9 : 0;
  return 0;
}
int cuDevicePrimaryCtxRetain(void **, int) { return 0; }
int cuCtxSetCurrent(void *) { return 0; }
int cuCtxSynchronize() { return 0; }

namespace {
struct LoadedModule {
  std::string Text;
  std::map<std::string, Function> ByKernel = {};
};
struct LoadedKernel {
  const LoadedModule &M;
  std::string Name;
};
} // namespace

int cuModuleLoadDataEx(void **Handle, const void *Image, unsigned NumOptions,
                       int *Options, void **Values) {
  static std::list<LoadedModule> Modules;
  LoadedModule &M =
      Modules.emplace_back(LoadedModule{static_cast<const char *>(Image)});
  std::string Version = M.Text.substr(M.Text.find("\n.version ") + 10, 3);
  if (Version > (isMode("old") ? "8.0" : "9.0")) {
    for (unsigned I = 0; I < NumOptions; ++I)
      if (Options[I] == gpu::ErrorLogBuffer)
        std::snprintf(static_cast<char *>(Values[I]), 32,
                      "Unsupported .version %s", Version.c_str());
    return UnsupportedVersion;
  }
  if (M.Text.find(".entry map_") != std::string::npos)
    for (Function &F : parseFunctions(M.Text))
      M.ByKernel["map_" + F.Name] = std::move(F);
  *Handle = &M;
  return 0;
}
int cuModuleGetFunction(void **Handle, void *From, const char *Name) {
  auto &M = *static_cast<LoadedModule *>(From);
  if (M.Text.find(std::string(".entry ") + Name + "(") == std::string::npos)
    return NotFound;
  static std::list<LoadedKernel> Kernels;
  *Handle = &Kernels.emplace_back(LoadedKernel{M, Name});
  return 0;
}

/// An address is an index into this.
static std::vector<std::vector<uint64_t>> Buffers;

int cuMemAlloc_v2(uint64_t *Address, size_t Size) {
  *Address = Buffers.size();
  Buffers.emplace_back((Size + 7) / 8);
  return 0;
}
int cuMemFree_v2(uint64_t Address) {
  Buffers.at(Address) = {};
  return 0;
}
int cuMemcpyHtoD_v2(uint64_t To, const void *From, size_t Size) {
  std::memcpy(Buffers.at(To).data(), From, Size);
  return 0;
}
int cuMemcpyDtoH_v2(void *To, uint64_t From, size_t Size) {
  std::memcpy(To, Buffers.at(From).data(), Size);
  return 0;
}

static std::vector<uint64_t> &getBuffer(void *Parameter) {
  return Buffers.at(*static_cast<uint64_t *>(Parameter));
}

static void runJob(const LoadedKernel &K, std::array<unsigned, 2> Grid,
                   unsigned Block, void **Parameters) {
  bool IsGemm = startsWith(K.Name, "gemm_");
  Job Work{K.Name, Grid, Block, {}, 0};
  Work.Inputs.resize(K.Name == "gemm_nvfp4"           ? 4
                     : startsWith(K.Name, "product_") ? 1
                                                      : 2);
  for (Buffer &Input : Work.Inputs) {
    const std::vector<uint64_t> &Given = getBuffer(*Parameters++);
    Input.resize(2 * Given.size());
    std::memcpy(Input.data(), Given.data(), 4 * Input.size());
  }
  std::vector<uint64_t> &Output = getBuffer(*Parameters++);
  Work.OutputWords = 2 * Output.size();
  while (IsGemm && Work.Numbers.size() < 3)
    Work.Numbers.push_back(*static_cast<uint32_t *>(*Parameters++));
  std::memcpy(Output.data(), runInExecutor(K.M.Text, Work).data(),
              4 * Work.OutputWords);
  Output[0] ^= isMode("faulty") << 30;
}

int cuLaunchKernel(void *Handle, unsigned GridX, unsigned GridY, unsigned,
                   unsigned BlockX, unsigned, unsigned, unsigned, void *,
                   void **Parameters, void **) {
  const auto &K = *static_cast<LoadedKernel *>(Handle);
  if (startsWith(K.Name, "product_") || startsWith(K.Name, "gemm_") ||
      startsWith(K.Name, "copy_"))
    runJob(K, {GridX, GridY}, BlockX, Parameters);
  auto Found = K.M.ByKernel.find(K.Name);
  if (Found == K.M.ByKernel.end())
    return 0;
  const Function &F = Found->second;
  auto Array = [&](int I) { return getBuffer(Parameters[I]).data(); };
  Executor E(F);
  for (unsigned I = 0; I < GridX * BlockX; I += NumLanes) {
    E.setArgument(0, 0, 64, Array(0) + I);
    E.setArgument(1, 0, 64, Array(1) + I);
    E.run(Approx::Low);
    E.getResult(0, F.ResultBits, Array(2) + I);
  }
  Array(2)[0] ^= isMode("faulty");
  return 0;
}
