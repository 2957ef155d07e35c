// The optimizer answers __nvvm_reflect, so it meets this mistake first.
// REQUIRES: clang
// clang-format off
// RUN: not clang++ -fpass-plugin=%plugin -O2 --offload-arch=sm_80 --cuda-device-only -nocudainc -nocudalib \
// RUN:   -gline-tables-only -S %s -o %t.ptx 2>&1 | FileCheck %s --implicit-check-not=error:
// clang-format on

__attribute__((device)) int ask(const char *Question) {
  // CHECK: reflect.cu:[[@LINE+1]]:10: error: {{.*}}reflect takes one
  return __nvvm_reflect(Question);
}
