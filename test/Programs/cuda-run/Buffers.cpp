//===- Buffers.cpp - Allocations and copies -------------------------------===//

#include "Modules.h"
#include <cstring>

using namespace cudarun;
using Kind = ptx::DeviceMemory::Kind;

static Status allocate(void **Out, size_t Size, Kind Is) {
  return call([&] {
    if (Size > TotalMemoryBytes - getMemory().getUsedBytes())
      return MemoryAllocation;
    *Out = Size == 0 ? nullptr : getMemory().allocate(Size, Is);
    return *Out || Size == 0 ? Success : MemoryAllocation;
  });
}

API Status cudaMalloc(void **Out, size_t Size) {
  return allocate(Out, Size, Kind::Device);
}
ALIAS(cudaMalloc, cudaMallocAsync)
ALIAS(cudaMalloc, cudaMallocAsync_ptsz)
API Status cudaMallocManaged(void **Out, size_t Size) {
  return allocate(Out, Size, Kind::Managed);
}
API Status cudaMallocHost(void **Out, size_t Size) {
  return allocate(Out, Size, Kind::Pinned);
}
ALIAS(cudaMallocHost, cudaHostAlloc)
API Status cudaMallocPitch(void **Out, size_t *Pitch, size_t Width,
                           size_t Height) {
  *Pitch = (Width + 511) / 512 * 512;
  return allocate(Out, *Pitch * Height, Kind::Device);
}

API Status cudaHostRegister(void *Start, size_t Size) {
  return call([&] {
    getMemory().add(Start, Size);
    return Success;
  });
}

API Status cudaFree(void *Start) {
  return call([&] {
    return !Start || getMemory().release(Start) ? Success : InvalidValue;
  });
}
ALIAS(cudaFree, cudaFreeHost)
ALIAS(cudaFree, cudaHostUnregister)

/// In a graph, the memory must outlast each launch, so it stays.
API Status cudaFreeAsync(void *Start, void *Stream) {
  return isCapturing(Stream) ? Success : cudaFree(Start);
}
ALIAS(cudaFreeAsync, cudaFreeAsync_ptsz)

API Status cudaHostGetDevicePointer(void **Out, void *Host) {
  return call([&] {
    *Out = Host;
    return getMemory().find(Host) ? Success : InvalidValue;
  });
}

API Status cudaMemGetInfo(size_t *Free, size_t *Total) {
  return call([&] {
    *Total = TotalMemoryBytes;
    *Free = *Total - getMemory().getUsedBytes();
    return Success;
  });
}

namespace {
struct PointerAttributes {
  enum : int { Unregistered, Host, Device, Managed } Type;
  int Ordinal;
  const void *OnDevice, *OnHost;
};
/// cudaMemcpyKind.
enum Direction : int { HostToHost, ToDevice, ToHost, WithinDevice, Inferred };
} // namespace

API Status cudaPointerGetAttributes(PointerAttributes *Out, const void *At) {
  return call([&] {
    const ptx::DeviceMemory::Block *Found = getMemory().find(At);
    if (!Found)
      *Out = {PointerAttributes::Unregistered, -2, nullptr, At};
    else if (Found->Is == Kind::Device)
      *Out = {PointerAttributes::Device, 0, At, nullptr};
    else if (Found->Is == Kind::Managed)
      *Out = {PointerAttributes::Managed, 0, At, At};
    else
      *Out = {PointerAttributes::Host, 0, At, At};
    return Success;
  });
}

static bool isValid(const void *At, size_t Pitch, size_t Width, size_t Height,
                    bool IsOnDevice) {
  return Width <= Pitch &&
         (getMemory().find(At, Pitch * (Height - 1) + Width) ||
          (!IsOnDevice && !getMemory().find(At)));
}

API Status cudaMemcpy2DAsync(char *To, size_t ToPitch, const char *From,
                             size_t FromPitch, size_t Width, size_t Height,
                             Direction Way, void *Stream) {
  return call([&] {
    if (Width == 0 || Height == 0)
      return Success;
    if (!isValid(To, ToPitch, Width, Height,
                 Way == ToDevice || Way == WithinDevice) ||
        !isValid(From, FromPitch, Width, Height,
                 Way == ToHost || Way == WithinDevice))
      return InvalidValue;
    return enqueue(Stream, [=] {
      for (size_t Row = 0; Row < Height; ++Row)
        std::memmove(To + Row * ToPitch, From + Row * FromPitch, Width);
    });
  });
}
ALIAS(cudaMemcpy2DAsync, cudaMemcpy2DAsync_ptsz)
API Status cudaMemcpy2D(char *To, size_t ToPitch, const char *From,
                        size_t FromPitch, size_t Width, size_t Height,
                        Direction Way) {
  return cudaMemcpy2DAsync(To, ToPitch, From, FromPitch, Width, Height, Way,
                           nullptr);
}
ALIAS(cudaMemcpy2D, cudaMemcpy2D_ptds)
API Status cudaMemcpyAsync(char *To, const char *From, size_t Size,
                           Direction Way, void *Stream) {
  return cudaMemcpy2DAsync(To, Size, From, Size, Size, 1, Way, Stream);
}
ALIAS(cudaMemcpyAsync, cudaMemcpyAsync_ptsz)
API Status cudaMemcpy(char *To, const char *From, size_t Size, Direction Way) {
  return cudaMemcpyAsync(To, From, Size, Way, nullptr);
}
ALIAS(cudaMemcpy, cudaMemcpy_ptds)

API Status cudaMemset2DAsync(char *To, size_t Pitch, int Byte, size_t Width,
                             size_t Height, void *Stream) {
  return call([&] {
    if (Width == 0 || Height == 0)
      return Success;
    if (!isValid(To, Pitch, Width, Height, /*IsOnDevice=*/true))
      return InvalidValue;
    return enqueue(Stream, [=] {
      for (size_t Row = 0; Row < Height; ++Row)
        std::memset(To + Row * Pitch, Byte, Width);
    });
  });
}
ALIAS(cudaMemset2DAsync, cudaMemset2DAsync_ptsz)
API Status cudaMemset2D(char *To, size_t Pitch, int Byte, size_t Width,
                        size_t Height) {
  return cudaMemset2DAsync(To, Pitch, Byte, Width, Height, nullptr);
}
ALIAS(cudaMemset2D, cudaMemset2D_ptds)
API Status cudaMemsetAsync(char *To, int Byte, size_t Size, void *Stream) {
  return cudaMemset2DAsync(To, Size, Byte, Size, 1, Stream);
}
ALIAS(cudaMemsetAsync, cudaMemsetAsync_ptsz)
API Status cudaMemset(char *To, int Byte, size_t Size) {
  return cudaMemsetAsync(To, Byte, Size, nullptr);
}
ALIAS(cudaMemset, cudaMemset_ptds)

/// Calls \p Use with the variable, if it has at least \p Size bytes.
static Status withSymbol(const void *Symbol, size_t Size,
                         const std::function<Status(char *, size_t)> &Use) {
  return call([&] {
    const ptx::Region *Variable = nullptr;
    if (Status Error = findVariable(Symbol, Variable))
      return Error;
    if (Size > Variable->Size)
      return InvalidValue;
    return Use(reinterpret_cast<char *>(ptx::toPointer(Variable->Address)),
               Variable->Size);
  });
}

API Status cudaGetSymbolAddress(void **Out, const void *Symbol) {
  return withSymbol(Symbol, 0, [&](char *Start, size_t) {
    *Out = Start;
    return Success;
  });
}
API Status cudaGetSymbolSize(size_t *Out, const void *Symbol) {
  return withSymbol(Symbol, 0, [&](char *, size_t Size) {
    *Out = Size;
    return Success;
  });
}

API Status cudaMemcpyToSymbolAsync(const void *Symbol, const char *From,
                                   size_t Size, size_t Offset, Direction Way,
                                   void *Stream) {
  return withSymbol(Symbol, Offset + Size, [&](char *Start, size_t) {
    return cudaMemcpyAsync(Start + Offset, From, Size, Way, Stream);
  });
}
ALIAS(cudaMemcpyToSymbolAsync, cudaMemcpyToSymbolAsync_ptsz)
API Status cudaMemcpyToSymbol(const void *Symbol, const char *From, size_t Size,
                              size_t Offset, Direction Way) {
  return cudaMemcpyToSymbolAsync(Symbol, From, Size, Offset, Way, nullptr);
}
ALIAS(cudaMemcpyToSymbol, cudaMemcpyToSymbol_ptds)

API Status cudaMemcpyFromSymbolAsync(char *To, const void *Symbol, size_t Size,
                                     size_t Offset, Direction Way,
                                     void *Stream) {
  return withSymbol(Symbol, Offset + Size, [&](char *Start, size_t) {
    return cudaMemcpyAsync(To, Start + Offset, Size, Way, Stream);
  });
}
ALIAS(cudaMemcpyFromSymbolAsync, cudaMemcpyFromSymbolAsync_ptsz)
API Status cudaMemcpyFromSymbol(char *To, const void *Symbol, size_t Size,
                                size_t Offset, Direction Way) {
  return cudaMemcpyFromSymbolAsync(To, Symbol, Size, Offset, Way, nullptr);
}
ALIAS(cudaMemcpyFromSymbol, cudaMemcpyFromSymbol_ptds)
