"""Gives an unmodified Triton exact remainders, and fp8 and fp4 on older GPUs.

Importing this does not import Triton.
"""

import os
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec

# We override functions that are not Triton's public interface.
_RELEASES = ("3.4", "3.5", "3.6", "3.7", "3.8", "3.9")
# nvptx_ext.pth reads it in each new process.
_VARIABLE = "NVPTX_EXT_TRITON"

_is_enabled = False


def _use_backend(compiler: type, is_ours: bool) -> None:
    from triton.backends import backends

    # Not at the top: it installs an import hook, which only users of Triton need.
    from ._inductor import follow_backend

    global _is_enabled
    _is_enabled = is_ours
    if backends["nvidia"].compiler is not compiler:
        backends["nvidia"] = replace(backends["nvidia"], compiler=compiler)
        follow_backend(is_ours)


def enable() -> None:
    """Holds for this process, and for those that it starts, such as the workers of torch.compile.

    Call it before the first launch: a kernel keeps the code it has.
    Raises RuntimeError for a release of Triton that we do not know.
    """
    from triton import __version__

    if ".".join(__version__.split(".")[:2]) not in _RELEASES:
        raise RuntimeError(
            f"nvptx_ext cannot serve Triton {__version__}; install one of {', '.join(_RELEASES)}"
        )
    from ._triton_backend import Backend

    os.environ[_VARIABLE] = "1"
    _use_backend(Backend, is_ours=True)


def disable() -> None:
    """Later compiles use Triton's own backend again."""
    from triton.backends.nvidia.compiler import CUDABackend

    os.environ.pop(_VARIABLE, None)
    _use_backend(CUDABackend, is_ours=False)


def is_enabled() -> bool:
    """Whether Triton compiles through us in this process."""
    if _VARIABLE in os.environ and find_spec("triton"):
        # The variable takes effect with this import.
        import_module("triton")
    return _is_enabled
