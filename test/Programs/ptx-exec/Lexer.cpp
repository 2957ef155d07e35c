//===- Lexer.cpp - The tokens of PTX --------------------------------------===//

#include "Lexer.h"
#include "Floats.h"
#include <set>

using namespace ptx;

bool ptx::isModelledType(const std::string &Type) {
  static const std::set<std::string> Types = {
      ".b8",  ".b16", ".b32", ".b64", ".u8",  ".u16", ".u32",
      ".u64", ".s8",  ".s16", ".s32", ".s64", ".f32", ".f64"};
  return Types.count(Type);
}

uint64_t ptx::parseNumber(const std::string &Text, unsigned Width) {
  bool IsDouble = startsWith(Text, "0d") || startsWith(Text, "0D");
  bool IsFloat = IsDouble || startsWith(Text, "0f") || startsWith(Text, "0F");
  char *End = nullptr;
  uint64_t Bits = std::strtoull(&Text[IsFloat ? 2 : 0], &End, IsFloat ? 16 : 0);
  // A decimal fraction is a double.
  if (*End == '.' && !IsFloat) {
    IsDouble = true;
    Bits = bitCast<uint64_t>(std::strtod(Text.c_str(), &End));
  }
  if (Text.empty() || (*End && std::string_view(End) != "U"))
    throw std::runtime_error("the operand '" + Text + "' is not modelled");
  // This is the one conversion that ptxas makes. Otherwise it takes the bits.
  if (IsDouble && Width == 32)
    return bitCast<uint32_t>(float(bitCast<double>(Bits)));
  return Bits;
}

void Lexer::drop(size_t Count) {
  std::string_view Dropped = Rest.substr(0, Count);
  Line += std::count(Dropped.begin(), Dropped.end(), '\n');
  Rest.remove_prefix(Dropped.size());
}

std::string Lexer::next() {
  while (true) {
    drop(Rest.find_first_not_of(" \t\r\n"));
    if (startsWith(Rest, "//"))
      drop(Rest.find('\n'));
    else if (startsWith(Rest, "/*"))
      drop(std::min(Rest.find("*/"), Rest.size()) + 2);
    else
      break;
  }
  constexpr const char *Delimiters = " \t\r\n,;:{}[]()<>@!+|/=";
  size_t End = Rest.find_first_of(Delimiters);
  while (End != std::string::npos && Rest.substr(End, 2) == "::")
    End = Rest.find_first_of(Delimiters, End + 2);
  std::string_view Following = Rest.substr(0, std::max<size_t>(End, 1));
  Rest.remove_prefix(Following.size());
  return std::exchange(Token, Following);
}

void Lexer::expect(const std::string &Expected) {
  if (!accept(Expected))
    throw std::runtime_error("line " + std::to_string(Line) + ": expected '" +
                             Expected + "' at '" + Token + "'");
}

void Lexer::skipLine() {
  drop(Rest.find('\n'));
  next();
}

void Lexer::skipBlock() {
  for (int Depth = 1; Depth > 0 && !Token.empty();) {
    drop(Rest.find_first_of("{}/"));
    next();
    Depth += (Token == "{") - (Token == "}");
  }
  expect("}");
}
