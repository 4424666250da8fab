"""Unprojects the views that views_test.c has drawn, and checks that they land on its two squares."""

import json
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

# By node number: the middle, the normal and half the side.
SQUARES = {
    1: (np.array([10.0, 0, 0]), np.array([0.0, 0, 1]), 1.0),
    2: (np.array([10.5, 0.25, -2]), np.array([1.0, 0, 0]), 1.0),
}


def unproject(depth: NDArray[np.float32], camera: dict[str, Any]) -> NDArray[np.float64]:
    rows, columns = np.indices(depth.shape) + 0.5
    rays = np.stack([columns, rows, np.ones_like(depth)], -1) @ np.linalg.inv(camera["intrinsics"]).T
    if camera["projection"] == "perspective":
        rays *= depth[..., None]
    rays[..., 2] = depth
    pose = np.array(camera["world_from_camera"])
    return np.asarray(rays @ pose[:3, :3].T + pose[:3, 3])


def check_view(number: int) -> set[int]:
    depth, normals, ids = (np.load(f"{name}-{number:04}.npy") for name in ("depth", "normals", "ids"))
    with open(f"camera-{number:04}.json", encoding="ascii") as file:
        camera = json.load(file)
    assert depth.dtype == np.float32 and depth.shape == (camera["height"], camera["width"])
    assert normals.dtype == np.float32 and normals.shape == (*depth.shape, 4)
    assert ids.dtype == np.uint32 and np.array_equal(ids > 0, depth > 0)
    assert not ids[[0, -1], :].any() and not ids[:, [0, -1]].any(), "the model is cut off"
    points = unproject(depth, camera)
    for node, (middle, normal, half) in SQUARES.items():
        offsets = points[ids == node] - middle
        assert np.all(np.abs(offsets @ normal) < 1e-3), f"view {number} misses node {node}"
        assert np.all(np.abs(offsets) < half + 1e-2)
        assert np.allclose(np.abs(normals[ids == node][:, :3] @ normal), 1, atol=1e-2)
    return set(np.unique(ids))


if __name__ == "__main__":
    seen = set().union(*(check_view(number) for number in range(int(sys.argv[1]))))
    assert seen == {0, *SQUARES}, seen
