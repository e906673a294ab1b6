"""check.py PREFIX [PAGE...]: checks the manual against an installed tree. docs/contributing.md gives the rules."""

from __future__ import annotations

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

import blocks
import pages
import references
from pages import Fault

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Outcome:
    faults: list[Fault] = field(default_factory=list)
    checked: int = 0
    unchecked: int = 0
    # The programs that the page needs and that are not installed. If there are any, its examples are skipped.
    missing: list[str] = field(default_factory=list)


def check(path: Path, prefix: Path, isolated: bool) -> Outcome:
    outcome = Outcome()
    try:
        page = pages.read(path)
        outcome.faults += [*references.broken_links(page), *references.unknown_names(page, ROOT, prefix)]
        steps = blocks.plan(page)
        needed = [program for block in page.blocks for program in block.markers.get("needs", "").split()]
        outcome.missing = [program for program in needed if not shutil.which(program)]
        outcome.unchecked = sum("unchecked" in block.markers for block in page.blocks)
        if isolated and not outcome.missing:
            outcome.checked = len(page.blocks) - outcome.unchecked
            if steps:
                blocks.run(steps, ROOT, prefix)
    except Fault as fault:
        outcome.faults.append(fault)
    return outcome


def main(prefix: Path, chosen: list[Path]) -> int:
    readme = ROOT / "README.md"
    paths = chosen or [readme, *sorted((ROOT / "docs").rglob("*.md"))]
    isolated = blocks.can_isolate()
    if not isolated:
        blocks.report_skip("the manual's examples", blocks.CANNOT_ISOLATE)
    with ThreadPoolExecutor(4) as pool:
        outcomes = list(pool.map(lambda path: check(path, prefix, isolated), paths))

    indexed = {readme, *(path for _, path, _ in references.links(pages.read(readme)))}
    for path, outcome in zip(paths, outcomes):
        name = os.path.relpath(path)
        if not chosen and path not in indexed:
            outcome.faults.append(Fault(1, "the README's index does not list this page"))
        if outcome.missing:
            blocks.report_skip(f"the examples of {name}", f"they need {' and '.join(outcome.missing)}")
        for fault in outcome.faults:
            print(f"{name}:{fault}")
    faults = sum(len(outcome.faults) for outcome in outcomes)
    checked = sum(outcome.checked for outcome in outcomes)
    unchecked = sum(outcome.unchecked for outcome in outcomes)
    print(f"{len(paths)} pages, {checked} blocks checked, {unchecked} marked unchecked, {faults} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), [Path(name).resolve() for name in sys.argv[2:]]))
