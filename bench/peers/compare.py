#!/usr/bin/env python3
"""Runs Cadre beside its peers on the same scenes, and prints the table.

A peer that is not installed is reported and left out. The status is 1 if Cadre fails, or if a peer
draws another picture.
"""

import argparse
import json
import math
import os
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from peers import PEERS
from pictures import Coverage, read_coverage
from present import present
from runs import CADRE, Failure, Result, run
from stills import compare_stills

COLUMNS = "static:1k static:100k static:1M moving:100k moving:1M mixed:100k blended:100k".split()
GROUPS = ["cadre", *PEERS, "f3d"]

# Rasterisers differ along edges, and detail levels move an outline by up to a pixel.
LEAST_AGREEMENT = 0.95
WRONG_PICTURE = "drew another picture"


def parse_column(text: str) -> tuple[str, int]:
    match = re.fullmatch(r"(static|moving|mixed|blended):([1-9]\d*)([kM]?)", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text} is not like static:100k")
    return match[1], int(match[2]) * {"": 1, "k": 10**3, "M": 10**6}[match[3]]


def parse_size(text: str) -> tuple[int, int]:
    width, height = text.split("x")
    return int(width), int(height)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, default=Path("build"), help="Cadre's build folder (build)")
    add("--deps", type=Path, default=Path(".deps"), help="its dependencies (.deps)")
    add("--out", type=Path, help="for results.jsonl, chart.svg and the pictures (BUILD/compare)")
    add("--only", nargs="+", choices=GROUPS, default=GROUPS)
    add("--columns", nargs="+", type=parse_column, default=list(map(parse_column, COLUMNS)))
    add("--size", type=parse_size, default=(1920, 1080), metavar="WxH")
    add("--frames", default="200", help="time at most this many frames (200)")
    add("--seconds", default="1", help="and for this long, once there are 3 (1)")
    add("--limit", type=float, default=60, help="seconds after which a run is stopped (60)")
    add("--budget", type=float, default=86400, help="seconds after which no run is started")
    add("--models", nargs="+", type=Path, default=[], help="GLB files to render beside f3d")
    add("--no-build", action="store_true", help="use the peers that are in BUILD/peers")
    add("--json", action="store_true", help="print a line for each result in place of the table")
    arguments = parser.parse_args()
    arguments.out = arguments.out or arguments.build / "compare"
    arguments.deadline = time.monotonic() + arguments.budget
    return arguments


class Column:
    """One scene, which every renderer draws and then saves a picture of."""

    def __init__(self, arguments: argparse.Namespace, workload: str, count: int) -> None:
        self.arguments = arguments
        self.heading: Result = {"workload": workload, "count": count}
        self.stem: Path = arguments.out / f"{workload}-{count}"
        self.reference: Coverage | None = None
        self.bench = [arguments.build / "bin/cadre-bench", workload, str(count)]
        self.bench += ["--size", "{}x{}".format(*arguments.size)]
        self.bench += ["--frames", arguments.frames, "--seconds", arguments.seconds]

    def compare_picture(self, picture: Path) -> Result:
        width, height = self.arguments.size
        coverage = read_coverage(picture, width * height)
        self.reference = self.reference or coverage
        agreement = coverage.agreement(self.reference)
        if agreement < LEAST_AGREEMENT:
            raise Failure(f"{WRONG_PICTURE}: {agreement:.1%} of {picture} agrees with the first")
        return {"coverage": round(coverage.share(), 4), "agreement": round(agreement, 4)}

    def time(
        self, renderer: str, command: list[str | Path], picture: Path, environment: dict[str, str]
    ) -> Result:
        result: Result = {"renderer": renderer, **self.heading}
        try:
            seconds_left = self.arguments.deadline - time.monotonic()
            if seconds_left <= 0:
                raise Failure("the budget of time was spent")
            limit = min(self.arguments.limit, seconds_left)
            output = run([*command, picture], limit, environment).output
            figures: Result = json.loads(output.splitlines()[-1])
            return result | figures | self.compare_picture(picture)
        except Failure as failure:
            return result | {"failure": str(failure)}

    def results(self, peers: list[str]) -> Iterator[Result]:
        if "cadre" in self.arguments.only:
            command = [*self.bench, "--json", "--screenshot"]
            yield self.time(CADRE, command, Path(f"{self.stem}-cadre.npy"), {})
        scene = self.stem.with_suffix(".scene")
        run([*self.bench, "--export", scene], 600)
        for name in peers:
            peer = PEERS[name]
            program = peer.command(self.arguments.build / "peers" / name)
            environment = vulkan_loader(self.arguments.deps) if name == "three" else {}
            for way, renderer in peer.ways.items():
                if self.heading["count"] >= peer.hopeless_from.get(way, math.inf):
                    yield {"renderer": renderer, **self.heading, "failure": "not run: too slow"}
                    continue
                picture = Path(f"{self.stem}-{name}-{way}.ppm")
                yield self.time(renderer, [*program, way, scene], picture, environment)
        scene.unlink()


def vulkan_loader(deps: Path) -> dict[str, str]:
    """Gives Dawn the loader that Cadre uses, and so the same drivers."""
    folders = [os.environ.get("LD_LIBRARY_PATH", ""), str(deps.resolve() / "lib")]
    return {"LD_LIBRARY_PATH": os.pathsep.join(filter(None, folders))}


def ready_peers(arguments: argparse.Namespace) -> Iterator[str]:
    for name in filter(arguments.only.__contains__, PEERS):
        folder = arguments.build / "peers" / name
        try:
            if not arguments.no_build:
                folder.mkdir(parents=True, exist_ok=True)
                PEERS[name].build(folder)
            yield name
        except Failure as failure:
            print(f"Leaving {name} out: {failure}", file=sys.stderr)


def all_results(arguments: argparse.Namespace) -> Iterator[Result]:
    peers = list(ready_peers(arguments))
    if peers or "cadre" in arguments.only:
        for workload, count in arguments.columns:
            yield from Column(arguments, workload, count).results(peers)
    if "f3d" in arguments.only:
        yield from compare_stills(
            arguments.build / "bin", arguments.deps, arguments.models, arguments.out
        )


def is_fatal(result: Result) -> bool:
    failure: str = result.get("failure", "")
    return bool(failure) and (result["renderer"] == CADRE or failure.startswith(WRONG_PICTURE))


def main() -> int:
    arguments = parse_arguments()
    arguments.out.mkdir(parents=True, exist_ok=True)
    results = []
    with (arguments.out / "results.jsonl").open("w") as file:
        for result in all_results(arguments):
            results.append(result)
            print(json.dumps(result), file=file, flush=True)
            if arguments.json:
                print(json.dumps(result), flush=True)
            else:
                print("Ran {renderer} on {workload} {count}".format(**result), file=sys.stderr)
    tables = present(results, arguments.out / "chart.svg")
    if not arguments.json:
        print(f"{tables}\n\nThe figures, the chart and the pictures are in {arguments.out}")
    return int(any(map(is_fatal, results)))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failure, OSError) as error:
        sys.exit(f"compare.py: {error}")
