//===- Module.cpp - The functions of a file, and their calls --------------===//

#include "Retarget/Module.h"
#include "Import/PTX/BlockSupport.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;

bool nvptx_ext::isFunctionHeader(const PTXStatement &S) {
  return S.Opcode.ends_with(".entry") || S.Opcode.ends_with(".func");
}

/// It is the first name outside of parentheses. That also holds for a call.
static StringRef getFunctionName(const PTXStatement &Header) {
  int Depth = 0;
  for (StringRef Rest = Header.OperandText, Token;
       !(Token = takeToken(Rest)).empty();) {
    Depth += (Token == "(") - (Token == ")");
    if (Depth == 0 && !StringRef("),.").contains(Token[0]))
      return Token;
  }
  return "";
}

static bool hasEffect(const PTXStatement &S) {
  if (S.getStem() != "st")
    return is_contained({"atom", "red", "cp", "multimem", "sust", "sured",
                         "tensormap", "wmma", "trap"},
                        S.getStem());
  // With -G, nvcc reaches its stack by a generic address.
  return !S.Opcode.str().contains(".param") &&
         !S.Opcode.str().contains(".local") &&
         !S.OperandText.ltrim().starts_with("[%SP");
}

static bool mayNameFunction(const PTXStatement &S) {
  if (S.Kind == PTXStatement::Instruction)
    return is_contained({"call", "mov", "cvta"}, S.getStem());
  return S.OperandText.contains('=') || S.Opcode == ".alias" ||
         S.Opcode == ".calltargets";
}

namespace {
/// A name that may turn out to be that of a function.
struct Mention {
  std::optional<size_t> By;
  StringRef Name;
  bool IsCall;
};
} // namespace

static void addMentions(const PTXStatement &S, std::optional<size_t> Function,
                        std::vector<Mention> &Mentions) {
  if (S.getStem() == "call")
    Mentions.push_back({Function, getFunctionName(S), /*IsCall=*/true});
  for (StringRef Rest = S.OperandText, Token;
       !(Token = takeToken(Rest)).empty();)
    if (isAlpha(Token[0]) || Token[0] == '_' || Token[0] == '$')
      Mentions.push_back({Function, Token, /*IsCall=*/false});
}

static void linkFunctions(std::vector<PTXFunction> &Functions,
                          ArrayRef<Mention> Mentions) {
  StringMap<size_t> Indices;
  for (auto [Index, F] : enumerate(Functions))
    Indices[F.Name] = Index;
  for (const auto &[By, Name, IsCall] : Mentions) {
    auto Named = Indices.find(Name);
    if (By && IsCall && !isSystemFunction(Name)) {
      Functions[*By].MakesCalls = true;
      Functions[*By].CallsUnknown |= Named == Indices.end();
    }
    if (Named == Indices.end()) {
      if (By && IsCall && Name != "vprintf")
        Functions[*By].HasEffect = true;
    } else if (!By) {
      Functions[Named->second].IsInTable = true;
    } else {
      Functions[*By].Uses.push_back(Named->second);
      if (IsCall)
        Functions[Named->second].Callers.push_back(*By);
    }
  }
}

/// The name and the size in a declaration of shared memory. The size is 0 for
/// a dynamic array. It may be too low, but never too high.
static std::pair<StringRef, uint64_t> measureVariable(const PTXStatement &S) {
  StringRef Name;
  uint64_t Bits = getPTXTypeBits(S.Opcode.str().rsplit('.').second);
  for (StringRef Rest = S.OperandText, Token;
       !(Token = takeToken(Rest)).empty() && Token != ",";) {
    if (uint32_t Count = 0; Token == "[")
      Bits = SaturatingMultiply<uint64_t>(
          Bits, to_integer(takeToken(Rest), Count) ? Count : 0);
    else if (Token[0] == '.')
      Bits = getPTXTypeBits(Token.rsplit('.').second);
    else if (Name.empty() && !isDigit(Token[0]))
      Name = Token;
  }
  return {Name, Bits / 8};
}

/// \p Sizes are those of the shared variables outside of functions.
static void addSharedVariables(std::vector<PTXFunction> &Functions,
                               ArrayRef<Mention> Mentions,
                               const StringMap<uint64_t> &Sizes) {
  DenseSet<std::pair<size_t, StringRef>> Counted;
  for (const Mention &Each : Mentions)
    if (uint64_t Size = Each.By ? Sizes.lookup(Each.Name) : 0;
        Each.By && Size != 0 && Counted.insert({*Each.By, Each.Name}).second)
      Functions[*Each.By].StaticSharedBytes += Size;
}

PTXModule::PTXModule(StringRef Text, Visitor Visit) {
  std::vector<Mention> Mentions;
  StringMap<uint64_t> SharedSizes;
  std::optional<size_t> Current;
  bool IsComplete = true;
  PTXReader Reader(Text);
  while (const PTXStatement *S = Reader.next()) {
    LastStatement = S->Text;
    IsComplete = S->IsComplete;
    if (!Current && isFunctionHeader(*S) && !S->IsComplete) {
      Current = Functions.size();
      Functions.push_back({getFunctionName(*S), S->Text,
                           S->Opcode.ends_with(".entry"),
                           hasAnyWord(S->Opcode, "visible|weak")});
    }
    // A statement that the end of the file has cut off is no obstacle.
    if (Visit && (IsComplete || S->Text.end() != Text.rtrim().end()))
      Visit(*S, Reader, Current);
    if (mayNameFunction(*S))
      addMentions(*S, Current, Mentions);
    if (S->Kind == PTXStatement::Directive && hasAnyWord(S->Opcode, "shared")) {
      auto [Name, Size] = measureVariable(*S);
      (Current ? Functions.back().StaticSharedBytes : SharedSizes[Name]) +=
          Size;
    }
    if (!Current)
      continue;
    PTXFunction &F = Functions.back();
    F.Text = StringRef(F.Text.begin(), S->Text.end() - F.Text.begin());
    F.HasEffect |= S->Kind == PTXStatement::Instruction && hasEffect(*S);
    if (S->Kind == PTXStatement::Close && Reader.getDepth() == 0)
      Current.reset();
  }
  Mistake = toString(Reader.finish());
  if (Mistake.empty() && !IsComplete)
    Mistake = "it ends too early";
  linkFunctions(Functions, Mentions);
  addSharedVariables(Functions, Mentions, SharedSizes);
}

BitVector PTXModule::findCallable(bool IsWholeProgram) const {
  BitVector IsCallable(Functions.size());
  SmallVector<size_t> Pending;
  for (auto [Index, F] : enumerate(Functions))
    if (F.IsKernel || F.IsInTable || (F.IsExported && !IsWholeProgram))
      Pending.push_back(Index);
  // A file without any way in is a fragment, of which all is wanted.
  if (Pending.empty() && !IsWholeProgram)
    return IsCallable.set();
  while (!Pending.empty()) {
    size_t Next = Pending.pop_back_val();
    if (!IsCallable[Next])
      append_range(Pending, Functions[Next].Uses);
    IsCallable.set(Next);
  }
  return IsCallable;
}

std::vector<std::optional<size_t>>
PTXModule::findReached(const BitVector &Callees) const {
  std::vector<std::optional<size_t>> Reached(Functions.size());
  SmallVector<size_t> Pending;
  for (size_t Callee : Callees.set_bits()) {
    Reached[Callee] = Callee;
    Pending.push_back(Callee);
  }
  while (!Pending.empty()) {
    size_t Next = Pending.pop_back_val();
    for (size_t Caller : Functions[Next].Callers) {
      if (!Reached[Caller]) {
        Reached[Caller] = Reached[Next];
        Pending.push_back(Caller);
      }
    }
  }
  return Reached;
}

MapVector<StringRef, bool> nvptx_ext::findKernelEffects(StringRef Text) {
  PTXModule Module(Text);
  BitVector HasEffect;
  for (const PTXFunction &F : Module.Functions)
    HasEffect.push_back(F.HasEffect);
  std::vector<std::optional<size_t>> Reached = Module.findReached(HasEffect);
  MapVector<StringRef, bool> Kernels;
  for (auto [F, Callee] : zip_equal(Module.Functions, Reached))
    if (F.IsKernel)
      Kernels[F.Name] = Callee.has_value();
  return Kernels;
}
