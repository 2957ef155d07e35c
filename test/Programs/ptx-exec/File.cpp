//===- File.cpp - The variables and functions of a file -------------------===//

#include "File.h"

using namespace ptx;

Declaration Declaration::parse(Lexer &Text) {
  if (Text.accept(".attribute"))
    while (!Text.peek().empty() && Text.next() != ")")
      ;
  uint64_t Alignment = Text.accept(".align") ? parseNumber(Text.next()) : 0;
  std::string Type = Text.next();
  if (!isModelledType(Type) && Type != ".b128")
    throw notModelled(Type);
  // These describe what a parameter points to.
  if (Text.accept(".ptr")) {
    if (findSpace(Text.peek().substr(1)))
      Text.next();
    if (Text.accept(".align"))
      Text.next();
  }
  unsigned Bytes = getWidth(Type) / 8;
  Declaration D{Text.next(), Bytes, Bytes, Alignment ? Alignment : Bytes};
  if (Text.accept("[")) {
    D.Size *= Text.peek() == "]" ? 0 : parseNumber(Text.next());
    Text.expect("]");
  }
  return D;
}

/// A number, an address with an offset, or one byte of that, as in 0xFF00(a+1).
static uint64_t parseInitialElement(Lexer &Text, const Memory &Variables,
                                    unsigned Width) {
  std::string Word = Text.next();
  if (std::isdigit(Word[0]) || Word[0] == '-') {
    uint64_t Number = parseNumber(Word, Width);
    if (!Text.accept("("))
      return Number;
    uint64_t Whole = parseInitialElement(Text, Variables, 64);
    Text.expect(")");
    return (Whole & Number) >> __builtin_ctzll(Number);
  }
  bool IsGeneric = Word == "generic" && Text.accept("(");
  if (IsGeneric) {
    Word = Text.next();
    Text.expect(")");
  }
  const Region *Target = Variables.find(Word);
  // It is a function. Only a kernel that calls it is refused.
  if (!Target && Variables.Device)
    return 0;
  if (!Target)
    throw notModelled("the address of " + Word);
  uint64_t Offset = Text.accept("+")               ? parseNumber(Text.next())
                    : startsWith(Text.peek(), "-") ? parseNumber(Text.next())
                                                   : 0;
  return Target->Address + Offset + (IsGeneric ? getWindow(Target->Where) : 0);
}

static void parseVariable(Lexer &Text, Space Where, Memory &Variables) {
  Declaration D = Declaration::parse(Text);
  std::vector<uint8_t> Bytes;
  if (Text.accept("=")) {
    bool IsList = Text.accept("{");
    do {
      uint64_t Bits = parseInitialElement(Text, Variables, 8 * D.ElementBytes);
      for (unsigned I = 0; I < D.ElementBytes; ++I)
        Bytes.push_back(Bits >> 8 * I);
    } while (IsList && Text.accept(","));
    if (IsList)
      Text.expect("}");
  }
  Text.expect(";");
  if (Bytes.size() > D.Size)
    throw std::runtime_error(D.Name + " has too many initial values");
  if (Where == Space::Shared && D.Size == 0)
    return Variables.addDynamicArray(D.Name, D.Alignment);
  Region &R = Variables.allocate(D.Name, Where, D.Size, D.Alignment);
  if (Where == Space::Shared)
    return;
  // Global and constant memory start as zeros.
  Bytes.resize(D.Size);
  if (Variables.Device)
    std::copy(Bytes.begin(), Bytes.end(), toPointer(R.Address));
  else
    R.initialize(std::move(Bytes));
}

static uint64_t parseProduct(Lexer &Text) {
  uint64_t Product = 1;
  do
    Product *= parseNumber(Text.next());
  while (Text.accept(","));
  return Product;
}

File::File(std::string_view Source, DeviceMemory *Device) {
  Variables.Device = Device;
  for (Lexer Text(Source); !Text.peek().empty();) {
    if (Text.peek() == ".file") {
      Text.skipLine();
      continue;
    }
    if (Text.peek() == "{") {
      Text.skipBlock();
      continue;
    }
    std::string Word = Text.next();
    if (Word == ".extern" && Device &&
        (Text.peek() == ".global" || Text.peek() == ".const")) {
      // Another file of the link, whose text is in the same string, defines it.
      Text.skipLine();
    } else if (Word == ".target") {
      SM = std::stoi(Text.next().substr(std::string_view("sm_").size()));
    } else if (Word == ".global" || Word == ".shared" || Word == ".const") {
      parseVariable(Text, *findSpace(Word.substr(1)), Variables);
    } else if (Word == ".func" || Word == ".entry") {
      Definition D{Word == ".entry", Text};
      if (Text.accept("("))
        while (!Text.peek().empty() && Text.next() != ")")
          ;
      std::string Name = Text.next();
      while (!Text.peek().empty() && Text.peek() != "{" && Text.peek() != ";")
        if (std::string Each = Text.next();
            Each == ".maxntid" || Each == ".reqntid")
          D.MaxThreads = parseProduct(Text);
      if (Text.peek() == "{" && Definitions.emplace(Name, D).second &&
          !D.IsKernel && !startsWith(Name, "__nvptx_ext"))
        FunctionNames.push_back(Name);
    }
  }
}
