; NVPTX gives up on a stack protector. The plugin's run of the stock selector on
; an empty function must not see the guard, and add to the errors.
; REQUIRES: newest-llvm
; RUN: not --crash llc -mcpu=sm_80 %s -o %t.ptx 2>&1 | FileCheck %s
; RUN: not --crash %llc -mcpu=sm_80 %s -o %t.ptx 2>&1 | FileCheck %s
; CHECK-COUNT-2: error: unable to lower stackguard
; CHECK-NEXT: LLVM ERROR

target triple = "nvptx64-nvidia-cuda"

declare void @use(ptr)

define void @guarded() sspstrong {
  %buffer = alloca [64 x i8]
  call void @use(ptr %buffer)
  ret void
}
