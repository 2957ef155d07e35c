//===- Libraries.h - Finding the real functions -----------------*- C++ -*-===//

#ifndef NVPTX_EXT_WRAP_HOSTPART_LIBRARIES_H
#define NVPTX_EXT_WRAP_HOSTPART_LIBRARIES_H

#include <dlfcn.h>
#include <string.h>

// Before glibc 2.34 these are in libdl, which CUDA's runtime loads but which
// the link may not name.
#pragma weak dladdr
#pragma weak dlopen
#pragma weak dlsym

extern "C" {
[[gnu::visibility("default")]] int cudaGetDevice(int *Device);
[[gnu::visibility("default")]] int cudaGetLastError();
[[gnu::visibility("default")]] int cudaEventRecord(void *Event, void *Stream);
}
// A program that uses only the driver lacks these functions. In any other
// program, our references to them keep the runtime linked, even if we define
// every other function that the program calls.
#ifndef NVPTX_EXT_USES_RUNTIME
#pragma weak cudaGetDevice
#pragma weak cudaGetLastError
#pragma weak cudaEventRecord
#endif

namespace nvptx_ext_host {

enum class Library { Runtime, Driver, PyTorch, System };

/// The path of the libcudart that holds \p Function, or null.
static const char *findRuntimeOf(void *Function) {
  Dl_info Place;
  return Function && dladdr(Function, &Place) != 0 &&
                 strstr(Place.dli_fname, "libcudart")
             ? Place.dli_fname
             : nullptr;
}

/// Our own definitions are hidden, so this does not find them.
static void *findInLibrary(Library Home, const char *Name) {
  void *Found = dlsym(RTLD_DEFAULT, Name), *Handle = nullptr;
  if (Home == Library::Driver && !Found)
    Handle = dlopen("libcuda.so.1", RTLD_LAZY);
  // A process may hold two runtimes. Only one knows our kernels.
  if (Home == Library::Runtime && findRuntimeOf(Found))
    if (const char *Own =
            findRuntimeOf(reinterpret_cast<void *>(&cudaGetDevice)))
      Handle = dlopen(Own, RTLD_LAZY | RTLD_NOLOAD);
  return Handle ? dlsym(Handle, Name) : Found;
}

} // namespace nvptx_ext_host

#endif // NVPTX_EXT_WRAP_HOSTPART_LIBRARIES_H
