#!/usr/bin/env python3
"""Prints criterion's results as the table of docs/performance.md, and draws its chart.

Usage: benches/report.py CRITERION_HOME CHART.svg
"""

import json
import math
import sys
from collections import defaultdict
from dataclasses import dataclass
from html import escape
from pathlib import Path
from statistics import geometric_mean

OURS = "kelapa"
# Other ways to use Kelapa, which are timed in the same group but are no rivals.
VARIANTS = {"kelapa-match", "kelapa-room"}


@dataclass
class Duel:
    """One group against one rival: nanoseconds for each case that both ran."""

    group: str
    rival: str
    ours: list[float]
    theirs: list[float]

    def ratios(self) -> list[float]:
        return [theirs / ours for ours, theirs in zip(self.ours, self.theirs)]

    def ratio(self) -> float:
        return geometric_mean(self.ratios())


def read_duels(home: Path) -> list[Duel]:
    times: dict[str, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    for path in sorted(home.glob("**/new/benchmark.json")):
        name = json.loads(path.read_text())
        median = json.loads(path.with_name("estimates.json").read_text())["median"]["point_estimate"]
        # A run of a collision or navigation benchmark is many queries.
        count = name["throughput"]["Elements"] if name["group_id"].startswith(("collision", "navigation")) else 1
        times[name["group_id"]][name["function_id"]][name["value_str"]] = median / count
    return [
        Duel(group, rival, [contenders[OURS][case] for case in cases], [theirs[case] for case in cases])
        for group, contenders in times.items()
        for rival, theirs in contenders.items()
        if rival not in {OURS, *VARIANTS} and (cases := [case for case in theirs if case in contenders.get(OURS, {})])
    ]


def rounded(number: float) -> str:
    return f"{number:.2f}" if number < 10 else f"{number:.1f}" if number < 100 else f"{number:.0f}"


def duration(nanoseconds: float) -> str:
    scale = min(max(int(math.log10(nanoseconds)) // 3, 0), 3)
    return f"{rounded(nanoseconds / 1000**scale)} {['ns', 'µs', 'ms', 's'][scale]}"


def table(duels: list[Duel]) -> str:
    rows = [
        f"| `{duel.group}` | {duel.rival} | {duration(geometric_mean(duel.ours))} | "
        f"{duration(geometric_mean(duel.theirs))} | {rounded(duel.ratio())} | {rounded(min(duel.ratios()))} |"
        for duel in duels
    ]
    return "\n".join(["| Group | Rival | Kelapa | Rival's time | Ratio | Worst case |", "|---|---|--:|--:|--:|--:|", *rows])


def chart(duels: list[Duel]) -> str:
    """A bar for each ratio, on a log scale, with a tick at the worst case."""
    row_height, top, height = 20, 44, 20 * len(duels) + 54

    def x(ratio: float) -> float:
        return round(400 + 130 * math.log10(ratio), 1)

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 840 {height}" font-family="sans-serif" font-size="12">',
        f'<rect width="840" height="{height}" fill="white"/>',
        f'<text x="{x(1)}" y="16" font-weight="bold">Times as fast as the rival (the tick is the worst case)</text>',
    ]
    for mark in [1, 2, 10, 100, 1000]:
        parts.append(f'<path d="M{x(mark)} {top - 4}V{height - 6}" stroke="#ccc"/>')
        parts.append(f'<text x="{x(mark)}" y="{top - 9}" text-anchor="middle">{mark}×</text>')
    for index, duel in enumerate(duels):
        y, end = top + row_height * index, x(duel.ratio())
        colour = "#2a9d8f" if duel.ratio() >= 2 else "#e9a23b" if duel.ratio() >= 1 else "#d1495b"
        parts += [
            f'<text x="10" y="{y + 12}">{escape(duel.group)}</text>',
            f'<text x="200" y="{y + 12}" fill="#666">{escape(duel.rival)}</text>',
            f'<path d="M{x(1)} {y + 8}H{end}" stroke="{colour}" stroke-width="14"/>',
            f'<path d="M{x(min(duel.ratios()))} {y + 1}v14" stroke="black"/>',
            f'<text x="{max(end, x(1)) + 5}" y="{y + 12}">{rounded(duel.ratio())}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    found = read_duels(Path(sys.argv[1]))
    if not found:
        sys.exit(f"{sys.argv[1]} has no results")
    Path(sys.argv[2]).write_text(chart(found))
    print(table(found))
