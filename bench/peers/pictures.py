"""Which pixels a renderer covered, to show that all of them drew the same scene."""

from dataclasses import dataclass
from pathlib import Path

NONZERO_TO_ONE = bytes([0] + [1] * 255)


@dataclass(frozen=True)
class Coverage:
    bits: int  # One set bit for each pixel that is not black.
    pixel_count: int

    def share(self) -> float:
        return self.bits.bit_count() / self.pixel_count

    def agreement(self, other: "Coverage") -> float:
        return 1 - (self.bits ^ other.bits).bit_count() / self.pixel_count


def read_coverage(path: Path, pixel_count: int) -> Coverage:
    """Reads a PPM file or an RGBA NumPy array. In both, the pixels end the file."""
    channels = 4 if path.suffix == ".npy" else 3
    lit = path.read_bytes()[-channels * pixel_count :].translate(NONZERO_TO_ONE)
    red, green, blue = (int.from_bytes(lit[i::channels], "little") for i in range(3))
    return Coverage(red | green | blue, pixel_count)
