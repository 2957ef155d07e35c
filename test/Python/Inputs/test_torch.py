"""Needs PyTorch, the installed wheel, and ptx-launch on PATH."""

import math
import os
import subprocess
import sys
import tempfile
import unittest
from unittest import mock

import nvptx_ext
import pretended_gpu
import torch
from torch._dynamo.utils import counters
from torch._inductor import config
from torch._inductor.async_compile import AsyncCompile
from torch.nn.functional import embedding, pad

E4M3, E5M2 = torch.float8_e4m3fn, torch.float8_e5m2
CODES = torch.tensor([-2, 1.5, math.nan, -0.5]).to(E4M3)
FLOATS = torch.tensor([-2.1, 1.125, 7.7, math.nan])
INDICES = torch.tensor([3, 1])


class Test(unittest.TestCase):
    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.enterContext(mock.patch.dict(os.environ, TORCHINDUCTOR_CACHE_DIR=folder))
        nvptx_ext.triton.enable()
        self.addCleanup(nvptx_ext.triton.disable)
        pretended_gpu.launched.clear()

    def check(self, function, *arguments, **options):
        torch.compiler.reset()
        compiled = torch.compile(function, fullgraph=True, options=options)
        results, expected = (
            str(each(*arguments).float().tolist()) for each in (compiled, function)
        )
        self.assertEqual(results, expected)

    def test_programs_on_e4m3(self):
        programs = [
            lambda w, x: pad(w, (0, 1), value=1.0).float(),
            lambda w, x: w.abs().float(),
            lambda w, x: w != w,
            lambda w, x: w.isnan(),
            lambda w, x: w.bfloat16() * 2,
            lambda w, x: w.double() * 2,
            lambda w, x: w[:2].to(torch.int32) + 1,
            lambda w, x: (x * 2).to(E4M3).float() / 2,
            lambda w, x: x.to(E5M2).to(E4M3),
            lambda w, x: w.view(2, 2).t().contiguous(),
            lambda w, x: torch.cat([w, w]),
            lambda w, x: embedding(INDICES, w.view(4, 1)).float(),
            lambda w, x: torch.where(x > 0, w, w.abs()),
        ]
        for index, program in enumerate(programs):
            with self.subTest(index):
                self.check(program, CODES, FLOATS)
        self.assertGreater(len(pretended_gpu.launched), 8)

    def test_what_triton_alone_gets_wrong(self):
        self.check(lambda x: x.to(E5M2), FLOATS)
        self.check(lambda x: x.to(E5M2), FLOATS.bfloat16())
        self.check(lambda w: w.bfloat16(), torch.arange(256, dtype=torch.uint8).view(E5M2))
        self.assertEqual(len(pretended_gpu.launched), 3)

    def test_scaled_mm(self):
        a, b = torch.randint(-4, 5, (2, 32, 64), generator=torch.Generator().manual_seed(1)).to(
            E4M3
        )
        with pretended_gpu.use_one_tile():
            self.check(
                lambda a, b, scale: torch._scaled_mm(a, b, scale, scale, out_dtype=torch.float32),
                a,
                b.t(),
                torch.tensor(0.5),
                max_autotune_gemm=True,
                max_autotune_gemm_backends="TRITON",
            )
        self.assertIn("mma.sync", pretended_gpu.launched[-1])

    def test_disk_caches_are_apart(self):
        counters.clear()
        for is_ours in (True, False, True, False):
            (nvptx_ext.triton.enable if is_ours else nvptx_ext.triton.disable)()
            torch.compiler.reset()
            torch.compile(lambda x: torch.fmod(x, 0.3))(FLOATS)
            self.assertEqual("fmod.rz.f32" in pretended_gpu.launched[-1], is_ours)
        self.assertEqual(
            [counters["inductor"][f"fxgraph_cache_{n}"] for n in ("miss", "hit")], [2, 2]
        )

    def test_workers_follow(self):
        with config.patch(compile_threads=2):
            for is_ours in (False, True):
                (nvptx_ext.triton.enable if is_ours else nvptx_ext.triton.disable)()
                answer = AsyncCompile.process_pool().submit(nvptx_ext.triton.is_enabled)
                self.assertEqual(answer.result(), is_ours)

    def test_variable_with_each_order_of_imports(self):
        question = """
from torch._inductor.utils import is_triton_fp8_dtype_supported as has
print(has(torch.float8_e4m3fn, triton_backend="cuda", triton_arch=80))
print(nvptx_ext.triton.is_enabled())"""
        for first in ("triton", "sys"):
            script = f"import {first}, torch._inductor.compile_fx, nvptx_ext{question}"
            output = subprocess.check_output([sys.executable, "-c", script])
            self.assertEqual(output, b"False\nTrue\n")


if __name__ == "__main__":
    unittest.main()
