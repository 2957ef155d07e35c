; Errors on equal operands stay apart in the DAG. As one node with many users, they
; would take quadratic time; `utils/dev bench --overhead` measures that.
; REQUIRES: selector
; RUN: not %llc -mcpu=sm_75 %s -o - 2> %t.errors | grep nvptx_ext_reported_an_error | count 2
; RUN: grep 'needs sm_80' %t.errors | count 2

target triple = "nvptx64-nvidia-cuda"

define void @f(i32 %x, ptr %p) {
  %a = call i32 @llvm.nvvm.redux.sync.add(i32 %x, i32 1)
  store volatile i32 %a, ptr %p
  %b = call i32 @llvm.nvvm.redux.sync.add(i32 %x, i32 2)
  store volatile i32 %b, ptr %p
  ret void
}
