#!/usr/bin/env python3
"""Checks that each folder of lib includes only itself and the folders below it.

Usage: check_layers.py ROOT
The layers are the rows of the table in docs/architecture.md, from the top down.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path


def read_depths(page: Path) -> dict[str, int]:
    rows = re.findall(r"^\| (`lib/.*?) \|", page.read_text(encoding="utf-8"), re.M)
    return {
        folder: depth for depth, row in enumerate(rows) for folder in re.findall(r"lib/(\w+)", row)
    }


def find_faults(root: Path) -> Iterator[str]:
    depths = read_depths(root / "docs/architecture.md")
    for path in sorted([*root.glob("lib/*/**/*.cpp"), *root.glob("lib/*/**/*.h")]):
        name = path.relative_to(root)
        folder = name.parts[1]
        if folder not in depths:
            yield f"{name}: lib/{folder} is in no layer; add it to docs/architecture.md"
            continue
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            match = re.match(r'\s*#\s*include ["<](?:\.\./)?(\w+)/', line)
            if match and match[1] != folder and depths.get(match[1], len(depths)) <= depths[folder]:
                yield f"{name}:{number}: lib/{match[1]} is not below lib/{folder}"


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(Path(sys.argv[1]))) or None)
