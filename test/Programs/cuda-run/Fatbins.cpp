//===- Fatbins.cpp - The images of a program ------------------------------===//

#include "Fatbins.h"
#include "ELF.h"
#include "Function.h"
#include "Runtime.h"
#include <dlfcn.h>
#include <link.h>
#include <regex>

using namespace cudarun;

namespace {
struct Image {
  bool IsCubin;
  int SM;
  /// 0, or 1 for an 'f' target, or 2 for an 'a' target.
  int Narrowness;
  /// With its header.
  std::string_view Bytes;
};

enum ImageFlags : uint64_t {
  IsLZ4 = 0x2000,
  IsZstd = 0x8000,
  IsArchSpecific = 0x100000,
  IsFamilySpecific = 0x200000
};
} // namespace

static std::string_view measureFatbin(const char *Start) {
  std::string_view Header(Start, 16);
  return {Start, readAt<uint16_t>(Header, 6) + readAt<uint64_t>(Header, 8)};
}

static std::vector<Image> listImages(const char *Fatbin) {
  std::vector<Image> Images;
  std::string_view Rest = measureFatbin(Fatbin);
  Rest.remove_prefix(readAt<uint16_t>(Rest, 6));
  while (!Rest.empty()) {
    auto Kind = readAt<uint16_t>(Rest, 0);
    auto Flags = readAt<uint64_t>(Rest, 40);
    size_t Size = readAt<uint32_t>(Rest, 4) + readAt<uint64_t>(Rest, 8);
    // The other kinds are for link-time optimization.
    if (Kind == 1 || Kind == 2)
      Images.push_back({Kind == 2, readAt<int>(Rest, 28),
                        Flags & IsArchSpecific     ? 2
                        : Flags & IsFamilySpecific ? 1
                                                   : 0,
                        Rest.substr(0, Size)});
    Rest.remove_prefix(Size);
  }
  return Images;
}

static void decompress(const char *Library, const char *Name, bool IsZstd,
                       std::string_view Packed, std::string &Out) {
  void *Handle = dlopen(Library, RTLD_LAZY);
  void *Function = Handle ? dlsym(Handle, Name) : nullptr;
  if (!Function)
    giveUp(std::string("the program's images need ") + Library);
  size_t Size =
      IsZstd
          ? reinterpret_cast<size_t (*)(char *, size_t, const char *, size_t)>(
                Function)(Out.data(), Out.size(), Packed.data(), Packed.size())
          : reinterpret_cast<int (*)(const char *, char *, int, int)>(Function)(
                Packed.data(), Out.data(), Packed.size(), Out.size());
  if (Size != Out.size())
    giveUp("an image of the program is damaged");
}

static std::string unpack(const Image &Code) {
  auto Flags = readAt<uint64_t>(Code.Bytes, 40);
  std::string_view Body = Code.Bytes.substr(readAt<uint32_t>(Code.Bytes, 4));
  std::string Out(Body);
  if (Flags & (IsLZ4 | IsZstd)) {
    Out.resize(readAt<uint64_t>(Code.Bytes, 56));
    Body = Body.substr(0, readAt<uint32_t>(Code.Bytes, 16));
    if (Flags & IsZstd)
      decompress("libzstd.so.1", "ZSTD_decompress", true, Body, Out);
    else
      decompress("liblz4.so.1", "LZ4_decompress_safe", false, Body, Out);
  }
  if (!Code.IsCubin)
    Out.erase(Out.find_last_not_of('\0') + 1);
  return Out;
}

static bool fits(const Image &Code, const GPU &Played) {
  bool IsOfFamily = Code.SM / 10 == Played.SM / 10;
  if (Code.SM >= Played.SM || Code.Narrowness == 2)
    return Code.SM == Played.SM;
  if (!Code.IsCubin)
    return Code.Narrowness == 0 || IsOfFamily;
  // NVIDIA promises no cubin across Tegra and desktop chips.
  const GPU *Intended = findGPU(("sm_" + std::to_string(Code.SM)).c_str());
  return IsOfFamily && !Played.IsTegra && !(Intended && Intended->IsTegra);
}

/// A cubin comes before PTX, and then the newer image before the older.
static std::optional<Image> choose(const char *Fatbin, const GPU &Played,
                                   bool TakesCubins = true) {
  std::optional<Image> Best;
  for (const Image &Each : listImages(Fatbin))
    if (fits(Each, Played) && (TakesCubins || !Each.IsCubin) &&
        (!Best || std::tie(Each.IsCubin, Each.SM, Each.Narrowness) >
                      std::tie(Best->IsCubin, Best->SM, Best->Narrowness)))
      Best = Each;
  return Best;
}

/// wrap keeps the PTX of its cubins in a section that is not loaded. Each entry
/// is the FNV-1a hash of a cubin, and then a fatbin with the PTX.
static std::optional<std::string> findArchivedPTX(const char *Fatbin,
                                                  std::string_view Cubin) {
  uint64_t Hash = 0xCBF29CE484222325;
  for (unsigned char Byte : Cubin.substr(0, Cubin.find_last_not_of('\0') + 1))
    Hash = (Hash ^ Byte) * 0x100000001B3;
  Dl_info Place;
  link_map *Library = nullptr;
  dladdr1(Fatbin, &Place, reinterpret_cast<void **>(&Library), RTLD_DL_LINKMAP);
  static auto *Archives = new std::map<const link_map *, std::string>;
  auto [Archive, IsNew] = Archives->try_emplace(Library);
  if (IsNew) {
    std::string Holder = ptx::readFile(
        Library && *Library->l_name ? Library->l_name : "/proc/self/exe");
    Archive->second = ELFFile(Holder).getSection(".nvptx_ext.ptx");
  }
  for (std::string_view Rest = Archive->second; !Rest.empty();
       Rest.remove_prefix(8 + measureFatbin(Rest.data() + 8).size()))
    if (readAt<uint64_t>(Rest, 0) == Hash)
      return unpack(listImages(Rest.data() + 8).at(0));
  return std::nullopt;
}

static std::string findPTX(const char *Fatbin, const Image &Chosen) {
  if (!Chosen.IsCubin)
    return unpack(Chosen);
  std::string Cubin = unpack(Chosen);
  if (std::optional<std::string> Archived = findArchivedPTX(Fatbin, Cubin))
    return *Archived;
  int SourceSM = ELFFile(Cubin).getSourceSM();
  for (const Image &Each : listImages(Fatbin))
    if (!Each.IsCubin && Each.SM == SourceSM &&
        Each.Narrowness == Chosen.Narrowness)
      return unpack(Each);
  giveUp("the program has no PTX for its cubin for sm_" +
         std::to_string(Chosen.SM) + "; build it with -arch, or under wrap");
}

std::optional<LoadedCode> cudarun::load(const FatbinWrapper &Wrapper,
                                        const GPU &Played) {
  std::optional<Image> Chosen = choose(Wrapper.Fatbin, Played);
  bool IsCubin = Chosen && Chosen->IsCubin;
  LoadedCode Code{IsCubin ? unpack(*Chosen) : "", "",
                  IsCubin ? Chosen->SM : Played.SM};
  if (Wrapper.Version != 2) {
    if (!Chosen)
      return std::nullopt;
    Code.PTX = findPTX(Wrapper.Fatbin, *Chosen);
    return Code;
  }
  // The link, or else the driver, has taken one image of each object.
  const GPU *Linked =
      findGPU(("sm_" + std::to_string(Code.BinaryVersion)).c_str());
  const std::regex Private(R"(\$str|__unnamed_)");
  for (size_t I = 0; Wrapper.Objects[I]; ++I)
    if (std::optional<Image> Part =
            choose(Wrapper.Objects[I], Linked ? *Linked : Played, IsCubin))
      Code.PTX += std::regex_replace(findPTX(Wrapper.Objects[I], *Part),
                                     Private, "$&" + std::to_string(I) + "_");
  return Code.PTX.empty() ? std::nullopt : std::optional(Code);
}
