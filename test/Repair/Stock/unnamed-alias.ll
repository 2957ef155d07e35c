; Repair: nameAliasedFunctions
; The alias names no function.
; Upstream: https://github.com/llvm/llvm-project/pull/212070
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: .alias other, ;
; CHECK: .alias other, other_target;
@other = alias void (), ptr @0
define internal void @0() {
  ret void
}
