; va_arg reads each argument where the caller has put it.
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
; RUN: %ptx -mcpu=sm_52 -O0 %s | %expect %s
; RUN: %lower -mcpu=sm_80 %s | %assemble llc -mcpu=sm_80 | %expect %s
; RUN: %assemble nvptx-ext compile --arch=sm_90 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; LAUNCH: call u32:6 = 1 2 3 4 5 6
define ptx_kernel void @call(ptr %out) {
  call void (ptr, ...) @read(ptr %out, i8 1, i8 2, i16 3, double 4.0, half 5.0, i32 6)
  ret void
}

define void @read(ptr %out, ...) noinline {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  %a = va_arg ptr %list, i8
  %b = va_arg ptr %list, i8
  %c = va_arg ptr %list, i16
  %d = va_arg ptr %list, double
  %e = va_arg ptr %list, half
  %f = va_arg ptr %list, i32
  call void @llvm.va_end(ptr %list)
  %a.word = zext i8 %a to i32
  %b.word = zext i8 %b to i32
  %c.word = zext i16 %c to i32
  %d.word = fptoui double %d to i32
  %e.word = fptoui half %e to i32
  %one = insertvalue [6 x i32] poison, i32 %a.word, 0
  %two = insertvalue [6 x i32] %one, i32 %b.word, 1
  %three = insertvalue [6 x i32] %two, i32 %c.word, 2
  %four = insertvalue [6 x i32] %three, i32 %d.word, 3
  %five = insertvalue [6 x i32] %four, i32 %e.word, 4
  %all = insertvalue [6 x i32] %five, i32 %f, 5
  store [6 x i32] %all, ptr %out
  ret void
}
