"""The peers: how each is built, and the ways in which it draws a field."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from runs import run

SOURCES = Path(__file__).resolve().parent
BUILD_SECONDS = 600


@dataclass(frozen=True)
class Peer:
    build: Callable[[Path], None]  # Into this folder.
    command: Callable[[Path], list[str | Path]]  # Takes a way, a scene and a picture after it.
    ways: dict[str, str]  # The name in the table, by the word on the command line.
    hopeless_from: dict[str, int] = field(default_factory=dict)  # Objects at which a way times out.


def build_osg(folder: Path) -> None:
    libraries = run(["pkg-config", "--cflags", "--libs", "openscenegraph", "egl", "gl"], 10)
    compiler = [os.environ.get("CXX", "c++"), "-std=c++23", "-O2", "-Wl,--as-needed"]
    files: list[str | Path] = [SOURCES / "osg/main.cpp", "-o", folder / "osg-peer"]
    run([*compiler, *files, *libraries.output.split()], BUILD_SECONDS)


def build_three(folder: Path) -> None:
    shutil.copytree(SOURCES / "three", folder, dirs_exist_ok=True)
    run(["npm", "install", "--ignore-scripts", "--no-audit", "--prefix", folder], BUILD_SECONDS)


PEERS = {
    "osg": Peer(
        build_osg,
        lambda folder: [folder / "osg-peer"],
        {"flat": "OpenSceneGraph", "tree": "OpenSceneGraph, spatial tree"},
    ),
    "three": Peer(
        build_three,
        lambda folder: ["node", "--max-old-space-size=8192", folder / "main.js"],
        {
            "mesh": "three.js Mesh",
            "batched": "three.js BatchedMesh",
            "instanced": "three.js InstancedMesh, hand-culled",
        },
        hopeless_from={"mesh": 10**6},
    ),
}
