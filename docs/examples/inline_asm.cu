// Inline asm that was written for Blackwell, on any GPU:
//
//   clang++ -fpass-plugin=NVPTXExt.so -mllvm -nvptx-ext-emulate -O2
//   --offload-arch=sm_80 -c inline_asm.cu

struct Floats {
  float At[4];
};
struct HalfPairs {
  unsigned Low, High;
};

extern "C" __attribute__((device)) unsigned short packFP4(Floats X) {
  unsigned short Codes;
  asm volatile("{ .reg .b8 low, high;\n"
               "  cvt.rn.satfinite.e2m1x2.f32 low, %2, %1;\n"
               "  cvt.rn.satfinite.e2m1x2.f32 high, %4, %3;\n"
               "  mov.b16 %0, {low, high}; }"
               : "=h"(Codes)
               : "f"(X.At[0]), "f"(X.At[1]), "f"(X.At[2]), "f"(X.At[3]));
  return Codes;
}

extern "C" __attribute__((device)) HalfPairs unpackFP8(unsigned Codes) {
  HalfPairs Result;
  asm("{ .reg .b16 pair<2>;\n"
      "  mov.b32 {pair0, pair1}, %2;\n"
      "  cvt.rn.f16x2.e4m3x2 %0, pair0;\n"
      "  cvt.rn.f16x2.e4m3x2 %1, pair1; }"
      : "=r"(Result.Low), "=r"(Result.High)
      : "r"(Codes));
  return Result;
}
