//===- ELF.cpp - Reading a program or a cubin -----------------------------===//

#include "ELF.h"
#include "Fatbins.h"
#include <elf.h>

using namespace cudarun;

ELFFile::ELFFile(std::string_view Bytes) {
  auto Header = readAt<Elf64_Ehdr>(Bytes, 0);
  Flags = Header.e_flags;
  auto GetSection = [&](size_t Index) {
    return readAt<Elf64_Shdr>(Bytes,
                              Header.e_shoff + Index * sizeof(Elf64_Shdr));
  };
  size_t Names = GetSection(Header.e_shstrndx).sh_offset;
  for (size_t I = 0; I < Header.e_shnum; ++I) {
    Elf64_Shdr Each = GetSection(I);
    Sections[&Bytes.at(Names + Each.sh_name)] = {
        Each.sh_type == SHT_NOBITS ? ""
                                   : Bytes.substr(Each.sh_offset, Each.sh_size),
        Each.sh_size};
  }
}

std::string_view ELFFile::getSection(const std::string &Name) const {
  auto Found = Sections.find(Name);
  return Found == Sections.end() ? "" : Found->second.first;
}

size_t ELFFile::getSectionSize(const std::string &Name) const {
  auto Found = Sections.find(Name);
  return Found == Sections.end() ? 0 : Found->second.second;
}

/// It has moved from the flags into a note, whose name has changed since.
int ELFFile::getSourceSM() const {
  for (const char *Name : {".note.nv.cuinfo", ".note.nv.cuver"})
    if (std::string_view Note = getSection(Name); !Note.empty())
      return readAt<uint16_t>(Note, 26);
  return Flags >> 16 & 0xFF;
}

/// An entry of .nv.info is a format, an attribute, and a value of 16 bits. In
/// the format 4, that value is the size of what follows.
std::map<std::string, int> ELFFile::getRegisterCounts() const {
  constexpr char HasSize = 4, RegisterCount = 0x2F;
  std::map<std::string, int> Counts;
  for (std::string_view Rest = getSection(".nv.info"); !Rest.empty();
       Rest.remove_prefix(
           4 + (Rest[0] == HasSize ? readAt<uint16_t>(Rest, 2) : 0))) {
    if (Rest[1] != RegisterCount)
      continue;
    auto Symbol = readAt<Elf64_Sym>(
        getSection(".symtab"), readAt<uint32_t>(Rest, 4) * sizeof(Elf64_Sym));
    Counts[&getSection(".strtab").at(Symbol.st_name)] = readAt<int>(Rest, 8);
  }
  return Counts;
}
