"""The part of a file that an editor plugin submits: the lines between its two markers."""

import re
from pathlib import Path

# vscode-leetcode, leetgo and JetBrains' leetcode-editor. A first line may have a BOM.
MARKER = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*#\s*(?:@lc code=|leetcode submit region )(start|begin|end)\b"
)


def marked_lines(source: bytes) -> range | None:
    """The numbers of the lines between the markers. ValueError unless they are one pair."""
    lines = enumerate(source.splitlines(), 1)
    found = {number: match[1] for number, line in lines if (match := MARKER.match(line))}
    if not found:
        return None
    if [word == b"end" for word in found.values()] != [False, True]:
        got = ", ".join(f"'{word.decode()}' on line {number}" for number, word in found.items())
        raise ValueError(f"unpaired editor plugin markers: got {got}, expected a start and an end")
    return range(min(found) + 1, max(found))


def submitted(path: Path | str) -> bytes:
    """The file with all code outside the markers blanked, so that line numbers still hold."""
    source = Path(path).read_bytes()
    if (inside := marked_lines(source)) is None:
        return source
    return b"".join(
        (line if number in inside or line.startswith(b"#") else b"") + b"\n"  # keeps `# coding:`
        for number, line in enumerate(source.splitlines(), 1)
    )
