//===- DeviceLibrary.cpp - The functions of lib/Device --------------------===//
//
// This fills in what lib/Device/PTX.h only declares.
//
//===----------------------------------------------------------------------===//

#include "Import/PTX/DeviceLibrary.h"
#include "IR/Asm.h"
#include "IR/Emulation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace nvptx_ext;

static std::unique_ptr<Module> readLibrary(LLVMContext &Ctx) {
  static constexpr StringLiteral Text =
#include "DeviceLibrary.inc"
      ;
  // Clang drops the names of values, and the parser then refuses to work.
  bool DiscardsNames = Ctx.shouldDiscardValueNames();
  Ctx.setDiscardValueNames(false);
  SMDiagnostic Fault;
  std::unique_ptr<Module> Library = parseAssemblyString(Text, Fault, Ctx);
  Ctx.setDiscardValueNames(DiscardsNames);
  assert(Library && "this LLVM cannot read lib/Device/Library.ll");
  return Library;
}

/// The calls of what PTX.h declares. The first argument of each is a string.
static SmallVector<std::pair<CallInst *, StringRef>> findBuiltins(Function &F) {
  SmallVector<std::pair<CallInst *, StringRef>> Found;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || Call->getCalledFunction()->isIntrinsic() ||
        isHelper(Call->getCalledFunction()->getName()))
      continue;
    StringRef Text;
    getConstantStringInfo(Call->getArgOperand(0), Text);
    Found.emplace_back(Call, Text);
  }
  return Found;
}

static void answerQuestions(Function &F, StringRef Opcode,
                            const OpcodeParts &Parts,
                            const BlockSupport &Support, unsigned SourceSM) {
  for (auto [Call, Word] : findBuiltins(F)) {
    StringRef Question = Call->getCalledFunction()->getName();
    bool Answer = false;
    if (Question == "has")
      Answer = hasAnyWord(Opcode, Word);
    else if (Question == "resultIs")
      Answer = Parts.Types[0] == Word;
    else if (Question == "kernelHas")
      Answer = Word == "queue" ? Support.HasQueue : Support.HasClusterBarrier;
    else if (std::optional<OffloadArch> GPU = OffloadArch::parse(Word);
             GPU && Question == "isWrittenBefore")
      Answer = SourceSM < GPU->getSM();
    else
      continue;
    Call->replaceAllUsesWith(ConstantInt::getBool(F.getContext(), Answer));
    Call->eraseFromParent();
  }
}

static std::string fillOpcode(StringRef Given, const OpcodeParts &Parts) {
  std::string Opcode;
  while (!Given.empty()) {
    if (Given.consume_front("<stem>")) {
      Opcode += Parts.Stem;
    } else if (Given.consume_front("<modifiers>")) {
      Opcode += Parts.PassedOn;
    } else if (Given.consume_front("<first type>")) {
      Opcode += ("." + Parts.Types.front()).str();
    } else if (Given.consume_front("<last type>")) {
      Opcode += ("." + Parts.Types.back()).str();
    } else {
      Opcode += Given.front();
      Given = Given.drop_front();
    }
  }
  return Opcode;
}

/// Replaces a call of compute, access or cooperate. A vector becomes a list.
static void buildInstruction(CallInst &Call, StringRef Opcode) {
  StringRef Builtin = Call.getCalledFunction()->getName();
  IRBuilder<> B(&Call);
  SmallVector<std::string> Operands;
  unsigned NumRegisters = 0;
  auto AddOperand = [&](Type *T) {
    auto *Vector = dyn_cast<FixedVectorType>(T);
    SmallVector<std::string> Names;
    while (Names.size() < (Vector ? Vector->getNumElements() : 1))
      Names.push_back("$" + utostr(NumRegisters++));
    Operands.push_back(Vector ? "{" + join(Names, ", ") + "}" : Names[0]);
    return Names.size();
  };

  Type *Result = Call.getType();
  SmallVector<Type *> Results;
  if (!Result->isVoidTy())
    Results.assign(AddOperand(Result), Result->getScalarType());
  SmallVector<Value *> Sources;
  for (Value *V : drop_begin(Call.args())) {
    bool IsAddress = Sources.empty() && Builtin.contains("access");
    for (size_t I : seq(AddOperand(V->getType())))
      Sources.push_back(
          V->getType()->isVectorTy() ? B.CreateExtractElement(V, I) : V);
    if (IsAddress)
      Operands.back() = "[" + Operands.back() + "]";
  }

  bool HasOperands = Opcode.contains(' ') || Operands.empty();
  AsmCall Made =
      callAsm(B, Builtin.contains("compute") ? AsmKind::Pure : AsmKind::Ordered,
              Opcode + (HasOperands ? "" : " " + join(Operands, ", ")) + ";",
              Results, Sources);
  if (Builtin.contains("cooperate"))
    Made.Call->setConvergent();
  Value *All = nullptr;
  for (auto [I, Each] : enumerate(Made.Results))
    All = Result->isVectorTy()
              ? B.CreateInsertElement(All ? All : PoisonValue::get(Result),
                                      Each, I)
              : Each;
  if (All)
    Call.replaceAllUsesWith(All);
  Call.eraseFromParent();
}

/// Clang has unrolled each loop that should be. ptxas would unroll the others
/// too, in each of their many copies.
static void keepLoopsRolled(Function &F) {
  LLVMContext &Ctx = F.getContext();
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  for (const BasicBlock *Latch : make_first_range(BackEdges)) {
    MDNode *Loop = MDNode::getDistinct(
        Ctx,
        {nullptr,
         MDNode::get(Ctx, MDString::get(Ctx, "llvm.loop.unroll.disable"))});
    Loop->replaceOperandWith(0, Loop);
    const_cast<Instruction *>(Latch->getTerminator())
        ->setMetadata(LLVMContext::MD_loop, Loop);
  }
}

/// A copy of \p F in \p M, less the code that its constants rule out. It still
/// refers to the library's helpers.
static Function *copyAndPrune(Function &F, Module &M) {
  Function *Copy =
      Function::Create(F.getFunctionType(), GlobalValue::PrivateLinkage, "", M);
  ValueToValueMapTy Copied;
  for (auto [Old, New] : zip_equal(F.args(), Copy->args()))
    Copied[&Old] = &New;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<IntrinsicInst>(&I))
      Copied[Call->getCalledFunction()] =
          M.getOrInsertFunction(Call->getCalledFunction()->getName(),
                                Call->getFunctionType())
              .getCallee();
  SmallVector<ReturnInst *> Returns;
  CloneAndPruneFunctionInto(Copy, &F, Copied, /*ModuleLevelChanges=*/true,
                            Returns);
  return Copy;
}

GlobalValue *DeviceLibrary::getHelper(GlobalValue &InLibrary) {
  if (GlobalValue *Known = Helpers.lookup(&InLibrary))
    return Known;
  GlobalValue *Copy = nullptr;
  if (auto *Variable = dyn_cast<GlobalVariable>(&InLibrary)) {
    auto *New = new GlobalVariable(
        M, Variable->getValueType(), /*isConstant=*/false,
        GlobalValue::InternalLinkage, Variable->getInitializer(), "", nullptr,
        GlobalValue::NotThreadLocal, Variable->getAddressSpace());
    New->setAlignment(Variable->getAlign());
    Copy = New;
  } else {
    Function *New = import(cast<Function>(InLibrary), OpcodeParts());
    New->setLinkage(GlobalValue::InternalLinkage);
    New->addFnAttr(Attribute::NoInline);
    New->setConvergent();
    Copy = NewHelpers.emplace_back(New);
  }
  Copy->setName(InLibrary.getName());
  return Helpers[&InLibrary] = Copy;
}

Function *DeviceLibrary::import(Function &F, const OpcodeParts &Parts) {
  Function *Copy = copyAndPrune(F, M);
  for (auto [Call, Given] : findBuiltins(*Copy))
    buildInstruction(*Call, fillOpcode(Given, Parts));
  keepLoopsRolled(*Copy);

  struct HelperImporter final : ValueMaterializer {
    explicit HelperImporter(DeviceLibrary &Owner) : Owner(Owner) {}
    Value *materialize(Value *V) override {
      return isa<GlobalValue>(V) && isHelper(V->getName())
                 ? Owner.getHelper(*cast<GlobalValue>(V))
                 : nullptr;
    }
    DeviceLibrary &Owner;
  } Importer(*this);
  ValueToValueMapTy Mapped;
  RemapFunction(*Copy, Mapped, RF_IgnoreMissingLocals | RF_NoModuleLevelChanges,
                nullptr, &Importer);
  return Copy;
}

Function &DeviceLibrary::getFunction(const Emulation &Record, StringRef Opcode,
                                     const BlockSupport &Support) {
  Function *&Copy =
      Copies[(Record.Function + " " + Opcode + Twine(Support.HasQueue) +
              Twine(Support.HasClusterBarrier))
                 .str()];
  if (Copy)
    return *Copy;
  if (!Library)
    Library = readLibrary(M.getContext());
  OpcodeParts Parts = Record.match(Opcode).value_or(OpcodeParts());
  Function *Answered =
      copyAndPrune(*Library->getFunction(Record.Function), *Library);
  answerQuestions(*Answered, Opcode, Parts, Support, SourceSM);
  Copy = import(*Answered, Parts);
  Answered->eraseFromParent();
  return *Copy;
}

DeviceLibrary::~DeviceLibrary() {
  for (auto &Entry : Copies)
    Entry.second->eraseFromParent();
  // A helper is unused if its asm was refused. Callers come after callees.
  for (GlobalValue *Helper : reverse(make_second_range(Helpers))) {
    Helper->removeDeadConstantUsers();
    if (Helper->use_empty())
      Helper->eraseFromParent();
  }
}
