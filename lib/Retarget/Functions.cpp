//===- Functions.cpp - The functions of a file, and their calls -----------===//

#include "Retarget/Functions.h"
#include "Import/PTX/Reader.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace nvptx_ext;

bool nvptx_ext::isFunctionHeader(const PTXStatement &S) {
  return S.Opcode.ends_with(".entry") || S.Opcode.ends_with(".func");
}

/// It is the first name outside of parentheses. That also holds for a call.
StringRef nvptx_ext::getFunctionName(const PTXStatement &Header) {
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

PTXFunctions nvptx_ext::readFunctions(StringRef Text) {
  PTXFunctions Functions;
  std::vector<std::pair<StringRef, StringRef>> Calls;
  StringRef Name;
  PTXFunction Current;
  PTXReader Reader(Text);
  while (const PTXStatement *S = Reader.next()) {
    if (isFunctionHeader(*S) && !S->IsComplete) {
      Name = getFunctionName(*S);
      Current = {S->Opcode.ends_with(".entry"), S->Text, {}};
    } else if (Name.empty()) {
      continue;
    } else if (S->getStem() == "call") {
      Calls.emplace_back(Name, getFunctionName(*S));
    } else if (S->Kind == PTXStatement::Instruction) {
      Current.HasEffect |= hasEffect(*S);
    } else if (S->Kind == PTXStatement::Close && Reader.getDepth() == 0) {
      Current.Text =
          StringRef(Current.Text.begin(), S->Text.end() - Current.Text.begin());
      Functions[std::exchange(Name, "")] = Current;
    }
  }
  for (auto [Caller, Callee] : Calls) {
    if (!Functions.contains(Caller))
      continue;
    if (auto *Defined = Functions.find(Callee); Defined != Functions.end())
      Defined->second.Callers.push_back(Caller);
    else if (Callee != "vprintf")
      Functions[Caller].HasEffect = true;
  }
  return Functions;
}

void nvptx_ext::forEachCaller(const PTXFunctions &Functions,
                              ArrayRef<StringRef> Callees,
                              function_ref<void(StringRef, StringRef)> Visit) {
  DenseSet<StringRef> Seen(Callees.begin(), Callees.end());
  for (StringRef Callee : Callees) {
    for (SmallVector<StringRef> Pending = {Callee}; !Pending.empty();) {
      const auto *Next = Functions.find(Pending.pop_back_val());
      if (Next == Functions.end())
        continue;
      Visit(Next->first, Callee);
      for (StringRef Caller : Next->second.Callers)
        if (Seen.insert(Caller).second)
          Pending.push_back(Caller);
    }
  }
}

MapVector<StringRef, bool> nvptx_ext::findKernelEffects(StringRef Text) {
  PTXFunctions Functions = readFunctions(Text);
  MapVector<StringRef, bool> Kernels;
  SmallVector<StringRef> WithEffect;
  for (const auto &[Name, F] : Functions) {
    if (F.IsKernel)
      Kernels[Name] = false;
    if (F.HasEffect)
      WithEffect.push_back(Name);
  }
  forEachCaller(Functions, WithEffect, [&](StringRef Caller, StringRef) {
    if (Kernels.contains(Caller))
      Kernels[Caller] = true;
  });
  return Kernels;
}
