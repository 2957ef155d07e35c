"""Importing this has torch.compile run its Triton kernels as an A100 would, by way of ptx-launch.

The tensors are small, and stay on the CPU. Inductor's checks of fp8 are its own, and are asked
about a GPU.
"""

import re
import subprocess
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import torch
import triton
from torch._dynamo.device_interface import CpuInterface
from torch._inductor import config, lowering, scheduler, utils
from torch._inductor.choices import InductorChoices
from torch._inductor.codegen import triton as codegen
from torch._inductor.codegen import triton_utils
from torch._inductor.runtime import triton_helpers, triton_heuristics
from triton.backends.compiler import GPUTarget
from triton.compiler import CompiledKernel

SM = 80
UNFUSE = Path(__file__).resolve().parents[2] / "Support/unfuse"
# The PTX of each launch.
launched = []
_loading = []


class Launcher:
    def __init__(self, *_):
        self.kernel = _loading[-1]

    def __call__(self, x, y, z, *rest):
        # The stream, the function, two kinds of metadata and two hooks come first.
        kernel, values = self.kernel, rest[6:]
        types = list(kernel.src.signature.values())
        if len(types) != len(values):
            types = [type for type in types if type != "constexpr"]
        words, buffers = [], []
        for type, value in zip(types, values):
            if type[0] == "*":
                whole = torch.empty(0, dtype=torch.uint8).set_(value.untyped_storage())
                buffers.append(whole[value.storage_offset() * value.element_size() :])
                words.append(f"u8:{len(buffers[-1])}={','.join(map(str, buffers[-1].tolist()))}")
            elif type != "constexpr":
                words.append(f"{'f' if type[0] == 'f' else 's'}{type[-2:]}={value}")
        ptx = subprocess.check_output(UNFUSE, input=kernel.asm["ptx"], text=True)
        launched.append(ptx)
        words += ["u64=0"] * (len(set(re.findall(rf"{kernel.name}_param_\d+", ptx))) - len(words))
        shape = [f"--grid={x},{y},{z}", f"--block={32 * kernel.metadata.num_warps}"]
        command = ["ptx-launch", *shape, f"--shared={kernel.metadata.shared}", "-", kernel.name]
        output = subprocess.check_output([*command, *words], input=ptx, text=True)
        for buffer, line in zip(buffers, output.splitlines()):
            buffer.copy_(torch.tensor(list(map(int, line.split()[1:])), dtype=torch.uint8))


class Driver:
    launcher_cls = Launcher
    utils = property(lambda self: self)

    def load_binary(self, *_):
        """The module, the function, its registers, its spills, and its most threads."""
        return 1, 1, 32, 0, 1024

    def unload_module(self, _):
        pass

    def get_device_properties(self, _):
        return {"max_shared_mem": 166912}

    def get_current_target(self):
        return GPUTarget("cuda", SM, 32)

    def get_current_device(self):
        return 0

    def get_current_stream(self, _):
        return 0


def _load(kernel, load=CompiledKernel._init_handles):
    _loading.append(kernel)
    return load(kernel)


CompiledKernel._init_handles = _load
triton.runtime.driver.set_active(Driver())

config.cpu_backend, config.compile_threads, config.use_static_cuda_launcher = "triton", 1, False
config.bundle_triton_into_fx_graph_cache = False
scheduler.has_triton = torch.utils._triton.has_triton = lambda *_, **__: True
CpuInterface.raise_if_triton_unavailable = staticmethod(lambda *_: None)
triton_heuristics.GPUTarget = lambda *_: Driver().get_current_target()
triton_heuristics.CachingAutotuner.bench = lambda *_, **__: 1.0
triton_helpers.set_driver_to_cpu = triton_helpers.set_driver_to_gpu = lambda: None

_PASSES_BYTES = "use_uint8_triton_storage_for_cuda_float8_e4m3fn"
# Earlier releases have neither check.
if passes_bytes := getattr(triton_utils, _PASSES_BYTES, None):

    def _ask_about_gpu(dtype, name=None, **_):
        graph = SimpleNamespace(get_current_device_or_throw=lambda: torch.device("cuda"))
        with (
            mock.patch.object(triton_utils, "V", graph=graph),
            mock.patch.object(
                triton_utils.DeviceProperties, "create", return_value=mock.Mock(cc=SM)
            ),
        ):
            return passes_bytes(dtype, name)

    for module in (triton_utils, codegen):
        setattr(module, _PASSES_BYTES, _ask_about_gpu)
    lowering.is_triton_fp8_dtype_supported = lambda dtype, _: utils.is_triton_fp8_dtype_supported(
        dtype, triton_backend="cuda", triton_arch=SM
    )


def use_one_tile():
    """Inductor's tiles for a CPU may be too short for fp8. This keeps one that is long enough."""
    choose = InductorChoices.get_template_configs

    def choose_first_long(*arguments, **keywords):
        return [
            each for each in choose(*arguments, **keywords) if "BLOCK_K=32" in each.description
        ][:1]

    return mock.patch.object(InductorChoices, "get_template_configs", choose_first_long)
