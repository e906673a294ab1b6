"""Reads a page of the manual into its prose, its fenced blocks and the markers that stand before them."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

MARKERS = ("setup", "file", "background until", "needs", "unchecked")
PIECE = re.compile(
    r"^(?P<indent>[ \t]*)(?P<fence>`{3,}|~{3,})(?P<kind>[^\n`]*)\n(?P<text>.*?)^(?P=indent)(?P=fence)[ \t]*$"
    r"|^[ \t]*<!--(?P<comment>.*?)-->",
    re.MULTILINE | re.DOTALL,
)


class Fault(Exception):
    """Something wrong at a line of a page."""

    def __init__(self, line: int, text: str) -> None:
        super().__init__(f"{line}: {text}")


@dataclass
class Block:
    line: int
    kind: str
    text: str
    markers: dict[str, str] = field(default_factory=dict)


@dataclass
class Page:
    path: Path
    # The page with its blocks and comments blanked, so that line numbers hold.
    prose: str
    blocks: list[Block]


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def read(path: Path) -> Page:
    source = path.read_text(encoding="utf-8")
    blocks = []
    markers: dict[str, str] = {}
    for piece in PIECE.finditer(source):
        line = line_at(source, piece.start())
        if piece["fence"]:
            blocks.append(Block(line, piece["kind"].strip(), textwrap.dedent(piece["text"]), markers))
            markers = {}
            continue
        name, _, value = (part.strip() for part in piece["comment"].partition(":"))
        if name not in MARKERS or not value or name in markers:
            raise Fault(line, f"a comment must be `NAME: VALUE`, with each of these once at most: {', '.join(MARKERS)}")
        if not PIECE.match(source[piece.end() :].lstrip("\n")):
            raise Fault(line, "a marker must stand right before a block")
        markers[name] = value

    prose = PIECE.sub(lambda piece: "\n" * piece[0].count("\n"), source)
    if stray := re.search(r"^[ \t>]*(```|~~~)", prose, re.MULTILINE):
        raise Fault(line_at(prose, stray.start()), "this fence is not closed, or is inside a quotation")
    return Page(path, prose, blocks)
