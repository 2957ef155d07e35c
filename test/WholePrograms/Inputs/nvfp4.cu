// CUTLASS's NVFP4 GEMM for sm_120, launched by its own host code. Its kernel
// has TMA, transaction barriers, setmaxnreg and clusterlaunchcontrol. The
// arguments are M, N and K.

#include <cutlass/cutlass.h>

#include "check.h"
#include <cute/tensor.hpp>
#include <cutlass/epilogue/collective/collective_builder.hpp>
#include <cutlass/gemm/collective/collective_builder.hpp>
#include <cutlass/gemm/device/gemm_universal_adapter.h>
#include <cutlass/gemm/kernel/gemm_universal.hpp>
#include <random>

using namespace cutlass;
using cute::_1, cute::_128;

using Code = nv_float4_t<float_e2m1_t>;
using TileShape = cute::Shape<_128, _128, _128>;
using Cluster = cute::Shape<_1, _1, _1>;
using Epilogue = epilogue::collective::CollectiveBuilder<
    arch::Sm120, arch::OpClassBlockScaledTensorOp, TileShape, Cluster,
    epilogue::collective::EpilogueTileAuto, float, float, bfloat16_t,
    layout::RowMajor, 8, bfloat16_t, layout::RowMajor, 8,
    epilogue::collective::EpilogueScheduleAuto>::CollectiveOp;
using Loop = gemm::collective::CollectiveBuilder<
    arch::Sm120, arch::OpClassBlockScaledTensorOp, Code, layout::RowMajor, 32,
    Code, layout::ColumnMajor, 32, float, TileShape, Cluster,
    gemm::collective::StageCountAutoCarveout<sizeof(Epilogue::SharedStorage)>,
    gemm::collective::KernelScheduleAuto>::CollectiveOp;
using Gemm = gemm::device::GemmUniversalAdapter<gemm::kernel::GemmUniversal<
    cute::Shape<int, int, int, int>, Loop, Epilogue>>;

/// CUTLASS 4.3 calls this directly. The machine that links may have no driver.
CUresult cuDriverGetVersion(int *Version) {
  return CUresult(cudaDriverGetVersion(Version));
}

static std::mt19937 Random;

/// Rows of K codes, with a scale for each 16.
template <typename Layout> struct Operand {
  Operand(int Rows, int K, Layout Places)
      : K(K), Places(Places), Codes(allocate<uint8_t>(Rows * K / 2)),
        Scales(allocate<float_ue4m3_t>(cosize(Places))) {
    std::generate_n(Codes, Rows * K / 2, std::ref(Random));
    // With these scales, each GPU's sums are exact.
    std::generate_n(Scales, int(cosize(Places)),
                    [] { return float_ue4m3_t(float(1 + Random() % 4) / 2); });
  }
  float get(int Row, int I) const {
    const float Magnitudes[] = {0, 0.5, 1, 1.5, 2, 3, 4, 6};
    int Bits = Codes[(Row * K + I) / 2] >> I % 2 * 4;
    return (Bits & 8 ? -1.0F : 1.0F) * Magnitudes[Bits & 7] *
           float(Scales[Places(Row, I, 0)]);
  }

  int K;
  Layout Places;
  uint8_t *Codes;
  float_ue4m3_t *Scales;
};

int main(int Argc, char **Argv) {
  // No size is a multiple of the tile's.
  int M = 150, N = 136, K = 672;
  if (Argc == 4)
    std::tie(M, N, K) =
        std::tuple(std::stoi(Argv[1]), std::stoi(Argv[2]), std::stoi(Argv[3]));
  auto Sizes = cute::make_shape(M, N, K, 1);
  using Scaling = Loop::Sm1xxBlkScaledConfig;
  Operand A(M, K, Scaling::tile_atom_to_shape_SFA(Sizes));
  Operand B(N, K, Scaling::tile_atom_to_shape_SFB(Sizes));
  auto *C = allocate<bfloat16_t>(M * N), *D = allocate<bfloat16_t>(M * N);
  std::generate_n(C, M * N, [] { return bfloat16_t(float(Random() % 200)); });

  auto Rows = [](int64_t Length) {
    return cute::make_stride(Length, _1(), int64_t(0));
  };
  Gemm::Arguments Arguments{gemm::GemmUniversalMode::kGemm,
                            Sizes,
                            {reinterpret_cast<float_e2m1_t *>(A.Codes), Rows(K),
                             reinterpret_cast<float_e2m1_t *>(B.Codes), Rows(K),
                             A.Scales, A.Places, B.Scales, B.Places},
                            {{1, 2}, C, Rows(N), D, Rows(N)}};
  CHECK(Gemm::can_implement(Arguments) == Status::kSuccess);
  CHECK(Gemm()(Arguments) == Status::kSuccess);
  SUCCEEDS(cudaDeviceSynchronize());
  for (int I = 0; I < M * N; ++I) {
    double Sum = 2 * float(C[I]);
    for (int J = 0; J < K; ++J)
      Sum += A.get(I / N, J) * B.get(I % N, J);
    CHECK(D[I] == bfloat16_t(float(Sum)));
  }
  std::puts("the product is right");
}
