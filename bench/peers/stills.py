"""`cadre render` beside f3d, both on the software driver: one cold picture, then a batch."""

import os
import shutil
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from runs import CADRE, Failure, Finished, Result, run

COLD_SIDE, COLD_ROUNDS = 1024, 5
THUMBNAIL_SIDE, THUMBNAILS = 256, 200
LIMIT_SECONDS = 600


@contextmanager
def virtual_display() -> Iterator[dict[str, str]]:
    """One X server for all of f3d's runs, so that its start counts against none of them."""
    if not shutil.which("Xvfb"):
        raise Failure("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            yield {"DISPLAY": f":{server.stdout.readline().decode().strip()}"}
        finally:
            server.terminate()


def run_f3d(display: dict[str, str], model: Path, side: int, picture: Path) -> Finished:
    options = ["--dry-run", f"--resolution={side},{side}", f"--output={picture}"]
    return run(["f3d", model, *options], LIMIT_SECONDS, display)


def median_of_rounds(render: Callable[[], Finished]) -> Result:
    render()  # To bring the program into the file cache.
    rounds = [render() for _ in range(COLD_ROUNDS)]
    return {
        "frame_ms": statistics.median(each.wall_ms for each in rounds),
        "peak_mib": statistics.median(each.peak_mib for each in rounds),
    }


def time_cadre(program: Path, deps: Path, files: list[Path], out: Path) -> Iterator[Result]:
    drivers = os.pathsep.join(map(str, deps.glob("share/vulkan/icd.d/lvp_icd.*.json")))

    def render(side: int, *words: str | Path) -> Finished:
        command: list[str | Path] = [program, "render", "--size", f"{side}x{side}", *words]
        return run(command, LIMIT_SECONDS, {"VK_DRIVER_FILES": drivers})

    yield median_of_rounds(partial(render, COLD_SIDE, files[0], "-o", out / "cold-cadre.png"))
    with tempfile.TemporaryDirectory() as pictures:
        batch = render(THUMBNAIL_SIDE, *files, "--out-dir", pictures)
    yield {"frame_ms": batch.wall_ms / len(files), "peak_mib": batch.peak_mib}


def time_f3d(files: list[Path], out: Path) -> Iterator[Result]:
    with virtual_display() as display:
        render = partial(run_f3d, display)
        yield median_of_rounds(partial(render, files[0], COLD_SIDE, out / "cold-f3d.png"))
        # A process remembers nothing of the last, so each distinct file is timed once.
        models = {file.resolve() for file in files}
        runs = {model: render(model, THUMBNAIL_SIDE, out / "thumbnail-f3d.png") for model in models}
    yield {
        "frame_ms": statistics.mean(runs[file.resolve()].wall_ms for file in files),
        "peak_mib": max(each.peak_mib for each in runs.values()),
    }


def compare_stills(programs: Path, deps: Path, models: list[Path], out: Path) -> Iterator[Result]:
    """The first of `models` makes the cold picture, and all of them in turn fill the batch."""
    if not models:
        models = [out / "models.glb", out / "characters.glb"]
        for model in models:
            run([programs / "cadre-bench", model.stem, "--export", model], LIMIT_SECONDS)
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{i}.glb") for i in range(THUMBNAILS)]
        for i, file in enumerate(files):
            file.symlink_to(models[i % len(models)].resolve())
        timers = {
            CADRE: time_cadre(programs / "cadre", deps, files, out),
            "f3d": time_f3d(files, out),
        }
        for renderer, figures in timers.items():
            failure = ""
            for workload, count in (("cold-render", 1), ("thumbnails", THUMBNAILS)):
                result: Result = {"renderer": renderer, "workload": workload, "count": count}
                try:
                    yield result | next(figures, {"failure": failure})
                except Failure as error:
                    failure = str(error)
                    yield result | {"failure": failure}
