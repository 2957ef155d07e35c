; Repair: expandVariadicArgument
; A byte takes two, and the generic address counts as a local one.
; Upstream: https://github.com/llvm/llvm-project/pull/201156
; RUN: llc -mcpu=sm_80 < %s | FileCheck %s --check-prefix=STOCK
; RUN: %ptx -mcpu=sm_80 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: add.s64 {{.*}}, 2;
; STOCK: ld.local
; CHECK: add.s64 {{.*}}, 1;
; CHECK-NOT: ld.local
define i8 @f(ptr %list) {
  %r = va_arg ptr %list, i8
  ret i8 %r
}
