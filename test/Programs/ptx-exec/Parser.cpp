//===- Parser.cpp - From PTX text to a Function ---------------------------===//
//
// Reads what compilers print. Whether that is valid PTX is left to ptxas.
//
//===----------------------------------------------------------------------===//

#include "Parser.h"
#include "Tool.h"
#include <fstream>
#include <iterator>

using namespace ptx;

const OpcodeTable &ptx::getOpcodes() {
  static const OpcodeTable Table = [] {
    OpcodeTable Result;
    addIntegerOpcodes(Result);
    addFloatOpcodes(Result);
    addApproximateOpcodes(Result);
    addHalfOpcodes(Result);
    addConversionOpcodes(Result);
    addIntegerConversionOpcodes(Result);
    addStochasticOpcodes(Result);
    addPackedOpcodes(Result);
    addWarpOpcodes(Result);
    addVariantOpcodes(Result);
    return Result;
  }();
  return Table;
}

ModifierSet::ModifierSet(const std::string &Mnemonic)
    : Mnemonic(Mnemonic), Parts(split(Mnemonic, '.')) {
  Stem = Parts.front();
  Type = "." + Parts.back();
  Parts.erase(Parts.begin());
}

std::string ModifierSet::take(std::initializer_list<std::string_view> Choices) {
  auto Found = std::find_first_of(Parts.begin(), Parts.end(), Choices.begin(),
                                  Choices.end());
  if (Found == Parts.end())
    return "";
  std::string Taken = *Found;
  Parts.erase(Found);
  return Taken;
}

std::string
ModifierSet::require(std::initializer_list<std::string_view> Choices) {
  std::string Taken = take(Choices);
  if (Taken.empty())
    throw notModelled(Mnemonic);
  return Taken;
}

Space ModifierSet::takeSpace() {
  return findSpace(take({"global", "shared", "shared::cta", "shared::cluster",
                         "const", "local", "param"}))
      .value_or(Space::Generic);
}

Ordering ModifierSet::takeOrdering() {
  std::string Name = take(
      {"weak", "volatile", "relaxed", "acquire", "release", "acq_rel", "sc"});
  take({"mmio"});
  take({"cta", "cluster", "gpu", "gl", "sys"});
  return {!Name.empty() && Name != "weak",
          Name == "acquire" || Name == "acq_rel",
          Name == "release" || Name == "acq_rel"};
}

bool ModifierSet::dropCacheHints() {
  take({"nc"});
  take({"ca", "cg", "cs", "lu", "cv", "wb", "wt", "L1::evict_normal",
        "L1::evict_first", "L1::evict_last", "L1::no_allocate"});
  take({"L2::evict_normal", "L2::evict_first", "L2::evict_last"});
  take({"L2::64B", "L2::128B", "L2::256B"});
  return !take({"L2::cache_hint"}).empty();
}

void ModifierSet::finish() const {
  if (!Parts.empty())
    throw notModelled(Mnemonic);
}

static const File::Definition &getDefinition(const File &Source,
                                             const std::string &Name) {
  auto Found = Source.Definitions.find(Name);
  if (Found == Source.Definitions.end())
    throw std::runtime_error("there is no .func " + Name);
  return Found->second;
}

Parser::Parser(const File &Source, const std::string &Name, Function &F,
               const Parser *Caller)
    : Lexer(getDefinition(Source, Name).Start), Source(Source), Name(Name),
      F(F), Caller(Caller) {
  for (const Parser *Outer = Caller; Outer; Outer = Outer->Caller)
    if (Outer->Name == Name)
      throw std::runtime_error("the recursion of " + Name + " is not modelled");
}

/// Lanes meet where two ways join, and behind a loop that they leave in
/// different rounds.
static void markJoins(std::vector<Instruction> &Body) {
  std::vector<size_t> BackwardBranches;
  for (size_t PC = 0; PC < Body.size(); ++PC)
    if (Body[PC].Does == Instruction::Branch && Body[PC].Target <= PC)
      BackwardBranches.push_back(PC);
  std::vector<bool> IsReached(Body.size());
  auto AddWay = [&](size_t To, bool Joins) {
    if (To >= Body.size())
      return;
    Body[To].IsJoin |= Joins || IsReached[To];
    IsReached[To] = true;
  };
  for (size_t PC = 0; PC < Body.size(); ++PC) {
    const Instruction &I = Body[PC];
    bool IsBranch = I.Does == Instruction::Branch;
    if (!IsBranch || I.Guard)
      AddWay(PC + 1, IsBranch ? I.Target <= PC
                              : I.Guard && I.Does != Instruction::Compute);
    auto LeavesLoop = [&](size_t End) {
      return Body[End].Target <= PC && PC <= End &&
             (I.Target <= PC || End < I.Target);
    };
    if (IsBranch)
      AddWay(I.Target, std::any_of(BackwardBranches.begin(),
                                   BackwardBranches.end(), LeavesLoop));
  }
}

void Parser::parse() {
  F.Name = Name;
  F.Variables = Source.Variables;
  // An instruction has register 0 in the place of each operand that it lacks.
  addRegister(0);
  bool HasResult = peek() == "(";
  parseHeader();
  for (const Parameter *P : Signature)
    (std::exchange(HasResult, false) ? F.Result : F.Parameters.emplace_back()) =
        P->Words;
  parseBody();
  markJoins(F.Body);
}

void Parser::parseHeader() {
  if (accept("(")) {
    Signature.push_back(&parseParameter());
    expect(")");
  }
  expect(Name);
  for (bool HasMore = accept("(") && peek() != ")"; HasMore;
       HasMore = accept(",")) {
    if (getDefinition(Source, Name).IsKernel) {
      expect(".param");
      parseVariable(Space::Param);
    } else {
      Signature.push_back(&parseParameter());
    }
  }
  // Directives such as .maxntid change no result.
  while (peek() != "{")
    next();
}

void Parser::parseBody() {
  parseBlock();
  for (size_t Index : Returns)
    F.Body[Index].Target = F.Body.size();
  if (!Unresolved.empty())
    throw std::runtime_error("unknown label " + Unresolved.front().second);
}

void Parser::parseBlock() {
  expect("{");
  Scopes.emplace_back();
  std::map<std::string, size_t> Labels;
  size_t FirstUnresolved = Unresolved.size();
  while (!accept("}")) {
    Current = Instruction();
    Current.Line = getLine();
    if (peek() == "{") {
      parseBlock();
      continue;
    }
    if (peek() == ".loc") {
      skipLine();
      continue;
    }
    if (accept("@")) {
      Current.IsGuardNegated = accept("!");
      Current.Guard = parseOperand();
    }
    if (peek() == ".param") {
      parseParameter();
    } else if (std::string Word = next(); accept(":")) {
      if (!accept(".branchtargets")) {
        Labels[Word] = F.Body.size();
        continue;
      }
      do
        BranchTables[Word].push_back(next());
      while (accept(","));
    } else if (startsWith(Word, ".reg")) {
      parseRegisters(Word == ".reg" ? next() : Word);
    } else if (Word == ".local" || Word == ".shared") {
      parseVariable(*findSpace(Word.substr(1)));
    } else if (Word == ".pragma") {
      std::string Text;
      while (startsWith(peek(), "\"") || std::isalnum(peek()[0]))
        Text += next();
      if (std::string Key = "\"used_bytes_mask"; startsWith(Text, Key))
        UsedBytes = std::stoull(Text.substr(Key.size()), nullptr, 0);
    } else {
      size_t First = F.Body.size();
      parseInstruction(Word);
      keepGuard(First);
    }
    expect(";");
  }
  Scopes.pop_back();

  for (size_t I = Unresolved.size(); I-- > FirstUnresolved;)
    if (auto Label = Labels.find(Unresolved[I].second); Label != Labels.end()) {
      F.Body[Unresolved[I].first].Target = Label->second;
      Unresolved.erase(Unresolved.begin() + std::ptrdiff_t(I));
    }
}

/// Several instructions may model one statement, from \p First on. If one of
/// them writes the guard, the later ones must still see its old value.
void Parser::keepGuard(size_t First) {
  auto Begin = F.Body.begin() + std::ptrdiff_t(First);
  if (F.Body.end() - Begin < 2 ||
      std::none_of(
          Begin, F.Body.end() - 1,
          [&](const Instruction &I) { return I.Result == Current.Guard; }))
    return;
  Instruction Copy;
  Copy.Op = getOpcodes().at("mov.pred");
  Copy.Result = addRegister();
  Copy.Operands = {Current.Guard.value_or(0)};
  std::for_each(Begin, F.Body.end(),
                [&](Instruction &I) { I.Guard = Copy.Result; });
  F.Body.insert(Begin, Copy);
}

void Parser::parseRegisters(const std::string &Type) {
  unsigned Width = Type.find("pred") != std::string::npos ? 1
                   : Type.find("x2") != std::string::npos ? 32
                                                          : getWidth(Type);
  auto Declare = [&](const std::string &Declared) {
    Register New = Scopes.back()[Declared] = addRegister();
    Widths[New] = Width;
    if (Width == 128)
      UpperHalves[New] = addRegister();
  };
  do {
    std::string Stem = next();
    if (accept("<")) {
      for (int I = std::stoi(next()); I-- > 0;)
        Declare(Stem + std::to_string(I));
      expect(">");
    } else {
      Declare(Stem);
    }
  } while (accept(","));
}

Register Parser::parseOperand(unsigned Width) {
  if (accept("!")) {
    Register Negation = addRegister();
    emit(getOpcodes().at("not.pred"), Negation, {parseOperand()});
    return Negation;
  }
  std::string Text = next();
  for (auto Scope = Scopes.rbegin(); Scope != Scopes.rend(); ++Scope)
    if (auto Found = Scope->find(Text); Found != Scope->end())
      return Found->second;
  if (Text == "_")
    return Sink ? *Sink : Sink.emplace(addRegister());
  if (Text == "WARP_SZ")
    return addRegister(WarpSize);
  F.UsesClusters |=
      startsWith(Text, "%") && Text.find("cluster") != std::string::npos;
  if (startsWith(Text, "%"))
    return F.SpecialRegisters.try_emplace(Text, addRegister()).first->second;
  if (std::optional<uint64_t> Address = findAddress(Text))
    return addRegister(*Address + (accept("+") ? parseNumber(next()) : 0));
  return addRegister(parseNumber(Text, Width));
}

std::vector<Register> Parser::parseVector(unsigned Width) {
  if (!accept("{"))
    return {parseOperand(Width)};
  std::vector<Register> Elements;
  do
    Elements.push_back(parseOperand(Width));
  while (accept(","));
  expect("}");
  return Elements;
}

Instruction &Parser::emit(Instruction::Kind Does) {
  Instruction &I = F.Body.emplace_back(Current);
  I.Does = Does;
  // A statement counts once, however many instructions model it.
  Current.IsCounted = false;
  return I;
}

void Parser::emit(Opcode Op, Register Result,
                  std::array<Register, 4> Operands) {
  Instruction &I = emit(Instruction::Compute);
  I.Op = std::move(Op);
  I.Result = Result;
  I.Operands = Operands;
}

void Parser::emitWithCarry(const std::string &Mnemonic, Register Result,
                           std::array<Register, 4> Operands) {
  Operands[3] = Carry ? *Carry : Carry.emplace(addRegister());
  // Result may be an operand too, so it is written last.
  Register Sum = addRegister();
  emit(getOpcodes().at(Mnemonic), Sum, Operands);
  emit(getOpcodes().at(Mnemonic + CarrySuffix), *Carry, Operands);
  emit(getOpcodes().at("mov.b64"), Result, {Sum});
}

/// PTX fills a register that is wider than a signed result with its sign.
void Parser::extendSign(Register Value, unsigned Width) {
  uint64_t Mask = lowBits(Widths.at(Value));
  emit(makeOpcode<1>([=](uint64_t A) { return signExtend(A, Width) & Mask; }),
       Value, {Value});
}

void Parser::extract(Register Result, Register From, unsigned Shift,
                     unsigned Width) {
  emit(makeOpcode<1>([=](uint64_t A) { return A >> Shift & lowBits(Width); }),
       Result, {From});
}

void Parser::insert(Register Into, Register From, unsigned Shift,
                    unsigned Width) {
  uint64_t Mask = lowBits(Width) << Shift;
  emit(makeOpcode<2>([=](uint64_t Old, uint64_t New) {
         return (Old & ~Mask) | (New << Shift & Mask);
       }),
       Into, {Into, From});
}

void Parser::parseInstruction(const std::string &Mnemonic) {
  using Method = void (Parser::*)(const std::string &);
  static const std::map<std::string, Method> ByStem = {
      {"ld", &Parser::parseAccess},
      {"st", &Parser::parseAccess},
      {"atom", &Parser::parseAtomic},
      {"red", &Parser::parseAtomic},
      {"bar", &Parser::parseBarrier},
      {"barrier", &Parser::parseBarrier},
      {"mbarrier", &Parser::parseMemoryBarrier},
      {"tensormap", &Parser::parseMapChange},
      {"mapa", &Parser::parseRank},
      {"getctarank", &Parser::parseRank},
      {"clusterlaunchcontrol", &Parser::parseLaunchControl},
      {"setmaxnreg", &Parser::parseHint},
      {"fence", &Parser::parseBarrier},
      {"membar", &Parser::parseBarrier},
      {"shfl", &Parser::parseCollective},
      {"vote", &Parser::parseCollective},
      {"redux", &Parser::parseCollective},
      {"match", &Parser::parseCollective},
      {"wmma", &Parser::parseWMMA},
      {"movmatrix", &Parser::parseTransposition},
      {"nanosleep", &Parser::parseHint},
      {"elect", &Parser::parseCollective},
      {"bra", &Parser::parseBranch},
      {"brx", &Parser::parseIndexedBranch},
      {"ret", &Parser::parseBranch},
      {"exit", &Parser::parseBranch},
      {"mma", &Parser::parseProduct},
      {"ldmatrix", &Parser::parseMatrixAccess},
      {"stmatrix", &Parser::parseMatrixAccess},
      {"cp", &Parser::parseAsyncCopy},
      {"prefetch", &Parser::parseHint},
      {"applypriority", &Parser::parseHint},
      {"createpolicy", &Parser::parseHint},
      {"griddepcontrol", &Parser::parseHint}};
  if (Mnemonic == "call" || Mnemonic == "call.uni")
    return parseCall();
  if (startsWith(Mnemonic, "mov.b"))
    return parseMove(Mnemonic);
  if (Mnemonic == "trap")
    return emit(getOpcodes().at(Mnemonic), addRegister(), {});
  auto Found = ByStem.find(Mnemonic.substr(0, Mnemonic.find('.')));
  (this->*(Found == ByStem.end() ? &Parser::parseArithmetic : Found->second))(
      Mnemonic);
}

void Parser::parseBranch(const std::string &Mnemonic) {
  ModifierSet Parts(Mnemonic);
  Parts.take({"uni"});
  Parts.finish();
  Current.IsCounted = Parts.Stem == "bra";
  if (Parts.Stem == "bra")
    Unresolved.emplace_back(F.Body.size(), next());
  else if (Parts.Stem == "ret")
    Returns.push_back(F.Body.size());
  emit(Instruction::Branch).Target = SIZE_MAX;
}

/// Tries each target in turn. An index past the last one traps.
void Parser::parseIndexedBranch(const std::string &Mnemonic) {
  if (Mnemonic != "brx.idx" || Current.Guard)
    throw std::runtime_error("this form of brx is not modelled");
  Register Index = parseOperand(), IsChosen = addRegister();
  expect(",");
  uint64_t Position = 0;
  for (const std::string &Label : BranchTables.at(next())) {
    emit(getOpcodes().at("setp.eq.u32"), IsChosen,
         {Index, addRegister(Position++)});
    Unresolved.emplace_back(F.Body.size(), Label);
    emit(Instruction::Branch).Guard = IsChosen;
  }
  emit(getOpcodes().at("trap"), addRegister(), {});
}

/// Either side may be a vector, whose first element is the low one.
void Parser::parseMove(const std::string &Mnemonic) {
  unsigned Width = getWidth(Mnemonic);
  if (!getOpcodes().count(Mnemonic) && Width != 128)
    throw notModelled(Mnemonic);
  std::vector<Register> Results = parseVector();
  expect(",");
  std::vector<Register> Parts = parseVector();
  if (Width == 128) {
    for (std::vector<Register> *Side : {&Results, &Parts})
      if (Side->size() == 1)
        Side->push_back(UpperHalves.at(Side->front()));
    if (Results.size() != 2 || Parts.size() != 2)
      throw notModelled(Mnemonic + " with four parts");
    extract(Results[0], Parts[0], 0, 64);
    return extract(Results[1], Parts[1], 0, 64);
  }
  Register Whole = Parts.size() == 1 ? Parts[0] : addRegister();
  for (unsigned I = 0, N = Parts.size(); N > 1 && I < N; ++I)
    insert(Whole, Parts[I], I * Width / N, Width / N);
  for (unsigned I = 0, N = Results.size(); I < N; ++I)
    extract(Results[I], Whole, I * Width / N, Width / N);
}

void Parser::parseArithmetic(const std::string &Mnemonic) {
  auto Found = getOpcodes().find(Mnemonic);
  // ptxas may fuse an add, a sub or a mul without a rounding. We do not.
  if (Found == getOpcodes().end() && F.Variables.Device &&
      (startsWith(Mnemonic, "add.") || startsWith(Mnemonic, "sub.") ||
       startsWith(Mnemonic, "mul.")))
    Found = getOpcodes().find(std::string(Mnemonic).insert(3, ".rn"));
  if (Found == getOpcodes().end())
    throw notModelled(Mnemonic);
  const Opcode &Op = Found->second;
  Current.IsCounted = !startsWith(Mnemonic, "mov.");
  Register Result = parseOperand();
  // setp on a pair of halves writes two predicates, as p|q.
  std::optional<Register> Second;
  if (Mnemonic.find("x2") != std::string::npos && accept("|"))
    Second = parseOperand();
  bool TakesFloats = Mnemonic.substr(Mnemonic.rfind('.') + 1) == "f32";
  std::array<Register, 4> Operands = {};
  for (unsigned I = 0; I < Op.NumSources; ++I) {
    expect(",");
    if (peek() != "{") {
      Operands[I] = parseOperand(TakesFloats ? 32 : 64);
      continue;
    }
    // A vector of four floats takes the places of two operands.
    std::vector<Register> Parts = parseVector();
    for (unsigned P = 0; P < 4; ++P) {
      if (P % 2 == 0)
        Operands[I += P / 2] = addRegister();
      insert(Operands[I], Parts.at(P), P % 2 * 32, 32);
    }
  }
  // From sm_100 on, min and max may take a third operand.
  if ((startsWith(Mnemonic, "min.") || startsWith(Mnemonic, "max.")) &&
      accept(",")) {
    Register OfTwo = addRegister();
    emit(Op, OfTwo, Operands);
    Operands = {OfTwo, parseOperand()};
  }
  if (Second) {
    Register Both = addRegister();
    emit(Op, Both, Operands);
    extract(*Second, Both, 1, 1);
    extract(Result, Both, 0, 1);
  } else if (getOpcodes().count(Mnemonic + CarrySuffix)) {
    emitWithCarry(Mnemonic, Result, Operands);
  } else {
    emit(Op, Result, Operands);
  }
  for (unsigned Width : {8, 16, 32})
    if (startsWith(Mnemonic, "cvt.") &&
        Mnemonic.find(".s" + std::to_string(Width) + ".") !=
            std::string::npos &&
        Widths.at(Result) > Width)
      extendSign(Result, Width);
}

std::string ptx::readFile(const std::string &Path) {
  std::ifstream Stream(Path == "-" ? "/dev/stdin" : Path);
  if (!Stream)
    throw std::runtime_error("cannot read " + Path);
  return {std::istreambuf_iterator<char>(Stream), {}};
}

Function ptx::parseFunction(const File &Source, const std::string &Name) {
  Function F;
  Parser(Source, Name, F).parse();
  return F;
}

Function ptx::parseFunction(const std::string &Text, const std::string &Name) {
  return parseFunction(File(Text), Name);
}

std::vector<std::string> ptx::listFunctions(const std::string &Text) {
  return File(Text).FunctionNames;
}

std::vector<Function> ptx::parseFunctions(const std::string &Text) {
  File Source(Text);
  std::vector<Function> Functions;
  Functions.reserve(Source.FunctionNames.size());
  for (const std::string &Name : Source.FunctionNames)
    Functions.push_back(parseFunction(Source, Name));
  return Functions;
}
