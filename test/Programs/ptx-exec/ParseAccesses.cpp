//===- ParseAccesses.cpp - Parameters, memory and calls -------------------===//

#include "Parser.h"
#include "SystemCalls.h"

using namespace ptx;

Parser::Parameter &Parser::parseParameter() {
  expect(".param");
  Declaration Shape = Declaration::parse(*this);
  Parameter &P = Parameters[Shape.Name] = {Shape, {}};
  for (uint64_t Byte = 0; Byte < Shape.Size; Byte += 8)
    P.Words.push_back(addRegister());
  return P;
}

void Parser::parseVariable(Space Where) {
  Declaration D = Declaration::parse(*this);
  // A function has one copy of its shared variables, however often it is
  // inlined.
  const Region *R = Where == Space::Shared ? F.Variables.find(D.Name) : nullptr;
  if (!R)
    R = &F.Variables.allocate(D.Name, Where, D.Size, D.Alignment);
  Addresses[D.Name] = R->Address;
  if (Where == Space::Param)
    F.KernelParameters.push_back(D.Name);
}

std::optional<uint64_t> Parser::findAddress(const std::string &Symbol) {
  if (auto Own = Addresses.find(Symbol); Own != Addresses.end())
    return Own->second;
  auto Found = Parameters.find(Symbol);
  if (Found == Parameters.end()) {
    const Region *Variable = Source.Variables.find(Symbol);
    return Variable ? std::optional(Variable->Address) : std::nullopt;
  }
  // PTX copies a parameter of a .func to local memory if its address is taken.
  const auto &[Shape, Words] = Found->second;
  uint64_t Copy =
      F.Variables.allocate(Symbol, Space::Local, Shape.Size, Shape.Alignment)
          .Address;
  for (uint64_t Byte = 0; Byte < Shape.Size; Byte += 8)
    accessMemory(/*IsLoad=*/false, Words[Byte / 8], Space::Local,
                 {nullptr, addRegister(Copy + Byte)},
                 std::min<uint64_t>(Shape.Size - Byte, 8), /*Alignment=*/1);
  return Copy;
}

Parser::Address Parser::parseAddress(std::vector<Register> *Coordinates) {
  Address At;
  expect("[");
  if (auto Found = Parameters.find(peek()); Found != Parameters.end()) {
    At.InRegisters = &Found->second;
    next();
  } else {
    At.Base = parseOperand();
  }
  if (accept("+"))
    At.Offset = int64_t(parseNumber(next()));
  if (Coordinates && accept(","))
    *Coordinates = parseVector();
  expect("]");
  return At;
}

void Parser::accessParameter(bool IsLoad, Register Value, const Address &At,
                             unsigned Bytes, unsigned Alignment) {
  const auto &[Shape, Words] = *At.InRegisters;
  bool IsInside = At.Offset >= 0 && uint64_t(At.Offset) + Bytes <= Shape.Size;
  if (!IsInside || (At.Offset | Shape.Alignment) % Alignment != 0)
    throw std::runtime_error("line " + std::to_string(Current.Line) +
                             ": an access to " + Shape.Name + " is " +
                             (IsInside ? "misaligned" : "out of bounds"));
  if (IsLoad)
    return extract(Value, Words[At.Offset / 8], At.Offset % 8 * 8, Bytes * 8);
  insert(Words[At.Offset / 8], Value, At.Offset % 8 * 8, Bytes * 8);
  if (Words == F.Result)
    F.ResultBits = std::max<unsigned>(F.ResultBits, (At.Offset + Bytes) * 8);
}

void Parser::accessMemory(bool IsLoad, Register Value, Space Where,
                          const Address &At, unsigned Bytes, unsigned Alignment,
                          Ordering Order) {
  auto Run = [=, Offset = At.Offset](const Sources &S, unsigned L,
                                     unsigned Thread) {
    Memory::Request What{
        Where, S.Values[0][L] + Offset, Bytes, Alignment, Thread, Order};
    uint64_t Bits = IsLoad ? 0 : S.Values[1][L];
    if (IsLoad)
      std::memcpy(&Bits, S.Variables.read(What), Bytes);
    else
      S.Variables.write(What, &Bits);
    return Bits;
  };
  emit(forEachThread(Run), Value, {At.Base, Value});
}

/// st.bulk writes zeros to shared memory.
void Parser::parseBulkStore(ModifierSet &Parts) {
  Space Where = Parts.takeSpace();
  Parts.take({"weak"});
  Parts.finish();
  Address At = parseAddress();
  expect(",");
  Register Size = parseOperand();
  expect(",");
  expect("0");
  auto Run = [=](const Sources &S, unsigned L, unsigned Thread) {
    std::vector<uint8_t> Zeros(uint32_t(S.Values[1][L]));
    if (!Zeros.empty())
      S.Variables.write({Where, S.Values[0][L] + At.Offset,
                         unsigned(Zeros.size()), 8, Thread},
                        Zeros.data());
    return 0;
  };
  Current.IsCounted = true;
  emit(forEachThread(Run), addRegister(), {At.Base, Size});
}

std::pair<std::vector<Register>, Parser::Address>
Parser::parseValuesAndAddress(bool IsLoad) {
  std::vector<Register> Values;
  if (IsLoad) {
    Values = parseVector();
    expect(",");
  }
  Address At = parseAddress();
  if (!IsLoad) {
    expect(",");
    Values = parseVector();
  }
  return {Values, At};
}

/// These change no result, since there are no caches and one kernel runs at a
/// time.
void Parser::parseHint(const std::string &Mnemonic) {
  if (startsWith(Mnemonic, "nanosleep"))
    F.Sleeps = Current.Sleeps = Current.IsCounted = true;
  if (Current.Sleeps || startsWith(Mnemonic, "createpolicy"))
    extract(parseOperand(), addRegister(), 0, 64);
  while (!peek().empty() && peek() != ";")
    next();
}

/// Reads an ld or an st.
void Parser::parseAccess(const std::string &Mnemonic) {
  ModifierSet Parts(Mnemonic);
  bool IsLoad = Parts.Stem == "ld";
  if (!IsLoad && !Parts.take({"bulk"}).empty())
    return parseBulkStore(Parts);
  auto [Values, At] = parseValuesAndAddress(IsLoad);
  Space Where = Parts.takeSpace();
  Ordering Order = Parts.takeOrdering();
  if (Parts.dropCacheHints() && accept(","))
    parseOperand();
  bool IsWide = !Parts.take({"b128"}).empty();
  if (IsWide) {
    Parts.Type = ".b64";
    Values.push_back(UpperHalves.at(Values.front()));
  }
  if (!isModelledType(Parts.Type) ||
      (At.InRegisters && Where != Space::Param) ||
      (Values.size() > 1 && !IsWide &&
       Parts.take({"v" + std::to_string(Values.size())}).empty()))
    throw notModelled(Mnemonic);
  Parts.take({Parts.Type.substr(1)});
  Parts.finish();

  // See findAddress.
  if (Where == Space::Param && !Source.Definitions.at(Name).IsKernel)
    Where = Space::Local;
  Current.IsCounted = !At.InRegisters;
  // A result may be the address too.
  if (!At.InRegisters && IsLoad && Values.size() > 1) {
    Register Base = std::exchange(At.Base, addRegister());
    extract(At.Base, Base, 0, 64);
  }
  unsigned Bytes = getWidth(Parts.Type) / 8, Alignment = Bytes * Values.size();
  uint64_t Used = IsLoad ? std::exchange(UsedBytes, ~0ULL) : ~0ULL;
  for (Register Value : Values) {
    bool IsSink = Value == Sink;
    unsigned Needed = Bytes;
    while (Needed > 0 && !(Used >> (Needed - 1) & 1))
      --Needed;
    Used >>= Bytes;
    if (At.InRegisters)
      accessParameter(IsLoad, Value, At, Bytes, Alignment);
    else if (Needed > 0 && !IsSink)
      accessMemory(IsLoad, Value, Where, At, Needed, Alignment, Order);
    if (IsLoad && Parts.Type[1] == 's' && !IsSink)
      extendSign(Value, Bytes * 8);
    At.Offset += Bytes;
    Alignment = Bytes;
  }
}

void Parser::emitSystemCall(const std::string &Callee, bool HasResult,
                            const std::vector<const Parameter *> &Arguments) {
  std::vector<Register> Words;
  for (size_t I = HasResult; I < Arguments.size(); ++I)
    Words.push_back(Arguments[I]->Words.at(0));
  auto Run = [Words, Call = findSystemCall(Callee)](
                 const Sources &S, unsigned L, unsigned Thread) {
    std::vector<uint64_t> Values;
    Values.reserve(Words.size());
    for (Register Word : Words)
      Values.push_back(S.Registers[Word][L]);
    return Call(S.Variables, Thread, Values);
  };
  emit(forEachThread(Run),
       HasResult ? Arguments[0]->Words.at(0) : addRegister(), {});
}

/// Inlines the callee, so it must not be recursive.
void Parser::parseCall() {
  if (Current.Guard)
    throw std::runtime_error("a guarded call is not modelled");
  std::vector<const Parameter *> Arguments;
  bool HasResult = accept("(");
  if (HasResult) {
    Arguments.push_back(&Parameters.at(next()));
    expect(")");
    expect(",");
  }
  std::string CalleeName = next();
  if (accept(",")) {
    expect("(");
    while (!accept(")")) {
      Arguments.push_back(&Parameters.at(next()));
      accept(",");
    }
  }
  if (!Source.Definitions.count(CalleeName) && findSystemCall(CalleeName))
    return emitSystemCall(CalleeName, HasResult, Arguments);
  Parser Callee(Source, CalleeName, F, this);
  Callee.parseHeader();
  if (Arguments.size() != Callee.Signature.size())
    throw std::runtime_error(Callee.Name + " has another signature");
  for (size_t I = 0; I < Arguments.size(); ++I) {
    if (Arguments[I]->Shape.Size != Callee.Signature[I]->Shape.Size)
      throw std::runtime_error(Callee.Name + " has another signature");
    Callee.Signature[I]->Words = Arguments[I]->Words;
  }
  Callee.parseBody();
}
