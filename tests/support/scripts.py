"""What the tests that are Python scripts share: the build's paths, commands and pictures."""

import os
import re
import struct
import subprocess
import tempfile
import unittest
import zlib
from collections.abc import Mapping
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TEST_BUILD_DIR", SOURCE / "build")).resolve()
HEADERS = sorted((SOURCE / "include/cadre").glob("*.h"))


def configured(name: str) -> str:
    """A value from the build's CMake cache."""
    found = re.search(rf"^{name}:\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE)
    assert found, f"the build has no {name}"
    return found[1]


def run(*words: object, cwd: Path | None = None, env: Mapping[str, str] | None = None,
        stdin: str = "", status: int = 0) -> str:
    """Returns all that a command prints, and fails unless it exits with `status`."""
    command = [str(word) for word in words]
    result = subprocess.run(command, cwd=cwd, env=env, input=stdin, text=True, check=False,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert result.returncode == status, (
        f"{' '.join(command)} exited with {result.returncode}:\n{result.stdout}")
    return result.stdout


def compile_only(source: str, standard: str, *flags: str) -> None:
    """Fails unless `source` compiles against the public headers without a warning."""
    compiler, language = ("CXX", "c++") if "++" in standard else ("C", "c")
    run(configured(f"CMAKE_{compiler}_COMPILER"), f"-std={standard}", "-fsyntax-only", "-Werror",
        "-Wall", "-Wextra", "-Wpedantic", *flags, "-I", SOURCE / "include",
        "-isystem", configured("CADRE_DEPS_INCLUDE"), "-x", language, "-", stdin=source)


def paeth(left: int, above: int, corner: int) -> int:
    return min(left, above, corner, key=lambda value: abs(left + above - corner - value))


def middle_pixel(path: Path) -> tuple[int, ...]:
    """The red, green, blue and alpha in the middle of an 8-bit RGBA PNG."""
    data = path.read_bytes()
    width, height, depth, kind = struct.unpack_from(">IIBB", data, 16)
    assert (depth, kind) == (8, 6), f"{path} is not 8-bit RGBA"
    packed, offset = b"", 8
    while offset < len(data):
        size, name = struct.unpack_from(">I4s", data, offset)
        packed += data[offset + 8:offset + 8 + size] if name == b"IDAT" else b""
        offset += size + 12
    rows, stride, used = zlib.decompress(packed), 1 + 4 * width, 4 * (width // 2 + 1)
    above = [0] * (4 + used)
    for start in range(0, stride * (height // 2 + 1), stride):
        row, method = [0] * 4, rows[start]
        for i, value in enumerate(rows[start + 1:start + 1 + used]):
            left, up = row[i], above[i + 4]
            guess = paeth(left, up, above[i]) if method == 4 else (0, left, up, (left + up) // 2)[method]
            row.append((value + guess) % 256)
        above = row
    return tuple(above[-4:])


class ScratchTest(unittest.TestCase):
    """Gives each test an empty folder outside the checkout."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="cadre-test-")
        self.addCleanup(folder.cleanup)
        self.scratch = Path(folder.name).resolve()

    def assert_shows_green(self, path: Path) -> None:
        red, green, blue, alpha = middle_pixel(path)
        self.assertTrue(green > 200 and max(red, blue) < 80 and alpha == 255, (red, green, blue))
