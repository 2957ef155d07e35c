"""Has an unmodified Triton take its PTX from nvptx-ext. Importing this does not import Triton."""

from dataclasses import replace


def _use_backend(compiler: type) -> None:
    from triton.backends import backends

    backends["nvidia"] = replace(backends["nvidia"], compiler=compiler)


def enable() -> None:
    """Holds for this process. Call it before the first launch: a kernel keeps the code it has."""
    from ._triton_backend import Backend

    _use_backend(Backend)


def disable() -> None:
    """Later compiles use Triton's own backend again."""
    from triton.backends.nvidia.compiler import CUDABackend

    _use_backend(CUDABackend)
