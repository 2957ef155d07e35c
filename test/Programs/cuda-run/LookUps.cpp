//===- LookUps.cpp - The driver's functions, by name ----------------------===//

#include "Runtime.h"
#include <cstring>
#include <dlfcn.h>

using namespace cudarun;

API Status cuGetProcAddress_v2(const char *Name, void **Out, int Version,
                               uint64_t, int *Outcome) {
  bool IsSecond =
      std::strcmp(Name, "cuGetProcAddress") == 0 && Version >= 12000;
  *Out = dlsym(dlopen("libcuda.so.1", RTLD_LAZY),
               IsSecond ? "cuGetProcAddress_v2" : Name);
  if (!*Out)
    giveUp(std::string("the call ") + Name + " is not modelled");
  if (Outcome)
    *Outcome = 0;
  return Success;
}
API Status cuGetProcAddress(const char *Name, void **Out, int Version,
                            uint64_t Flags) {
  return cuGetProcAddress_v2(Name, Out, Version, Flags, nullptr);
}
ALIAS(cuGetProcAddress_v2, cudaGetDriverEntryPointByVersion)
ALIAS(cuGetProcAddress_v2, cudaGetDriverEntryPointByVersion_ptsz)

API Status cudaGetDriverEntryPoint(const char *Name, void **Out, uint64_t Flags,
                                   int *Outcome) {
  return cuGetProcAddress_v2(Name, Out, 12000, Flags, Outcome);
}
ALIAS(cudaGetDriverEntryPoint, cudaGetDriverEntryPoint_ptsz)
