//===- Lifter.cpp - The conversions and products of a function ------------===//

#include "Retarget/Lifter.h"
#include "IR/Asm.h"
#include "Import/PTX/Translator.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace llvm;
using namespace nvptx_ext;

/// LLVM's time grows faster than the size of a block.
static constexpr unsigned MaxStatementsInBlock = 256;
/// In the backend's output, this starts the code of the next statement.
static constexpr StringLiteral Marker = "next_statement";

/// Calls \p Visit with each word of the first operand of \p S, less a selector
/// such as .h0. The registers that \p S writes are among those.
static void forEachResult(const PTXStatement &S,
                          function_ref<void(StringRef)> Visit) {
  int Depth = 0;
  for (StringRef Rest = S.OperandText, Token;
       !(Token = takeToken(Rest)).empty();) {
    if (Token == "," && Depth == 0)
      return;
    Depth += StringRef("{(").contains(Token) - StringRef("})").contains(Token);
    Visit(Token.split('.').first);
  }
}

/// For each register that \p Text writes: the literal, if that is all it gets.
static StringMap<StringRef> findLiterals(StringRef Text) {
  StringMap<StringRef> Literals;
  int Depth = 0;
  while (std::optional<PTXStatement> S = PTXStatement::take(Text)) {
    Depth += (S->Kind == PTXStatement::Open) - (S->Kind == PTXStatement::Close);
    // The caller writes the parameters.
    if (StringRef Rest = S->OperandText; Depth == 0)
      while (!Rest.empty())
        Literals[takeToken(Rest)] = "";
    if (S->Kind != PTXStatement::Instruction)
      continue;
    auto [To, From] = S->OperandText.split(',');
    bool IsMove = S->getStem() == "mov" && !To.contains('{');
    forEachResult(*S, [&, From = From](StringRef Name) {
      auto [Entry, IsFirst] = Literals.try_emplace(Name);
      Entry->second = IsFirst && IsMove ? From.trim() : "";
    });
  }
  return Literals;
}

namespace {

class FunctionLifter final : RegisterFile {
public:
  FunctionLifter(StringRef Text, PTXReader &Reader, IRBuilderBase &B,
                 Backend &Compiler)
      : RegisterFile(B), M("", B.getContext()), Reader(Reader),
        Compiler(Compiler), Literals(findLiterals(Text)) {}

  /// One of these two is called for each statement, as it is read.
  Error translate(const PTXStatement &S);
  void pass(const PTXStatement &S);
  /// Call this after the last statement.
  void dropUnusedReads();

  Module M;
  /// What the placeholders of M stand for.
  std::vector<std::string> Names;

private:
  Value *read(const PTXValue &Register) override;
  bool write(const PTXValue &Register, Value *V) override;

  PTXValue getPlaceholder(PTXValue Register);
  /// Null if it is not known.
  Value *getContents(const PTXValue &Register);
  /// The word that \p S copies or packs, if that is known at the last marker.
  /// Otherwise null.
  Value *followMove(const PTXStatement &S);
  Value *followCopy(const PTXValue &Source, char Kind);
  void startBlock(const char *Place);

  PTXReader &Reader;
  Backend &Compiler;
  const StringMap<StringRef> Literals;
  /// Where this block and this statement start in the text. Null between
  /// blocks.
  const char *BlockStart = nullptr, *StatementStart = nullptr;
  unsigned NumStatementsInBlock = 0;
  /// The statements that a read may move up to: their places and their markers.
  std::vector<std::pair<const char *, Instruction *>> EarlierMarkers;
  std::vector<Instruction *> ReadsOfCopies;
};

} // namespace

PTXValue FunctionLifter::getPlaceholder(PTXValue Register) {
  Names.push_back(std::move(Register.Text));
  Register.Text = (PlaceholderPrefix + Twine(Names.size() - 1)).str();
  return Register;
}

Value *FunctionLifter::getContents(const PTXValue &Register) {
  const PTXRegister *R = Reader.findRegister(Register.Text);
  return R && BlockStart && R->Since >= BlockStart ? R->Contents : nullptr;
}

/// The read is as early as it can be, so that two conversions can be paired.
Value *FunctionLifter::read(const PTXValue &Register) {
  if (Value *Known = getContents(Register))
    return Known;
  PTXRegister &R = *Reader.findRegister(Register.Text);
  if (std::optional<APInt> Literal =
          parseLiteral(Literals.lookup(Register.Text), 'b', R.Bits);
      Literal && R.Bits > 1)
    return B.getInt(*Literal);
  auto [Place, Earliest] =
      *partition_point(drop_end(EarlierMarkers),
                       [&](const auto &Each) { return Each.first < R.Since; });
  IRBuilderBase::InsertPointGuard Later(B);
  B.SetInsertPoint(Earliest->getNextNode());
  R.Since = Place;
  return R.Contents = RegisterFile::read(getPlaceholder(Register));
}

bool FunctionLifter::write(const PTXValue &Register, Value *V) {
  PTXRegister &R = *Reader.findRegister(Register.Text);
  R.Since = StatementStart;
  R.Contents = V;
  return RegisterFile::write(getPlaceholder(Register), V);
}

void FunctionLifter::startBlock(const char *Place) {
  B.SetInsertPoint(Compiler.addFunction(M));
  B.SetInsertPoint(B.CreateRetVoid());
  BlockStart = Place;
  NumStatementsInBlock = 0;
  EarlierMarkers.clear();
}

Error FunctionLifter::translate(const PTXStatement &S) {
  // Its code may be skipped, so no other statement can share a value with it.
  bool StandsAlone = isBranchedAround(S);
  StatementStart = S.Text.begin();
  if (!BlockStart || StandsAlone ||
      NumStatementsInBlock == MaxStatementsInBlock)
    startBlock(StatementStart);
  ++NumStatementsInBlock;
  EarlierMarkers.emplace_back(StatementStart,
                              callAsm(B, AsmKind::Volatile, Marker + ";").Call);
  Error E = translateStatement(B, S, Reader, *this, Compiler.Opts);
  // Here, the name in a later read could mean another register.
  if (Reader.hidesRegisters())
    EarlierMarkers.clear();
  if (StandsAlone)
    BlockStart = nullptr;
  return E;
}

/// nvcc copies each sum just before its product. Read from the source instead,
/// it is known early enough for the product to join a group.
Value *FunctionLifter::followCopy(const PTXValue &Source, char Kind) {
  if (std::optional<APInt> Literal = parseLiteral(Source.Text, Kind, 32))
    return B.getInt(*Literal);
  if (Source.Kind != PTXValue::Register || Source.Bits != 32)
    return nullptr;
  if (Value *Known = getContents(Source))
    return Known;
  if (EarlierMarkers.empty() || Reader.hidesRegisters() ||
      Reader.findRegister(Source.Text)->Since >= EarlierMarkers.back().first)
    return nullptr;
  Value *Early = read(Source);
  if (auto *Read = dyn_cast<Instruction>(Early))
    ReadsOfCopies.push_back(Read);
  return Early;
}

void FunctionLifter::dropUnusedReads() {
  for (Instruction *Read : ReadsOfCopies)
    if (Read->use_empty())
      Read->eraseFromParent();
}

Value *FunctionLifter::followMove(const PTXStatement &S) {
  StringRef Type = S.Opcode;
  if (!BlockStart || !Type.consume_front("mov.") || !S.Guard.empty() ||
      getPTXTypeBits(Type) != 32)
    return nullptr;
  PTXOperands Operands = readOperands(S, Reader);
  if (Operands.size() != 2 || Operands[0].Parts.size() != 1 ||
      Operands[0].Parts[0].Kind != PTXValue::Register ||
      Operands[0].Parts[0].Bits != 32)
    return nullptr;
  if (Operands[1].Parts.size() == 1)
    return followCopy(Operands[1].Parts[0], Type[0]);
  if (Operands[1].Shape != OperandShape::List || Operands[1].Parts.size() != 2)
    return nullptr;
  SmallVector<Value *, 2> Halves;
  for (const PTXValue &Part : Operands[1].Parts) {
    Value *Known = Part.Bits == 16 ? getContents(Part) : nullptr;
    if (!Known)
      return nullptr;
    Halves.push_back(B.CreateZExt(Known, B.getInt32Ty()));
  }
  return B.CreateOr(Halves[0], B.CreateShl(Halves[1], 16));
}

void FunctionLifter::pass(const PTXStatement &S) {
  // wgmma and tcgen05 write registers asynchronously, so forget cached values.
  if (S.Kind == PTXStatement::Label || S.getStem() == "wgmma" ||
      S.getStem() == "tcgen05")
    BlockStart = nullptr;
  if (S.Kind != PTXStatement::Instruction)
    return;
  Value *Moved = followMove(S);
  forEachResult(S, [&](StringRef Name) {
    if (PTXRegister *R = Reader.findRegister(Name)) {
      R->Since = S.Text.begin();
      R->Contents = Moved;
    }
  });
}

static LiftedCode cutAtMarkers(StringRef Compiled, ArrayRef<std::string> Names,
                               const Backend &Compiler) {
  std::vector<SpliceCode> Pieces;
  // No value outlives its block, so the blocks share their registers.
  std::map<StringRef, unsigned> Counts;
  bool IsBeforeFirstMarker = false;
  PTXReader Reader(Compiled);
  while (const PTXStatement *S = Reader.next()) {
    size_t Depth = Reader.getDepth() - (S->Kind == PTXStatement::Open);
    if (isFunctionHeader(*S)) {
      // Constants may come before the first marker.
      IsBeforeFirstMarker = true;
      Pieces.emplace_back();
    } else if (S->Opcode == Marker) {
      if (!std::exchange(IsBeforeFirstMarker, false))
        Pieces.emplace_back();
    } else if (Depth == 1 && S->Opcode.starts_with(".reg.")) {
      auto [Declaration, Rest] = S->Text.split('<');
      unsigned Count = 0, &Most = Counts[Declaration];
      Rest.consumeInteger(10, Count);
      Most = std::max(Most, Count);
    } else if (Depth > 0 && S->Opcode != "ret") {
      Compiler.append(S->Text, Pieces.back());
    }
  }
  SpliceCode Declarations;
  for (const auto &[Declaration, Count] : Counts)
    Compiler.append((Declaration + "<" + Twine(Count) + ">;").str(),
                    Declarations);
  LiftedCode Code{"\n\t" + Declarations.Text, {}};
  for (const SpliceCode &Piece : Pieces)
    Code.Statements.push_back(Piece.fill(Names));
  return Code;
}

LiftedCode nvptx_ext::liftFunction(const PTXFunction &F,
                                   MutableArrayRef<MissingStatement> Missing,
                                   Backend &Compiler, LLVMContext &Ctx) {
  auto IsTranslated = [](const MissingStatement &S) {
    return S.Lack.IsTranslated;
  };
  auto *Next = find_if(Missing, IsTranslated);
  if (Next == Missing.end())
    return {};
  PTXReader Reader(F.Text);
  IRBuilder<> B(Ctx);
  FunctionLifter Lifter(F.Text, Reader, B, Compiler);
  while (Next != Missing.end()) {
    const PTXStatement &S = *Reader.next();
    if (S.Text.begin() != Next->Statement.Text.begin()) {
      Lifter.pass(S);
      continue;
    }
    Next->Failure = toString(Lifter.translate(S));
    if (Next->isObstacle())
      return {};
    Next = std::find_if(Next + 1, Missing.end(), IsTranslated);
  }
  Lifter.dropUnusedReads();
  return cutAtMarkers(Compiler.generatePTX(Lifter.M), Lifter.Names, Compiler);
}
