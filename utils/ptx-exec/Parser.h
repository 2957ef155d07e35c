//===- Parser.h - The parts of the parser -----------------------*- C++ -*-===//

#ifndef PTX_EXEC_PARSER_H
#define PTX_EXEC_PARSER_H

#include "Function.h"
#include <stdexcept>

namespace ptx {

inline bool startsWith(const std::string &Text, std::string_view Prefix) {
  return Text.compare(0, Prefix.size(), Prefix) == 0;
}

/// The number that ends a type's name: 32 for "ld.param.v2.b32".
inline unsigned getWidth(const std::string &Type) {
  return std::stoi(Type.substr(Type.find_last_not_of("0123456789") + 1));
}

class Lexer {
public:
  Lexer(const std::string &Text, size_t Start) : Text(Text), Position(Start) {
    next();
  }

  const std::string &peek() const { return Token; }
  std::string next() {
    std::string Current = std::move(Token);
    Token = scan();
    return Current;
  }
  bool accept(std::string_view Expected) {
    return Token == Expected && (next(), true);
  }
  void expect(const std::string &Expected) {
    if (!accept(Expected))
      throw std::runtime_error("expected '" + Expected + "' at '" + Token +
                               "'");
  }

  const std::string &getText() const { return Text; }

private:
  std::string scan() {
    while ((Position = Text.find_first_not_of(" \t\r\n", Position)) !=
               std::string::npos &&
           Text.compare(Position, 2, "//") == 0)
      Position = Text.find('\n', Position);
    if (Position == std::string::npos)
      return "";
    constexpr const char *Delimiters = " \t\r\n,;:{}[]()<>@!+|/";
    size_t End = Text.find_first_of(Delimiters, Position);
    while (End != std::string::npos && Text.compare(End, 2, "::") == 0)
      End = Text.find_first_of(Delimiters, End + 2);
    size_t Start = std::exchange(Position, End == Position ? End + 1 : End);
    return Text.substr(Start, Position - Start);
  }

  const std::string &Text;
  size_t Position;
  std::string Token;
};

class Parser : Lexer {
public:
  using Lexer::Lexer;

  /// Reads from after ".func" to the body. False for a mere declaration.
  bool parseHeader();
  void parseBody() {
    parseBlock();
    for (size_t Index : Returns)
      F.Body[Index].Target = F.Body.size();
    if (!Unresolved.empty())
      throw std::runtime_error("unknown label " + Unresolved.front().second);
  }

  Function F;

private:
  Register addRegister(uint64_t Value = 0xA5A5A5A5A5A5A5A5) {
    F.Registers.push_back(Value);
    return F.Registers.size() - 1;
  }
  void parseBlock();
  void parseDeclaration();
  void parseInstruction(const std::string &Mnemonic);
  Register parseOperand();
  std::vector<Register> parseVector();

  // In ParseAccesses.cpp.
  std::vector<Register> parseParameter();
  void parseLocalArray();
  /// The address of the module's array \p Name, if it has one.
  std::optional<Register> findGlobalArray(const std::string &Name);
  void parseAccess(const std::string &Mnemonic);
  void accessMemory(bool IsLoad, Register Value, Register Base, uint64_t Offset,
                    unsigned Bytes);
  void parseCall();

  void emit(Opcode Op, Register Result, std::array<Register, 4> Operands);
  void emitWithCarry(const std::string &Mnemonic, Register Result,
                     std::array<Register, 4> Operands);
  void extendSign(Register Value, unsigned Width);
  void extract(Register Result, Register From, unsigned Shift, unsigned Width);
  void insert(Register Into, Register From, unsigned Shift, unsigned Width);

  std::map<std::string, std::vector<Register>> Parameters;
  std::vector<std::map<std::string, Register>> Scopes;
  std::vector<std::pair<size_t, std::string>> Unresolved;
  std::vector<size_t> Returns;
  /// The flag that .cc sets.
  std::optional<Register> Carry;
  /// The types of the registers that NVPTX declares in groups, as %r<4>.
  std::map<Register, std::string> Types;
  /// The guard and the cost of the statement that is being read.
  Instruction Current;
};

/// Calls \p Visit, at the body of each .func, until it returns true. Returns
/// whether it did.
bool forEachDefinition(const std::string &Text,
                       const std::function<bool(Parser &)> &Visit);

} // namespace ptx

#endif // PTX_EXEC_PARSER_H
