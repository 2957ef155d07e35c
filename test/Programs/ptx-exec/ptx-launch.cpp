//===- ptx-launch.cpp - Launch one PTX kernel on the CPU ------------------===//

#include "Kernel.h"
#include "Tool.h"
#include <cinttypes>
#include <cstdio>
#include <regex>

using namespace ptx;

static constexpr const char *Usage =
    R"(usage: ptx-launch [options] FILE KERNEL [ARGUMENT...]
Launches an .entry, and prints each buffer on a line, with ? for what is unwritten.
An argument is one of these. TYPE is s, u, x (hexadecimal), f or bf, and a width.
  TYPE=V,...        a parameter with these values; 0x starts the bits of one
  TYPE:N            a buffer of N elements that are unwritten
  TYPE:N=V,...      one that starts with these; each further element continues
                    the series of the last two, or repeats an only one
  --grid=1 --block=1  up to three numbers each, with commas
  --shared=0        the bytes of dynamic shared memory
  --variables=      also print the bytes of these variables
  --steps=20000000  a warp that runs for longer is an error
  --seed=1          decides the order of the warps, and of their diverged parts
  --schedules=1     launch afresh this often, each time with the next seed
  --races=report    or ignore: a race in shared memory is no error
  --counts=no       or yes: print how many instructions each warp executed;
                    or useful: the same, less those of a warp that spins
  --approx=nearest  approximate instructions give: nearest, low, high or wild
)";

namespace {

struct ElementType {
  std::string Name;

  unsigned getBytes() const { return getWidth(Name) / 8; }

  uint64_t parse(const std::string &Text) const {
    std::optional<FloatFormat> Format = findFormat(Name);
    if (!Format || startsWith(Text, "0x"))
      return parseNumber(Text);
    double Value = std::stod(Text);
    return Name == "f64" ? bitCast<uint64_t>(Value) : Format->encode(Value);
  }

  /// The element after \p A and \p B in their arithmetic series.
  uint64_t extrapolate(uint64_t A, uint64_t B) const {
    std::optional<FloatFormat> Format = findFormat(Name);
    return Format ? Format->encode(2 * Format->decode(B) - Format->decode(A))
                  : 2 * B - A;
  }

  void print(const Region &R) const {
    std::printf("%s:", R.Name.c_str());
    for (uint64_t At = 0; At < R.Size; At += getBytes()) {
      uint64_t Bits = 0;
      std::memcpy(&Bits, &R.Bytes[At], getBytes());
      if (std::count(&R.IsWritten[At], &R.IsWritten[At] + getBytes(), false))
        std::printf(" ?");
      else if (std::optional<FloatFormat> Format = findFormat(Name))
        std::printf(" %.*g", Name == "f64" ? 17 : 9, Format->decode(Bits));
      else if (Name[0] == 'x')
        std::printf(" %0*" PRIX64, int(2 * getBytes()), Bits);
      else if (Name[0] == 's')
        std::printf(" %" PRId64, int64_t(signExtend(Bits, getWidth(Name))));
      else
        std::printf(" %" PRIu64, Bits);
    }
    std::printf("\n");
  }
};

} // namespace

static std::array<unsigned, 3> parseExtent(const std::string &Text) {
  std::array<unsigned, 3> Extent = {1, 1, 1};
  size_t Axis = 0;
  for (const std::string &Number : split(Text, ','))
    Extent.at(Axis++) = std::stoi(Number);
  return Extent;
}

/// The bytes of at least \p Count elements, or none if \p List is empty.
static std::vector<uint8_t> parseValues(const ElementType &Type,
                                        const std::string &List, size_t Count) {
  std::vector<uint64_t> Values;
  for (const std::string &Text : split(List, ','))
    Values.push_back(Type.parse(Text));
  for (size_t Given = Values.size(); Given > 0 && Values.size() < Count;)
    Values.push_back(Given == 1
                         ? Values[0]
                         : Type.extrapolate(Values.end()[-2], Values.back()));
  std::vector<uint8_t> Bytes;
  for (uint64_t Bits : Values)
    for (unsigned I = 0; I < Type.getBytes(); ++I)
      Bytes.push_back(Bits >> 8 * I);
  return Bytes;
}

static void launch(const Arguments &Args, const File &Source, uint64_t Seed) {
  Kernel K(Source, Args.Positional[1]);
  std::vector<Kernel::Argument> Passed;
  std::vector<std::pair<std::string, ElementType>> Printed;
  const std::regex Syntax("([sux]8|[suxf](?:16|32|64)|bf16)(?::([0-9]+))?=?");
  for (size_t I = 2; I < Args.Positional.size(); ++I) {
    std::smatch Parts;
    // The values would overflow the stack of std::regex.
    const std::string &Given = Args.Positional[I];
    std::string Head =
        Given.substr(0, std::min(Given.find('='), Given.size()) + 1);
    if (!std::regex_match(Head, Parts, Syntax))
      throw std::runtime_error("'" + Given + "' is no argument");
    ElementType Type{Parts[1]};
    size_t Count = Parts[2].matched ? std::stoul(Parts[2]) : 0;
    std::vector<uint8_t> Bytes =
        parseValues(Type, Given.substr(Head.size()), Count);
    if (Parts[2].matched) {
      std::string Name = "argument" + std::to_string(I - 2);
      Bytes = Kernel::pass(K.addBuffer(Name, Count * Type.getBytes(),
                                       Bytes.empty() ? nullptr : Bytes.data()));
      Printed.emplace_back(Name, Type);
    }
    Passed.push_back(Bytes);
  }
  for (const std::string &Name : split(Args.Options.at("variables"), ','))
    Printed.emplace_back(Name, ElementType{"x8"});

  Launch Shape{parseExtent(Args.Options.at("grid")),
               parseExtent(Args.Options.at("block")),
               std::stoull(Args.Options.at("shared")),
               parseApprox(Args.Options.at("approx")),
               std::stoull(Args.Options.at("steps"))};
  Shape.Seed = Seed;
  Shape.ReportsRaces = Args.Options.at("races") != "ignore";
  Shape.LeavesOutSpinning = Args.Options.at("counts") == "useful";
  std::vector<uint64_t> Counts = K.launch(Shape, Passed);
  for (const auto &[Name, Type] : Printed)
    Type.print(K.get(Name));
  if (Args.Options.at("counts") != "no") {
    std::printf("instructions of each warp:");
    for (uint64_t Count : Counts)
      std::printf(" %" PRIu64, Count);
    std::printf("\n");
  }
}

static bool launchWithEachSeed(const Arguments &Args) {
  std::string Text = readFile(Args.Positional[0]);
  File Source(Text);
  uint64_t First = std::stoull(Args.Options.at("seed"));
  for (uint64_t I = 0; I < std::stoull(Args.Options.at("schedules")); ++I)
    launch(Args, Source, First + I);
  return true;
}

int main(int Argc, char **Argv) {
  return Tool{Usage,
              2,
              {{"grid", "1"},
               {"block", "1"},
               {"shared", "0"},
               {"variables", ""},
               {"steps", std::to_string(Launch().MaxSteps)},
               {"seed", "1"},
               {"schedules", "1"},
               {"races", "report"},
               {"counts", "no"},
               {"approx", "nearest"}},
              launchWithEachSeed}
      .run(Argc, Argv);
}
