"""What a compile reports."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Diagnostic:
    """The line and the column are 0, and the file and the function empty, where unknown."""

    severity: Severity
    message: str
    file: str = ""
    line: int = 0
    column: int = 0
    function: str = ""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}" if self.line else self.file
        function = self.function and f"in function {self.function}"
        return ": ".join(filter(None, [self.severity, place, function, self.message]))


class CompileError(Exception):
    """The target, an option or the IR is wrong. Later compiles are not affected."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class CompileWarning(UserWarning):
    """A diagnostic of a compile that succeeded."""
