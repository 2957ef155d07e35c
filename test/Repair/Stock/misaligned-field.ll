; Repair: repairPartialLoads
; The optimizer takes the field for aligned.
; RUN: opt -mcpu=sm_80 -O2 %s | llc -mcpu=sm_80 | FileCheck %s --check-prefix=STOCK
; RUN: opt -load-pass-plugin=%plugin -mcpu=sm_80 -O2 %s | %ptx -mcpu=sm_80 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; STOCK: ld.b32
; CHECK-NOT: ld.b32
; CHECK: ld.b8
define i32 @f(ptr %p) {
  %pair = load { i8, i32 }, ptr %p, align 1
  %r = extractvalue { i8, i32 } %pair, 1
  ret i32 %r
}
