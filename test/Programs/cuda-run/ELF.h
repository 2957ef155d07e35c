//===- ELF.h - Reading a program or a cubin ---------------------*- C++ -*-===//

#ifndef CUDA_RUN_ELF_H
#define CUDA_RUN_ELF_H

#include <map>
#include <string>
#include <string_view>

namespace cudarun {

/// The bytes must outlive it.
class ELFFile {
public:
  explicit ELFFile(std::string_view Bytes);

  /// Empty if there is none, or if it takes no room in the file.
  std::string_view getSection(const std::string &Name) const;
  /// 0 if there is none.
  size_t getSectionSize(const std::string &Name) const;
  /// For a cubin: how many registers a thread of each function takes.
  std::map<std::string, int> getRegisterCounts() const;
  /// For a cubin: the number of the .target of its PTX.
  int getSourceSM() const;

private:
  uint32_t Flags;
  std::map<std::string, std::pair<std::string_view, size_t>> Sections;
};

} // namespace cudarun

#endif // CUDA_RUN_ELF_H
