"""Checks that what a page names exists: linked files and headings, make targets, commands and their options."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pages import PIECE, Fault, Page, line_at


def links(page: Page) -> Iterator[tuple[int, Path, str]]:
    """Each relative link's line, file and anchor."""
    for link in re.finditer(r"\]\(([^)\s]+)\)|^\[[^]]+\]: +(\S+)", page.prose, re.MULTILINE):
        target = link[1] or link[2]
        if not re.match(r"[a-z]+:", target):
            name, _, anchor = target.partition("#")
            yield line_at(page.prose, link.start()), (page.path.parent / name).resolve() if name else page.path, anchor


def anchors(path: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", PIECE.sub("", path.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page: Page) -> Iterator[Fault]:
    for line, path, anchor in links(page):
        if not path.exists():
            yield Fault(line, f"there is no {path}")
        elif anchor and (path.suffix != ".md" or anchor not in anchors(path)):
            yield Fault(line, f"{path.name} has no heading #{anchor}")


def commands(page: Page) -> Iterator[tuple[int, list[str]]]:
    """The words of each simple command in the page's inline code and shell blocks, whether or not they are run."""
    texts = [(line_at(page.prose, code.start()), code[1]) for code in re.finditer(r"`([^`]+)`", page.prose)]
    for block in page.blocks:
        if block.kind in ("sh", "console"):
            lines = block.text.replace("\\\n", " ").splitlines()
            texts += [(block.line, line) for line in lines if block.kind == "sh" or line.startswith("$ ")]
    for line, text in texts:
        text = re.sub(r"""'[^']*'|"[^"]*"|(^|\s)#.*|^\$ """, " ", text)
        # In a table `\|` stands between alternatives, and is no pipe.
        for command in re.split(r"(?<!\\)\||[;&]|\$\(", text):
            words = re.sub(r"[][()]", " ", command).split()
            while words and re.match(r"\w+=", words[0]):
                del words[0]
            if words:
                yield line, words


@cache
def usage(prefix: Path, *command: str) -> str:
    arguments = [str(prefix / "bin/openmqi"), *command, "--help"]
    return subprocess.run(arguments, capture_output=True, text=True, check=True).stdout


def subcommands(help_text: str) -> list[str]:
    return re.findall(r"^  ([a-z][\w-]*)", help_text.partition("\nCommands:")[2].partition("\n\n")[0], re.MULTILINE)


def unknown_words(prefix: Path, words: list[str], path: tuple[str, ...] = ()) -> Iterator[str]:
    """The subcommands and options among `words` that the help of `openmqi PATH` does not list."""
    help_text = usage(prefix, *path)
    known = subcommands(help_text)
    if known and words and re.match("[a-z]", words[0]):
        for name in words[0].split("\\|"):
            if name not in known:
                yield " ".join((*path, name))
            elif name != "help":
                yield from unknown_words(prefix, words[1:], (*path, name))
        return
    # setmqaut takes authorities as -put and -get.
    option_form = r"--[\w-]+|-[a-z]\b" if path == ("setmqaut",) else r"--?[a-z][\w-]*"
    for word in words:
        # IBM's commands write long options with one hyphen.
        if (option := re.match(option_form, word)) and not re.search(rf"[ (\[]-?{option[0]}(?![\w-])", help_text):
            yield " ".join((*path, option[0]))


def unknown_names(page: Page, root: Path, prefix: Path) -> Iterator[Fault]:
    rules = re.findall(r"^([a-z][\w -]*):", (root / "Makefile").read_text(encoding="utf-8"), re.MULTILINE)
    targets = " ".join(rules).split()
    for line, (program, *words) in commands(page):
        if program == "make":
            unknown = [f"make {word}" for word in words if re.fullmatch(r"[a-z][\w-]*", word) and word not in targets]
        elif program == "openmqi":
            unknown = [f"openmqi {name}" for name in unknown_words(prefix, words)]
        elif re.fullmatch(r"\w+", program) and (prefix / "bin" / program).is_symlink():
            unknown = list(unknown_words(prefix, words, (program,)))
        else:
            continue
        yield from (Fault(line, f"there is no `{name}`") for name in unknown)
