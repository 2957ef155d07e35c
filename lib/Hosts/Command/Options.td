//===- Options.td - The options of the program nvptx-ext ---*- tablegen -*-===//
//
// Each has one dash or two. Command.cpp has the text that explains them.
//
//===----------------------------------------------------------------------===//

include "llvm/Option/OptParser.td"

def ForRetarget : OptionVisibility;
def ForWrap : OptionVisibility;
def ForCompile : OptionVisibility;

class Switch<string name> : Flag<["--", "-"], name>;
// The value follows an equals sign, or is the next word.
multiclass Value {
  def _EQ : Joined<["--", "-"], NAME # "=">;
  def "" : Separate<["--", "-"], NAME>, Alias<!cast<Option>(NAME # "_EQ")>;
}

let Visibility = [ForRetarget, ForWrap, ForCompile] in {
  defm arch : Value;
  def help : Switch<"help">;
  def h : Switch<"h">, Alias<help>;
}
let Visibility = [ForRetarget, ForCompile] in {
  defm o : Value;
  defm ptx : Value;
}
let Visibility = [ForRetarget, ForWrap] in
def skip_unsupported : Switch<"skip-unsupported">;
let Visibility = [ForWrap] in
defm as : Value;
let Visibility = [ForCompile] in {
  def emulate : Switch<"emulate">;
  defm library : Value;
}
