//===- DeviceMemory.cpp - The memory of a whole program -------------------===//

#include "DeviceMemory.h"
#include <cstdlib>
#include <cstring>

using namespace ptx;

uint8_t *DeviceMemory::allocate(uint64_t Size, Kind Is) {
  // cudaMalloc promises this alignment, and programs read up to a multiple of
  // it.
  constexpr uint64_t Alignment = 256;
  Size = (Size + Alignment - 1 + (Size == 0)) / Alignment * Alignment;
  // The gap keeps an access beyond the end out of the next block.
  auto *Start =
      static_cast<uint8_t *>(std::aligned_alloc(Alignment, Size + Alignment));
  if (!Start)
    return nullptr;
  std::memset(Start, 0xA5, Size);
  Blocks[Start] = {Start, Size, Is};
  return Start;
}

void DeviceMemory::add(void *Start, uint64_t Size) {
  Blocks[Start] = {static_cast<uint8_t *>(Start), Size, Kind::Registered};
}

bool DeviceMemory::release(void *Start) {
  auto Found = Blocks.find(Start);
  if (Found == Blocks.end())
    return false;
  if (Found->second.Is != Kind::Registered)
    std::free(Start);
  Blocks.erase(Found);
  return true;
}

const DeviceMemory::Block *DeviceMemory::find(const void *Address,
                                              uint64_t Size) const {
  auto After = Blocks.upper_bound(Address);
  if (After == Blocks.begin())
    return nullptr;
  const Block &Near = std::prev(After)->second;
  uint64_t Offset = static_cast<const uint8_t *>(Address) - Near.Start;
  return Offset < Near.Size && Size <= Near.Size - Offset ? &Near : nullptr;
}

uint64_t DeviceMemory::getUsedBytes() const {
  uint64_t Total = 0;
  for (const auto &[Start, Each] : Blocks)
    Total += Each.Size;
  return Total;
}
