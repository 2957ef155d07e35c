; NVVM's intrinsics for barriers, copies and clusters of one block are emulated as their statements are.
; REQUIRES: newest-llvm
; RUN: %assemble llc -mcpu=sm_100a -mattr=+ptx88 %s -o - | %expect %s
; RUN: %ptx -mcpu=sm_80 -nvptx-ext-emulate %s | %expect %s
; RUN: %ptx -mcpu=sm_80 -nvptx-ext-emulate -nvptx-short-ptr %s | %expect %s
; RUN: %ptx -mcpu=sm_75 -nvptx-ext-emulate -O0 %s | %expect %s
; RUN: %optimized -mcpu=sm_89 %s | %assemble llc -mcpu=sm_89 -mattr=+ptx78 -o - | %expect %s

; RUN: not %llc -mcpu=sm_80 %s -o %t 2>&1 | grep 'llvm.nvvm.cp.async.bulk.tensor.g2s.tile.1d needs sm_90 .* or -nvptx-ext-emulate'
; DEFINE: %{refused} = %s | not %llc -mcpu=sm_80 -nvptx-ext-emulate -o %t 2>&1
; RUN: sed 's/i1 false, i32 0)/i1 false, i32 2)/' %{refused} | grep 'cta_group::2'
; RUN: sed 's/@swap(ptr %%data)/& "nvvm.cluster_dim"="2,1,1"/' %{refused} | grep 'in function swap.*cluster'

target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [256 x i8] undef, align 128
@gate = internal addrspace(3) global i64 undef, align 8
@map = internal addrspace(1) global [128 x i8] zeroinitializer, align 128

; Loads a box from the fifth word on, whose second half lies outside, and stores it at the start.
; LAUNCH: swap u32:8=1,2 = 5 6 7 8 0 0 0 0
define ptx_kernel void @swap(ptr %data) {
  %address = ptrtoint ptr %data to i64
  call void @llvm.nvvm.tensormap.replace.global.address.p1(ptr addrspace(1) @map, i64 %address)
  call void @llvm.nvvm.tensormap.replace.elemtype.p1(ptr addrspace(1) @map, i32 2)
  call void @llvm.nvvm.tensormap.replace.global.dim.p1(ptr addrspace(1) @map, i32 0, i32 8)
  call void @llvm.nvvm.tensormap.replace.box.dim.p1(ptr addrspace(1) @map, i32 0, i32 8)
  call void @llvm.nvvm.tensormap.replace.element.stride.p1(ptr addrspace(1) @map, i32 0, i32 1)
  %map = addrspacecast ptr addrspace(1) @map to ptr
  call void @llvm.nvvm.fence.proxy.tensormap_generic.release.gpu()
  call void @llvm.nvvm.fence.proxy.tensormap_generic.acquire.gpu(ptr %map, i32 128)

  call void @llvm.nvvm.mbarrier.init.shared(ptr addrspace(3) @gate, i32 1)
  call void @llvm.nvvm.fence.mbarrier_init.release.cluster()
  %state = call i64 @llvm.nvvm.mbarrier.arrive.expect.tx.scope.cta.space.cta(ptr addrspace(3) @gate, i32 32)
  %rank = call i32 @llvm.nvvm.read.ptx.sreg.cluster.ctarank()
  %tile = call ptr addrspace(7) @llvm.nvvm.mapa.shared.cluster(ptr addrspace(3) @tile, i32 %rank)
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.1d(ptr addrspace(7) %tile, ptr addrspace(3) @gate, ptr %map,
      i32 4, i16 0, i64 0, i1 false, i1 false, i32 0)
  br label %wait
wait:
  %done = call i1 @llvm.nvvm.mbarrier.try.wait.parity.scope.cta.space.cta(ptr addrspace(3) @gate, i32 0)
  br i1 %done, label %store, label %wait
store:
  %global = addrspacecast ptr %data to ptr addrspace(1)
  call void @llvm.nvvm.cp.async.bulk.shared.cta.to.global(ptr addrspace(1) %global, ptr addrspace(3) @tile, i32 32, i64 0, i1 false)
  call void @llvm.nvvm.cp.async.bulk.commit.group()
  call void @llvm.nvvm.cp.async.bulk.wait.group(i32 0)
  ret void
}

; Each thread reads what another has stored through the cluster's window.
; LAUNCH: window u32:4 --block=4 = 3 2 1 0
define ptx_kernel void @window(ptr %out) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %other = xor i32 %thread, 3
  %generic = addrspacecast ptr addrspace(3) @tile to ptr
  %window = addrspacecast ptr %generic to ptr addrspace(7)
  %to = getelementptr i32, ptr addrspace(7) %window, i32 %other
  store i32 %thread, ptr addrspace(7) %to
  call void @llvm.nvvm.barrier.cluster.arrive()
  call void @llvm.nvvm.barrier.cluster.wait()
  %from = getelementptr i32, ptr addrspace(3) @tile, i32 %thread
  %x = load i32, ptr addrspace(3) %from
  %own = getelementptr i32, ptr %out, i32 %thread
  store i32 %x, ptr %own
  ret void
}
