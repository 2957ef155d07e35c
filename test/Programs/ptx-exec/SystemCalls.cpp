//===- SystemCalls.cpp - The functions that a driver defines --------------===//

#include "SystemCalls.h"
#include "Floats.h"
#include <cstdio>
#include <stdexcept>

using namespace ptx;

static uint64_t load(Memory &Variables, unsigned Thread, uint64_t Address,
                     unsigned Size) {
  uint64_t Value = 0;
  std::memcpy(&Value,
              Variables.read({Space::Generic, Address, Size, Size, Thread}),
              Size);
  return Value;
}

static std::string loadString(Memory &Variables, unsigned Thread,
                              uint64_t Address) {
  std::string Text;
  while (auto Byte = char(load(Variables, Thread, Address++, 1)))
    Text += Byte;
  return Text;
}

/// The values lie in a row, each aligned to its size.
static uint64_t print(Memory &Variables, unsigned Thread,
                      const std::vector<uint64_t> &Arguments) {
  std::string Format = loadString(Variables, Thread, Arguments.at(0));
  uint64_t Next = Arguments.at(1), Count = 0;
  auto Take = [&](unsigned Size) {
    ++Count;
    Next = (Next + Size - 1) / Size * Size + Size;
    return load(Variables, Thread, Next - Size, Size);
  };
  for (size_t At = 0; At < Format.size(); ++At) {
    size_t End = Format.find_first_of("%cdiouxXpeEfgGaAs", At + 1);
    if (Format[At] != '%' || End == std::string::npos) {
      std::putchar(Format[At]);
      continue;
    }
    std::string Field = Format.substr(At, End + 1 - At);
    At = End;
    if (size_t Star = Field.find('*'); Star != std::string::npos)
      Field.replace(Star, 1, std::to_string(int32_t(Take(4))));
    if (Field.back() == '%')
      std::putchar('%');
    else if (Field.back() == 's')
      std::printf(Field.c_str(),
                  loadString(Variables, Thread, Take(8)).c_str());
    else if (std::strchr("eEfgGaA", Field.back()))
      std::printf(Field.c_str(), bitCast<double>(Take(8)));
    else if (Field.find_first_of("lzp") != std::string::npos)
      std::printf(Field.c_str(), Take(8));
    else
      std::printf(Field.c_str(), uint32_t(Take(4)));
  }
  return Count;
}

static uint64_t failAssertion(Memory &Variables, unsigned Thread,
                              const std::vector<uint64_t> &Arguments) {
  throw std::runtime_error(
      "thread " + std::to_string(Thread) + " fails the assertion " +
      loadString(Variables, Thread, Arguments.at(0)) + " at " +
      loadString(Variables, Thread, Arguments.at(1)) + ":" +
      std::to_string(uint32_t(Arguments.at(2))));
}

SystemCall ptx::findSystemCall(const std::string &Name) {
  return Name == "vprintf"        ? print
         : Name == "__assertfail" ? failAssertion
                                  : nullptr;
}
