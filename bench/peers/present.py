#!/usr/bin/env python3
"""Prints files of results from compare.py as Markdown tables, and draws their chart."""

import argparse
import json
from collections.abc import Iterable
from html import escape
from pathlib import Path

from runs import CADRE, Result

# The results by renderer, for each column's heading.
Columns = dict[str, dict[str, Result]]


def short_count(count: int) -> str:
    for unit, letter in ((10**6, "M"), (10**3, "k")):
        if count % unit == 0:
            return f"{count // unit}{letter}"
    return str(count)


def short_number(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def arrange(results: Iterable[Result]) -> Columns:
    columns: Columns = {}
    for result in results:
        heading = result["workload"]
        if result["count"] > 1:
            heading += " " + short_count(result["count"])
        columns.setdefault(heading, {})[result["renderer"]] = result
    return columns


def cell(column: dict[str, Result], renderer: str) -> str:
    result = column.get(renderer, {})
    if "frame_ms" not in result:
        failure = result.get("failure", "")
        known = (words for words in ("timed out", "not run") if failure.startswith(words))
        return next(known, "failed" if failure else "")
    text = short_number(result["frame_ms"])
    ours = column.get(CADRE, {}).get("frame_ms")
    if ours and renderer != CADRE:
        text += f" ({result['frame_ms'] / ours:.1f}×)"
    return text + (f", {result['peak_mib']:.0f} MiB" if "peak_mib" in result else "")


def table(columns: Columns) -> str:
    renderers = dict.fromkeys(name for column in columns.values() for name in column)
    rows = [["", *columns]]
    rows += [[name, *(cell(column, name) for column in columns.values())] for name in renderers]
    widths = [max(3, *map(len, texts)) for texts in zip(*rows)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows)


def chart(columns: Columns) -> str:
    """A group of bars for each column, each group on a linear scale of its own."""
    width, left, longest, line = 760, 270, 360, 18
    parts, y = [], 0
    for heading, column in columns.items():
        y += 2 * line
        parts.append(f'<text x="12" y="{y}" font-weight="bold">{escape(heading)}</text>')
        slowest = max(result.get("frame_ms", 0) for result in column.values()) or 1
        for renderer, result in column.items():
            y += line
            length = longest * result.get("frame_ms", 0) / slowest
            color = "#d9480f" if renderer == CADRE else "#868e96"
            parts += [
                f'<text x="{left - 8}" y="{y}" text-anchor="end">{escape(renderer)}</text>',
                f'<rect x="{left}" y="{y - 11}" width="{length:.1f}" height="13" fill="{color}"/>',
                f'<text x="{left + length + 6:.0f}" y="{y}">{cell(column, renderer)}</text>',
            ]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{y + line}" '
            'font-family="sans-serif" font-size="12" fill="#212529">',
            '<rect width="100%" height="100%" fill="white"/>',
            f'<text x="{width - 12}" y="{line}" text-anchor="end">'
            "Milliseconds a frame; shorter is better</text>",
            *parts,
            "</svg>\n",
        ]
    )


def present(results: list[Result], chart_path: Path | None) -> str:
    """Writes the chart, and returns the tables with the adapters and the failures under them."""
    still_names = ("cold-render", "thumbnails")
    frames = arrange(result for result in results if result["workload"] not in still_names)
    stills = arrange(result for result in results if result["workload"] in still_names)
    parts = []
    if frames:
        parts += ["Milliseconds a frame, and the multiple of Cadre's:", table(frames)]
        if chart_path:
            chart_path.write_text(chart(frames), encoding="utf-8")
    if stills:
        parts += ["Milliseconds a picture on the software driver, and peak memory:", table(stills)]
    notes = [
        f"- {result['renderer']}: {result.get('failure') or 'on ' + result['adapter']}"
        for result in results
        if "failure" in result or "adapter" in result
    ]
    return "\n\n".join([*parts, "\n".join(dict.fromkeys(notes))])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", metavar="RESULTS.jsonl")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg")
    arguments = parser.parse_args()
    lines = [line for file in arguments.files for line in file.read_text().splitlines()]
    print(present([json.loads(line) for line in lines], arguments.chart))


if __name__ == "__main__":
    main()
