"""Usage: check_links.py ROOT"""

import re
import sys
from pathlib import Path

root, count = Path(sys.argv[1]), 0
for page in [root / "README.md", *root.glob("docs/**/*.md")]:
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), f"{page}: there is no {name}"
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert anchor in anchors, f"{page}: {name} has no heading {anchor}"
        count += 1
print(f"{count} links are right")
