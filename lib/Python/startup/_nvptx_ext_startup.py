"""Runs our code once another package has been imported.

With NVPTX_EXT_TRITON set, nvptx_ext.pth imports this as Python starts. It is outside the package,
so that a process which never imports Triton does not load our library.
"""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

# Each compile by PyTorch's Inductor starts in this module.
INDUCTOR = "torch._inductor.compile_fx"

# For each module whose import has not ended, what to call when it does.
_waiting: dict[str, list[Callable[[], None]]] = {}


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _waiting:
            return None
        others = (each for each in sys.meta_path if each is not self and hasattr(each, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_call(module: ModuleType) -> None:
                execute(module)
                for action in _waiting.pop(module.__name__, ()):
                    action()

            vars(spec.loader)["exec_module"] = execute_and_call
        return spec


sys.meta_path.insert(0, _Finder())


def call_after_import(name: str, action: Callable[[], None]) -> None:
    if name in sys.modules and name not in _waiting:
        action()
    else:
        _waiting.setdefault(name, []).append(action)


def _enable_or_warn() -> None:
    from nvptx_ext.triton import enable

    try:
        enable()
    except RuntimeError as error:
        warnings.warn(f"NVPTX_EXT_TRITON is ignored: {error}", RuntimeWarning, stacklevel=1)


def enable_triton_on_import() -> None:
    call_after_import("triton", _enable_or_warn)
    # Inductor imports Triton, and enable() must not take it for complete at that point.
    call_after_import(INDUCTOR, lambda: None)
