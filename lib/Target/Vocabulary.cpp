//===- Vocabulary.cpp - How advice names a setting ------------------------===//

#include "Target/Vocabulary.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace nvptx_ext;

constexpr Vocabulary nvptx_ext::CommandLineVocabulary = {
    "-mcpu={0}", "-mattr=+ptx{0}",     "-nvptx-ext-ptx={0}",
    " ",         "-nvptx-ext-emulate", "-nvptx-ext-libdevice={0}"};
constexpr Vocabulary nvptx_ext::CxxVocabulary = {
    "the target {0}",
    "the PTX version {0}",
    nullptr,
    " with ",
    "TargetSpec::setEmulation",
    "{0} as CompileOptions::LibDevice"};
constexpr Vocabulary nvptx_ext::CVocabulary = {
    "the target {0}",
    "the PTX version {0}",
    nullptr,
    " with ",
    "NVPTXExtSetEmulation",
    "-libdevice={0} in NVPTXExtCompileProgram"};
constexpr Vocabulary nvptx_ext::PythonVocabulary = {
    "target=\"{0}\"", "ptx={0}",      nullptr,
    " with ",         "emulate=True", "libdevice=\"{0}\""};
static constexpr Vocabulary HostVocabulary = {
    "the CPU {0}",
    "the feature +ptx{0}",
    "LLVM's option -nvptx-ext-ptx={0}",
    " with ",
    "the function attribute \"nvptx-ext-emulate\"",
    "LLVM's option -nvptx-ext-libdevice={0}"};

static const Vocabulary *VocabularyOfProcess;
static thread_local const Vocabulary *VocabularyOfThread;

const Vocabulary &nvptx_ext::getVocabulary() {
  if (VocabularyOfProcess)
    return *VocabularyOfProcess;
  return VocabularyOfThread ? *VocabularyOfThread : HostVocabulary;
}

void nvptx_ext::setVocabularyOfProcess(const Vocabulary &Words) {
  VocabularyOfProcess = &Words;
}

ScopedVocabulary::ScopedVocabulary(const Vocabulary &Words)
    : Outer(VocabularyOfThread) {
  if (!Outer)
    VocabularyOfThread = &Words;
}

ScopedVocabulary::~ScopedVocabulary() { VocabularyOfThread = Outer; }

std::string nvptx_ext::adviseTarget(StringRef Name) {
  return formatv(getVocabulary().Target, Name);
}

std::string nvptx_ext::advisePTX(unsigned Version) {
  return formatv(getVocabulary().PTX, Version);
}
