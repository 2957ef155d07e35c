//===- Modules.cpp - The kernels and variables of a program ---------------===//

#include "Modules.h"
#include "ELF.h"
#include "Fatbins.h"

using namespace cudarun;

namespace {
struct Module {
  const FatbinWrapper *Wrapper;
  /// Where the host keeps the address of each managed variable.
  std::map<std::string, void **> Managed = {};
  // These are empty until it is loaded.
  std::optional<LoadedCode> Code = {};
  std::optional<ptx::File> Source = {};
  std::optional<ELFFile> Cubin = {};
  std::map<std::string, int> RegisterCounts = {};

  Status load();
};

/// A kernel or a variable.
struct Symbol {
  Module *Home;
  std::string Name;
  std::optional<LoadedKernel> Kernel = {};
};
} // namespace

Status Module::load() {
  if (Source)
    return Success;
  Code = cudarun::load(*Wrapper, getGPU());
  if (!Code)
    return NoKernelImageForDevice;
  try {
    if (const char *Path = std::getenv(CodeVariable); Path && *Path)
      Code->PTX = ptx::readFile(Path);
    Source.emplace(Code->PTX, &getMemory());
  } catch (const std::runtime_error &Error) {
    giveUp(std::string("cannot read the program's PTX: ") + Error.what());
  }
  if (!Code->Cubin.empty())
    RegisterCounts = Cubin.emplace(Code->Cubin).getRegisterCounts();
  for (const auto &[Name, Address] : Managed)
    if (const ptx::Region *Variable = Source->Variables.find(Name))
      *Address = ptx::toPointer(Variable->Address);
  return Success;
}

/// By the host's address. A kernel is also there by its handle.
static std::map<const void *, Symbol *> &getSymbols() {
  static auto *Symbols = new std::map<const void *, Symbol *>;
  return *Symbols;
}

API Module *__cudaRegisterFatBinary(const FatbinWrapper *Wrapper) {
  return new Module{Wrapper};
}
API void __cudaRegisterFatBinaryEnd() {}
API void __cudaUnregisterFatBinary() {}

API void __cudaRegisterFunction(Module *Home, const void *OnHost, const char *,
                                const char *Name) {
  call([&] {
    auto *Added = new Symbol{Home, Name};
    getSymbols().insert({{OnHost, Added}, {Added, Added}});
    return Success;
  });
}
ALIAS(__cudaRegisterFunction, __cudaRegisterVar)

API void __cudaRegisterManagedVar(Module *Home, void **Address, const char *,
                                  const char *Name) {
  Home->Managed[Name] = Address;
}
API char __cudaInitModule(Module *Home) {
  return call([&] { return Home->load(); }) == Success;
}

API Status cudaGetKernel(const void **Out, const void *Stub) {
  return call([&] {
    auto Found = getSymbols().find(Stub);
    if (Found == getSymbols().end())
      return InvalidDeviceFunction;
    *Out = Found->second;
    return Success;
  });
}
ALIAS(cudaGetKernel, __cudaGetKernel)
ALIAS(cudaGetKernel, cudaGetFuncBySymbol)

/// Without a cubin, we cannot tell what ptxas would make of the kernel.
static LoadedKernel describeKernel(const Module &Home,
                                   const std::string &Name) {
  constexpr int UsualRegisters = 32;
  auto Counted = Home.RegisterCounts.find(Name);
  int Shared =
      Home.Cubin ? Home.Cubin->getSectionSize(".nv.shared." + Name) : 0;
  // From sm_90 on, the section includes what the system takes.
  if (Home.Code->BinaryVersion >= 90)
    Shared = std::max(Shared - getGPU().getReservedBytes(), 0);
  int Bound = Home.Source->Definitions.at(Name).MaxThreads;
  return {Name,
          &*Home.Source,
          Home.Code->BinaryVersion,
          Counted == Home.RegisterCounts.end() ? UsualRegisters
                                               : Counted->second,
          Shared,
          Bound == 0 ? GPU::MaxThreadsOfBlock : Bound,
          std::max(GPU::DefaultSharedBytes - Shared, 0)};
}

Status cudarun::findKernel(const void *Key, LoadedKernel *&Out) {
  auto Found = getSymbols().find(Key);
  if (Found == getSymbols().end())
    return InvalidDeviceFunction;
  auto &[Home, Name, Kernel] = *Found->second;
  if (Status Error = Home->load())
    return Error;
  if (!Home->Source->Definitions.count(Name))
    return InvalidDeviceFunction;
  if (!Kernel)
    Kernel = describeKernel(*Home, Name);
  Out = &*Kernel;
  return Success;
}

Status cudarun::findVariable(const void *OnHost, const ptx::Region *&Out) {
  auto Found = getSymbols().find(OnHost);
  if (Found == getSymbols().end())
    return InvalidSymbol;
  if (Status Error = Found->second->Home->load())
    return Error;
  Out = Found->second->Home->Source->Variables.find(Found->second->Name);
  return Out ? Success : InvalidSymbol;
}
