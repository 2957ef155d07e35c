; Each thread has its own stack slots and byval parameters, also for atomics.
; LLVM's own code for the address of a byval parameter fails its machine verifier.
; RUN: %assemble nvptx-ext-llc -o - -mcpu=sm_80 %s | %expect %s
; RUN: %assemble nvptx-ext-llc -o - -mcpu=sm_52 -O0 %s | %expect %s
; RUN: %lower -mcpu=sm_80 %s | %assemble llc -mcpu=sm_80 | %expect %s
; RUN: %assemble nvptx-ext compile --arch=sm_90 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

define internal void @report(ptr %out, i32 %value) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %place = getelementptr i32, ptr %out, i32 %thread
  store i32 %value, ptr %place
  ret void
}

; LAUNCH: update u32=10,20 u32:2 u32=1 --block=2 = 41 41
define ptx_kernel void @update(ptr byval([2 x i32]) align 4 %pair, ptr %out, i32 %which) {
  %second = getelementptr i32, ptr %pair, i32 1
  %chosen = icmp ne i32 %which, 0
  %at = select i1 %chosen, ptr %second, ptr %pair
  %old = atomicrmw add ptr %at, i32 1 monotonic
  %new = load i32, ptr %second
  %sum = add i32 %old, %new
  call void @report(ptr %out, i32 %sum)
  ret void
}

; LAUNCH: exchange u32=10 u32:2 --block=2 = 7 7
define ptx_kernel void @exchange(ptr byval(i32) align 4 %word, ptr %out) {
  %old = cmpxchg ptr %word, i32 10, i32 7 seq_cst seq_cst
  %new = load i32, ptr %word
  call void @report(ptr %out, i32 %new)
  ret void
}

; LAUNCH: frozen u32=10 u32:2 --block=2 = 11 11
define ptx_kernel void @frozen(ptr byval(i32) align 4 %word, ptr %out) {
  %same = freeze ptr %word
  %old = load i32, ptr %same
  %next = add i32 %old, 1
  store i32 %next, ptr %same
  %new = load volatile i32, ptr %word
  call void @report(ptr %out, i32 %new)
  ret void
}

; LAUNCH: in_slice u32=10,20 u32:1 = 20
define ptx_kernel void @in_slice(ptr byval([2 x i32]) align 4 %pair, ptr %out) {
  %slice = insertvalue { ptr, i64 } { ptr poison, i64 1 }, ptr %pair, 0
  %last = call i32 @read_last({ ptr, i64 } %slice)
  store i32 %last, ptr %out
  ret void
}
define i32 @read_last({ ptr, i64 } %slice) noinline {
  %start = extractvalue { ptr, i64 } %slice, 0
  %index = extractvalue { ptr, i64 } %slice, 1
  %at = getelementptr i32, ptr %start, i64 %index
  %r = load i32, ptr %at
  ret i32 %r
}

; LAUNCH: either u32=10 u32:1=5 u32:2 u32=1 --block=2 = 5 | 11 11
; LAUNCH: either u32=10 u32:1=5 u32:2 u32=0 --block=2 = 7 | 10 10
define ptx_kernel void @either(ptr byval(i32) align 4 %own, ptr %common, ptr %out, i32 %which) {
  %is_own = icmp ne i32 %which, 0
  %at = select i1 %is_own, ptr %own, ptr %common
  %old = atomicrmw add ptr %at, i32 1 monotonic
  %new = load i32, ptr %own
  call void @report(ptr %out, i32 %new)
  ret void
}

; LAUNCH: in_callees u32=10 u32:1=5 u32:2 --block=2 = 7 | 24 24
define ptx_kernel void @in_callees(ptr byval(i32) align 4 %own, ptr %common, ptr %out) {
  call void @count(ptr %own)
  call void @count(ptr %common)
  %twice = call i32 @count_in_copy(ptr byval(i32) align 4 %own)
  %new = load i32, ptr %own
  %sum = add i32 %twice, %new
  call void @report(ptr %out, i32 %sum)
  ret void
}
define void @count(ptr %counter) noinline {
  %slot = alloca ptr
  store ptr %counter, ptr %slot
  %at = load ptr, ptr %slot
  %old = atomicrmw add ptr %at, i32 1 seq_cst
  ret void
}
define i32 @count_in_copy(ptr byval(i32) align 4 %copy) noinline {
  %old = atomicrmw add ptr %copy, i32 2 monotonic
  %new = load volatile i32, ptr %copy
  ret i32 %new
}
