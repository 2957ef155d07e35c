//===- nvptx-ext-reference.cpp - Print what the records say ---------------===//
//
// Usage: nvptx-ext-reference COMMAND
//   forms, support, operations
//                   a generated page of the docs
//   list-forms      each cvt form: the name of its test, and its mnemonic
//   list-native T   each cvt form of the target T: the name of its test, and
//                   its lowest PTX version
//   list-versions   the versions of the PTX ISA
//   list-legal      the name of the test of each legal plain conversion
//   list-scaled     the same for the scaled ones
//   list-ftz        the same for those with one scale, which flush subnormals
//
//===----------------------------------------------------------------------===//

#include "Operations.h"
#include "Ops/Registry.h"
#include "Target/Products.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatAdapters.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace nvptx_ext;

static constexpr StringLiteral Generated =
    "<!-- Generated from the TableGen records by `utils/dev docs`. Do not "
    "edit. -->\n";

static bool isConversion(FamilyID Family) {
  return is_contained({Conversion, Scaled, ScaledFTZ, Stochastic}, Family);
}

static std::vector<Operation> getLegalConversions(const IntrinsicInfo &Info) {
  std::vector<Operation> Legal;
  for (size_t Rounding : seq(getRoundingNames().size()))
    for (bool Relu : {false, true})
      for (size_t Saturation : seq(getSaturationNames().size()))
        if (Operation Op{Info.Family, Info.Source, Info.Result,
                         static_cast<FPRoundingMode>(Rounding),
                         static_cast<SaturationMode>(Saturation), Relu};
            isConversion(Op.Family) && getFamily(Op).hasLegalFlags(Op))
          Legal.push_back(Op);
  return Legal;
}

/// "rn relu sat"
static std::string getFlags(const Operation &Op, StringRef Separator) {
  StringRef Rounding =
      Op.Family == Stochastic ? ".rs" : getModifier(Op.Rounding);
  return ((Rounding.empty() ? "none" : Rounding.drop_front()) +
          (Op.Relu ? Separator + "relu" : "") +
          (Op.saturates() ? Separator + "sat" : "") +
          (Op.clearsNegativeZero() ? Separator + "pzo" : "") +
          (Op.Family == Scaled ? Separator + "scaled" : "") +
          (Op.Family == ScaledFTZ ? Separator + "ftz" : ""))
      .str();
}

static std::string getTestName(const Operation &Op, unsigned Length = 1) {
  return formatv("{0}_to_{1}_{2}{3}", getFormatInfo(Op.Source).Name,
                 getFormatInfo(Op.Result).Name, getFlags(Op, "_"),
                 Length > 1 ? "_v" + utostr(Length) : "");
}

static void printForms() {
  outs() << R"(# Forms

Each machine instruction, with the lowest targets and PTX versions that have it. An `f` target
stands for the `f` and `a` targets of its family from that chip on. A form with `x2` or `x4` converts
two or four elements. [Support](support.md) shows what can be put together from these.

)" << Generated;
  for (const IntrinsicInfo &Info : getIntrinsics()) {
    auto Forms = make_filter_range(
        getForms(), [&](const Form &F) { return F.Op.isOf(Info); });
    if (Forms.empty())
      continue;
    outs() << formatv(
        "\n## `{0}`{1}\n\n| Form | Needs |\n| --- | --- |\n", Info.Name,
        isConversion(Info.Family)
            ? ""
            : (" for `" + getFormatInfo(Info.Source).Name + "`").str());
    for (const Form &F : Forms) {
      outs() << "| `" << F.Mnemonic << "` | ";
      ListSeparator Separator("; ");
      for (const Requirement::Since &S : F.Needs.alternatives())
        outs() << Separator << S.Arch.getName() << ", PTX "
               << formatPTXVersion(S.PTX);
      outs() << " |\n";
    }
  }
}

/// The lowest PTX version from which \p IsNative holds on \p Arch.
static std::optional<PTXVersion>
findLowestVersion(OffloadArch Arch,
                  function_ref<bool(const PTXTarget &)> IsNative) {
  for (PTXVersion Version :
       seq_inclusive(getMinPTXVersion(Arch), getHighestPTXVersion()))
    if (IsNative({"", Arch, Version}))
      return Version;
  return std::nullopt;
}

/// Native at once, native with a higher PTX version, or emulated.
static std::string getCells(ArrayRef<StringRef> Targets,
                            function_ref<bool(const PTXTarget &)> IsNative) {
  std::string Cells;
  for (StringRef Target : Targets) {
    OffloadArch Arch = *OffloadArch::parse(Target);
    std::optional<PTXVersion> Version = findLowestVersion(Arch, IsNative);
    Cells += !Version ? " E |"
             : Version == getMinPTXVersion(Arch)
                 ? " N |"
                 : " N " + formatPTXVersion(*Version) + " |";
  }
  return Cells;
}

/// Products that differ only in the types of A and B share a row.
static void printProducts() {
  const StringRef Targets[] = {"sm_70", "sm_75",   "sm_80",  "sm_89",
                               "sm_90", "sm_100a", "sm_120", "sm_120f"};
  const Regex Parts(
      R"(aligned\.([^.]*)\.row\.col(.*)\.([fs][0-9]+)\.([^.]*)\.([^.]*)\.[fs][0-9]+(.*))");
  MapVector<std::string, SetVector<StringRef>, StringMap<unsigned>> Rows;
  for (const Product &P : getProducts()) {
    SmallVector<StringRef> Of;
    Parts.match(P.Mnemonic, &Of);
    Rows[formatv("`{0}{1}{2}` | `{3}` |{4}", Of[1], Of[2], Of[6], Of[3],
                 getCells(Targets,
                          [&](const PTXTarget &Target) {
                            return P.Needs.isMetBy(Target);
                          }))]
        .insert(Of[4]);
  }
  outs() << formatv("\n## Matrix products\n\nDense `mma.sync`. The types of a "
                    "row go together as far as PTX allows.\n\n"
                    "| A and B | Shape and modifiers | Sums | {0} |\n|{1}\n",
                    join(ArrayRef(Targets), " | "),
                    fmt_repeat(" --- |", std::size(Targets) + 3));
  for (const auto &[Rest, Types] : Rows)
    outs() << "| `" << join(Types, "`, `") << "` | " << Rest << '\n';
}

static void listNativeForms(OffloadArch Arch) {
  for (const Form &F : getForms()) {
    std::optional<PTXVersion> Version = findLowestVersion(
        Arch, [&](const PTXTarget &Target) { return F.Needs.isMetBy(Target); });
    if (Version && isConversion(F.Op.Family))
      outs() << getTestName(F.Op, F.Lanes) << ' ' << formatPTXVersion(*Version)
             << '\n';
  }
}

static void printSupport() {
  outs() << R"(# Support

Every conversion, and [each matrix product](#matrix-products), by target. Flags that are not listed are an error on every target.

| Cell | Meaning |
| --- | --- |
| N | Native. For a conversion that is a `cvt`, with exact widenings and the product with a scale around it where they are needed |
| N 8.1 | Native from that PTX version on, as with `-mattr=+ptx81` or `-nvptx-ext-ptx=9.1`; emulated below it |
| E | Emulated with `-nvptx-ext-emulate`, and an error without it |

The flags are the rounding, `relu`, `sat` for `SATFINITE`, and `pzo`; where `none` is listed, `rn` means the
same. `rs`, `scaled` and `ftz` stand for `llvm.nvvm.cvt.rs.*`, `llvm.nvvm.cvt.scaled.*` and `llvm.nvvm.cvt.scaled.ftz.*`.

A column also stands for the later targets, up to the next column. For conversions, the three of sm_100 stand for all
later targets too: those without a suffix, the `f` targets, and the `a` targets. Of the `a`
targets, only sm_100a, sm_103a and sm_107a have `rs`. What sm_107a adds, sm_107f has too, except `rz` into `s2f6`.

)" << Generated;
  const StringRef Targets[] = {"sm_50",  "sm_80",   "sm_89",   "sm_90",
                               "sm_100", "sm_100f", "sm_100a", "sm_107a"};
  std::optional<FormatID> Section;
  SmallVector<IntrinsicInfo, 0> Intrinsics(getIntrinsics());
  stable_sort(Intrinsics, [](const IntrinsicInfo &A, const IntrinsicInfo &B) {
    return std::pair(A.Source, A.Result) < std::pair(B.Source, B.Result);
  });
  for (const IntrinsicInfo &Info : Intrinsics) {
    MapVector<std::string, SmallVector<std::string>, StringMap<unsigned>> Rows;
    for (const Operation &Op : getLegalConversions(Info)) {
      if (Op.Family == Conversion && isExact(Op.Source, Op.Result) &&
          Op.Rounding != FPRoundingMode::NONE)
        continue;
      Rows[getCells(Targets, [&](const PTXTarget &Target) {
        return getFamily(Op).isNative(Op, Target);
      })].push_back(getFlags(Op, " "));
    }
    if (!Rows.empty() && std::exchange(Section, Info.Source) != Info.Source)
      outs() << formatv("\n## From `{0}`\n\n| To | Flags | {1} |\n|{2}\n",
                        getFormatInfo(Info.Source).Name,
                        join(ArrayRef(Targets), " | "),
                        fmt_repeat(" --- |", std::size(Targets) + 2));
    for (const auto &[Cells, Flags] : Rows)
      outs() << formatv("| `{0}` | {1} |{2}\n", getFormatInfo(Info.Result).Name,
                        join(Flags, ", "), Cells);
  }
}

int main(int Argc, char **Argv) {
  StringRef Command = Argc > 1 ? Argv[1] : "";
  std::optional<OffloadArch> Arch = OffloadArch::parse(Argc > 2 ? Argv[2] : "");
  if (Command == "forms") {
    printForms();
  } else if (Command == "support") {
    printSupport();
    printProducts();
  } else if (Command == "operations") {
    outs() << Generated;
    printOperations();
  } else if (Command == "list-forms") {
    for (const Form &F : getForms())
      if (isConversion(F.Op.Family))
        outs() << getTestName(F.Op, F.Lanes) << ' ' << F.Mnemonic << '\n';
  } else if (Command == "list-native" && Arch) {
    listNativeForms(*Arch);
  } else if (Command == "list-versions") {
    for (PTXVersion Version : seq_inclusive(0U, getHighestPTXVersion()))
      if (!errorToBool(checkPTXVersion(Version, OffloadArch(20))))
        outs() << formatPTXVersion(Version) << '\n';
  } else if (auto Family = StringSwitch<std::optional<FamilyID>>(Command)
                               .Case("list-legal", Conversion)
                               .Case("list-scaled", Scaled)
                               .Case("list-ftz", ScaledFTZ)
                               .Default(std::nullopt)) {
    for (const IntrinsicInfo &Info : getIntrinsics())
      for (const Operation &Op : getLegalConversions(Info))
        if (Op.Family == Family)
          outs() << getTestName(Op) << '\n';
  } else {
    errs() << "usage: nvptx-ext-reference "
              "forms|support|operations|list-forms|list-native "
              "TARGET|list-versions|list-legal|list-scaled|list-ftz\n";
    return 2;
  }
}
