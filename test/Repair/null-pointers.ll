; A pointer may be either the address of an object, or one that is computed from null.
; RUN: %ptx -mcpu=sm_80 %s | %expect %s
; RUN: %ptx -mcpu=sm_52 -O0 %s | %expect %s
; RUN: %lower -mcpu=sm_80 %s | %assemble llc -mcpu=sm_80 | %expect %s
; RUN: %assemble nvptx-ext compile --arch=sm_90 %s | %expect %s
target triple = "nvptx64-nvidia-cuda"

; LAUNCH: by_phi u32:1 u32=1 = 7
; LAUNCH: by_phi u32:1 u32=0 = 0
define ptx_kernel void @by_phi(ptr %out, i32 %which) {
entry:
  %slot = alloca i32
  store volatile i32 7, ptr %slot
  %has_slot = icmp ne i32 %which, 0
  br i1 %has_slot, label %join, label %search
search:
  %none = phi ptr [ null, %entry ], [ %none, %search ]
  %again = icmp eq i32 %which, 9
  br i1 %again, label %search, label %join
join:
  %found = phi ptr [ %slot, %entry ], [ %none, %search ]
  store i32 0, ptr %out
  br i1 %has_slot, label %read, label %done
read:
  %value = load volatile i32, ptr %found
  store i32 %value, ptr %out
  br label %done
done:
  ret void
}

; LAUNCH: by_select u32:1=0 u64=0 = 7
define ptx_kernel void @by_select(ptr %out, i64 %offset) {
  %nowhere = getelementptr i8, ptr null, i64 %offset
  %has_place = icmp eq i64 %offset, 0
  %place = select i1 %has_place, ptr %out, ptr %nowhere
  store volatile i32 7, ptr %place
  ret void
}
