#!/usr/bin/env python3
"""Checks that each folder of lib includes and calls only itself and the folders below it.

Usage: check_layers.py ROOT
The layers are the rows of the table in docs/internals/architecture.md, from the top down.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

ROOT = Path(sys.argv[1])
ROWS = re.findall(
    r"^\| (`lib/.*?) \|", (ROOT / "docs/internals/architecture.md").read_text("utf-8"), re.M
)
DEPTHS = {name: depth for depth, row in enumerate(ROWS) for name in re.findall(r"`(lib/.*?)`", row)}


def find_folder(path):
    """The innermost folder around a file that the table names."""
    return next((str(folder) for folder in Path(path).parents if str(folder) in DEPTHS), None)


def may_use(user, used):
    return used is None or used == user or DEPTHS[used] > DEPTHS[user]


def find_definitions(sources):
    """The folders that define each function of the namespace."""
    homes = defaultdict(set)
    for path, text in sources.items():
        for name in re.findall(r"^(?:\w.*[ *&])?nvptx_ext::(\w+)\(", text, re.M):
            homes[name].add(find_folder(path))
    return homes


def find_faults():
    sources = {
        path.relative_to(ROOT): re.sub("//.*", "", path.read_text("utf-8"))
        for path in sorted([*ROOT.glob("lib/**/*.cpp"), *ROOT.glob("lib/**/*.h")])
    }
    homes = find_definitions(sources)
    for path, text in sources.items():
        folder = find_folder(path)
        if folder is None:
            yield f"{path}: {path.parent} is in no layer; add it to docs/internals/architecture.md"
            continue
        for number, line in enumerate(text.splitlines(), 1):
            if line.startswith("#"):
                match = re.match(r'#\s*include ["<](?:\.\./)?(.*)[">]', line)
                used = match and find_folder(f"lib/{match[1]}")
                if not may_use(folder, used):
                    yield f"{path}:{number}: {used} is not below {folder}"
                continue
            for name in re.findall(r"(?<![.>\w])\w+", re.sub(r'"(\\.|[^"])*"', "", line)):
                if name in homes and not any(may_use(folder, used) for used in homes[name]):
                    used = min(homes[name])
                    yield f"{path}:{number}: {name} is defined in {used}, not below {folder}"


sys.exit("\n".join(find_faults()) or None)
