"""What the parts of the comparison share: a result, and running a program for one."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# One line of results.jsonl: `renderer`, `workload` and `count`, then figures or a `failure`.
Result = dict[str, Any]

CADRE = "Cadre"


class Failure(Exception):
    """Why one renderer has no figure. The comparison goes on without it."""


@dataclass(frozen=True)
class Finished:
    output: str
    wall_ms: float
    peak_mib: float


def run(
    command: Sequence[str | Path],
    limit_seconds: float,
    environment: Mapping[str, str] | None = None,
) -> Finished:
    name = Path(command[0]).name
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        try:
            process = subprocess.Popen(
                command, stdout=output, stderr=errors, env={**os.environ, **(environment or {})}
            )
        except FileNotFoundError:
            raise Failure(f"{name} is not installed") from None
        timer = threading.Timer(limit_seconds, process.kill)
        timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            timer.cancel()
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if seconds >= limit_seconds:
            raise Failure(f"timed out after {limit_seconds:g} s")
        output.seek(0)
        errors.seek(0)
        if process.returncode != 0:
            message = " ".join(errors.read().split())[:400]
            raise Failure(f"{name} ended with status {process.returncode}: {message}")
        return Finished(output.read(), 1e3 * seconds, usage.ru_maxrss / 1024)
