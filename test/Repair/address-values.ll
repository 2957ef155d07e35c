; An address plus a number is an initial value, however it is spelled.
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
; RUN: %ptx -mcpu=sm_52 -O0 %s | %expect %s
; RUN: %lower -mcpu=sm_80 %s | %assemble llc -mcpu=sm_80 | %expect %s
; RUN: %assemble nvptx-ext compile --arch=sm_90 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

@table = addrspace(1) global [4 x i32] [i32 10, i32 11, i32 12, i32 13]

@places = addrspace(1) global { i64, [4 x i64], <2 x i64> } {
  i64 add (i64 ptrtoint (ptr addrspace(1) @table to i64), i64 4),
  [4 x i64] [
    i64 add (i64 8, i64 ptrtoint (ptr addrspace(1) @table to i64)),
    i64 sub (i64 ptrtoint (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 16) to i64), i64 4),
    i64 add (i64 add (i64 ptrtoint (ptr addrspace(1) @table to i64), i64 12), i64 -8),
    i64 ptrtoint (ptr addrspace(1) @table to i64)],
  <2 x i64> <i64 add (i64 ptrtoint (ptr addrspace(1) @table to i64), i64 8),
             i64 add (i64 ptrtoint (ptr addrspace(1) @table to i64), i64 12)> }

; LAUNCH: read u32:1 u32=0 = 11
; LAUNCH: read u32:1 u32=1 = 12
; LAUNCH: read u32:1 u32=2 = 13
; LAUNCH: read u32:1 u32=3 = 11
; LAUNCH: read u32:1 u32=4 = 10
; LAUNCH: read u32:1 u32=6 = 12
; LAUNCH: read u32:1 u32=7 = 13
define ptx_kernel void @read(ptr %out, i32 %which) {
  %place = getelementptr i64, ptr addrspace(1) @places, i32 %which
  %address = load ptr addrspace(1), ptr addrspace(1) %place
  %value = load i32, ptr addrspace(1) %address
  store i32 %value, ptr %out
  ret void
}

; An address may carry a tag in its low bits.
@tagged = addrspace(1) global { i64, ptr } {
  i64 add (i64 ptrtoint (ptr addrspacecast (ptr addrspace(1) @table to ptr) to i64), i64 1),
  ptr inttoptr (i64 add (i64 ptrtoint (ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(1) @table to ptr), i64 4) to i64), i64 4) to ptr) }

; LAUNCH: generic u32:1 u32:1 = 11 | 12
define ptx_kernel void @generic(ptr %first, ptr %second) {
  %both = load { ptr, ptr }, ptr addrspace(1) @tagged
  %tag = extractvalue { ptr, ptr } %both, 0
  %past = getelementptr i8, ptr %tag, i32 3
  %a = load i32, ptr %past
  store i32 %a, ptr %first
  %plain = extractvalue { ptr, ptr } %both, 1
  %b = load i32, ptr %plain
  store i32 %b, ptr %second
  ret void
}
