/* The flag header is C99, and its values are the published ones. */
#include "nvptx-ext/Flags.h"
#include <stdio.h>

int main(void) {
  printf("rounding %d %d %d %d %d %d\n", NVPTX_EXT_ROUND_NONE,
         NVPTX_EXT_ROUND_RZ, NVPTX_EXT_ROUND_RN, NVPTX_EXT_ROUND_RP,
         NVPTX_EXT_ROUND_RM, NVPTX_EXT_ROUND_RNA);
  printf("saturation %d %d\n", NVPTX_EXT_SAT_NONE, NVPTX_EXT_SATFINITE);
  printf("format %d %d %d %d %d %d %d %d %d %d %d %d\n", NVPTX_EXT_DOUBLE,
         NVPTX_EXT_FLOAT, NVPTX_EXT_HALF, NVPTX_EXT_BFLOAT, NVPTX_EXT_TF32,
         NVPTX_EXT_E4M3, NVPTX_EXT_E5M2, NVPTX_EXT_E2M3, NVPTX_EXT_E3M2,
         NVPTX_EXT_E2M1, NVPTX_EXT_UE8M0, NVPTX_EXT_S2F6);

  printf("format %d %d %d %d %d %d %d %d %d %d %d\n", NVPTX_EXT_DOUBLE,
         NVPTX_EXT_FLOAT, NVPTX_EXT_HALF, NVPTX_EXT_BFLOAT, NVPTX_EXT_TF32,
         NVPTX_EXT_E4M3, NVPTX_EXT_E5M2, NVPTX_EXT_E2M3, NVPTX_EXT_E3M2,
         NVPTX_EXT_E2M1, NVPTX_EXT_UE8M0);
}
