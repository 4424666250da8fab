#!/usr/bin/env python3
"""Writes character.glb beside this file: a skinned toy robot with four clips and four colours."""

import itertools
import json
import math
import struct
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Vector = tuple[float, float, float]
Pose = dict[str, Vector]  # Angles about x, y and z for each joint that moves, and "lift".

# The name, the parent and the place at rest. The robot faces +Z, as glTF asks.
JOINTS: list[tuple[str, str, Vector]] = [
    ("hips", "", (0, 0.7, 0)),
    ("chest", "hips", (0, 0.82, 0)),
    ("head", "chest", (0, 1.26, 0)),
]
# The joint, the middle, the half size and the material of each rounded block.
PAINT, METAL, LIGHT = range(3)
BLOCKS: list[tuple[str, Vector, Vector, int]] = [
    ("hips", (0, 0.72, 0), (0.19, 0.1, 0.13), METAL),
    ("chest", (0, 1.02, 0), (0.25, 0.23, 0.17), PAINT),
    ("head", (0, 1.48, 0), (0.27, 0.21, 0.22), PAINT),
    ("head", (0, 1.48, 0.14), (0.21, 0.12, 0.1), METAL),
]
for side, x in (("left", 1), ("right", -1)):
    JOINTS += [
        (f"{side} arm", "chest", (0.33 * x, 1.16, 0)),
        (f"{side} forearm", f"{side} arm", (0.33 * x, 0.92, 0)),
        (f"{side} thigh", "hips", (0.12 * x, 0.66, 0)),
        (f"{side} shin", f"{side} thigh", (0.12 * x, 0.38, 0)),
    ]
    BLOCKS += [
        ("head", (0.09 * x, 1.49, 0.23), (0.03, 0.05, 0.02), LIGHT),
        (f"{side} arm", (0.33 * x, 1.05, 0), (0.06, 0.16, 0.06), METAL),
        (f"{side} forearm", (0.33 * x, 0.79, 0), (0.08, 0.15, 0.08), PAINT),
        (f"{side} thigh", (0.12 * x, 0.52, 0), (0.07, 0.17, 0.07), METAL),
        (f"{side} shin", (0.12 * x, 0.2, 0.02), (0.1, 0.2, 0.12), PAINT),
    ]
NAMES = [name for name, _, _ in JOINTS]
PLACES = {"": (0.0, 0.0, 0.0)} | {name: place for name, _, place in JOINTS}
COLORS: dict[str, Vector] = {
    "Orange": (0.9, 0.25, 0.03),
    "White": (0.8, 0.8, 0.76),
    "Yellow": (0.9, 0.6, 0.04),
    "Red": (0.7, 0.04, 0.04),
}


def idle(t: float) -> Pose:
    sway = math.sin(t)
    return {
        "head": (0, 0.5 * sway, 0),
        "left arm": (0, 0, 0.12 + 0.05 * sway),
        "right arm": (0, 0, -0.12 - 0.05 * sway),
    }


def walk(t: float) -> Pose:
    pose: Pose = {"lift": (0, 0.025 * math.cos(2 * t) - 0.025, 0), "chest": (0.1, 0.15 * math.sin(t), 0)}
    for side, phase in (("left", t), ("right", t + math.pi)):
        pose[f"{side} thigh"] = (-0.6 * math.sin(phase), 0, 0)
        pose[f"{side} shin"] = (0.45 + 0.45 * math.cos(phase), 0, 0)
        pose[f"{side} arm"] = (0.7 * math.sin(phase), 0, 0)
        pose[f"{side} forearm"] = (-0.6, 0, 0)
    return pose


def wave(t: float) -> Pose:
    return {
        "head": (0, 0, 0.15),
        "right arm": (0, 0, -2.1),
        "right forearm": (0, 0, -0.5 + 0.5 * math.sin(t)),
    }


def jump(t: float) -> Pose:
    up = 0.5 - 0.5 * math.cos(t)
    pose: Pose = {"lift": (0, 0.5 * up - 0.08, 0)}
    for side, x in (("left", 1), ("right", -1)):
        pose[f"{side} arm"] = (0, 0, x * (0.2 + 2.2 * up))
        pose[f"{side} thigh"] = (0.5 * (up - 1), 0, x * 0.3 * up)
        pose[f"{side} shin"] = (1 - up, 0, 0)
    return pose


# The name, the seconds, and the pose for a phase from 0 to 2 pi.
CLIPS: list[tuple[str, float, Callable[[float], Pose]]] = [
    ("Idle", 4, idle),
    ("Walk", 0.9, walk),
    ("Wave", 0.7, wave),
    ("Jump", 0.9, jump),
]

binary = bytearray()
views: list[dict[str, Any]] = []
accessors: list[dict[str, Any]] = []


def add_accessor(rows: Sequence[Sequence[float]], code: str = "f") -> int:
    """Stores rows of numbers, each packed by the struct module's `code`."""
    width = len(rows[0])
    data = b"".join(struct.pack(f"<{width}{code}", *row) for row in rows)
    stored = list(zip(*struct.iter_unpack(f"<{width}{code}", data)))
    views.append({"buffer": 0, "byteOffset": len(binary), "byteLength": len(data)})
    binary.extend(data + bytes(-len(data) % 4))
    accessors.append({
        "bufferView": len(views) - 1,
        "componentType": {"f": 5126, "H": 5123, "B": 5121}[code],
        "type": {1: "SCALAR", 16: "MAT4"}.get(width, f"VEC{width}"),
        "count": len(rows),
        "min": [min(column) for column in stored],
        "max": [max(column) for column in stored],
    })
    return len(accessors) - 1


def make_primitive(material: int) -> dict[str, Any]:
    """Each block is eight corners, and each corner three vertices that face along the axes."""
    corners = list(itertools.product((-1, 1), repeat=3))
    keys = [(corner, axis) for corner in corners for axis in range(3)]

    def vertex(corner: Sequence[int], axis: int, *flipped: int) -> int:
        return keys.index((tuple(-c if i in flipped else c for i, c in enumerate(corner)), axis))

    # Every corner gives a cap and half of each of its bevels, and every other one half of each face.
    triangles: list[tuple[int, int, int]] = []
    for corner in corners:
        is_even = math.prod(corner) > 0
        own = [(vertex(corner, 0), vertex(corner, 1), vertex(corner, 2))]
        for a, b, c in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
            own.append((vertex(corner, b), vertex(corner, a), vertex(corner, a if is_even else b, c)))
            if is_even:
                own.append((vertex(corner, a), vertex(corner, a, b), vertex(corner, a, c)))
        triangles += [t if is_even else t[::-1] for t in own]

    positions: list[list[float]] = []
    normals, joints, indices = [], [], []
    for joint, middle, half, _ in (block for block in BLOCKS if block[3] == material):
        indices += [[len(positions) + i] for triangle in triangles for i in triangle]
        bevel = 0.45 * min(half)
        for corner, axis in keys:
            positions.append([middle[i] + corner[i] * (half[i] - bevel * (i != axis)) for i in range(3)])
            normals.append([corner[i] * (i == axis) for i in range(3)])
            joints.append([NAMES.index(joint), 0, 0, 0])
    attributes = {
        "POSITION": add_accessor(positions),
        "NORMAL": add_accessor(normals),
        "JOINTS_0": add_accessor(joints, "B"),
        "WEIGHTS_0": add_accessor([[1, 0, 0, 0]] * len(joints)),
    }
    return {"attributes": attributes, "indices": add_accessor(indices, "H"), "material": material}


def quaternion(angles: Vector) -> list[float]:
    """Turns about z, then y, then x."""
    sx, sy, sz = (math.sin(angle / 2) for angle in angles)
    cx, cy, cz = (math.cos(angle / 2) for angle in angles)
    return [sx * cy * cz + cx * sy * sz, cx * sy * cz - sx * cy * sz,
            cx * cy * sz + sx * sy * cz, cx * cy * cz - sx * sy * sz]


def make_clip(name: str, seconds: float, pose_at: Callable[[float], Pose]) -> dict[str, Any]:
    keys = 16
    times = add_accessor([[seconds * i / keys] for i in range(keys + 1)])
    poses = [pose_at(math.tau * i / keys) for i in range(keys + 1)]
    samplers: list[dict[str, Any]] = []
    channels: list[dict[str, Any]] = []
    for joint in poses[0]:
        if joint == "lift":
            target = {"node": 0, "path": "translation"}
            values = [[p + d for p, d in zip(PLACES["hips"], pose[joint])] for pose in poses]
        else:
            target = {"node": NAMES.index(joint), "path": "rotation"}
            values = [quaternion(pose[joint]) for pose in poses]
        channels.append({"sampler": len(samplers), "target": target})
        samplers.append({"input": times, "output": add_accessor(values)})
    return {"name": name, "samplers": samplers, "channels": channels}


def make_joint(name: str, parent: str, place: Vector) -> dict[str, Any]:
    node = {"name": name, "translation": [round(p - q, 4) for p, q in zip(place, PLACES[parent])]}
    children = [i for i, joint in enumerate(JOINTS) if joint[1] == name]
    return node | ({"children": children} if children else {})


def make_material(color: Vector, **more: Vector) -> dict[str, Any]:
    factors = {"baseColorFactor": [*color, 1], "metallicFactor": 0, "roughnessFactor": 0.4}
    return {"pbrMetallicRoughness": factors} | more


def make_document() -> dict[str, Any]:
    paints = [make_material(color) for color in COLORS.values()]
    trim = [make_material((0.03, 0.035, 0.045)), make_material((0, 0, 0), emissiveFactor=(0.4, 1, 1))]
    primitives = [make_primitive(material) for material in (PAINT, METAL, LIGHT)]
    mappings = [{"material": i + 2 if i else PAINT, "variants": [i]} for i in range(len(paints))]
    primitives[PAINT]["extensions"] = {"KHR_materials_variants": {"mappings": mappings}}
    binds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for _, _, (x, y, z) in JOINTS]
    return {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_materials_variants"],
        "extensions": {"KHR_materials_variants": {"variants": [{"name": name} for name in COLORS]}},
        "scene": 0,
        "scenes": [{"nodes": [0, len(JOINTS)]}],
        "nodes": [make_joint(*joint) for joint in JOINTS] + [{"name": "body", "mesh": 0, "skin": 0}],
        "meshes": [{"primitives": primitives}],
        "materials": paints[:1] + trim + paints[1:],
        "skins": [{"joints": list(range(len(JOINTS))), "inverseBindMatrices": add_accessor(binds)}],
        "animations": [make_clip(*clip) for clip in CLIPS],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(binary)}],
    }


def main() -> None:
    text = json.dumps(make_document(), separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(binary), b"BIN") + binary
    header = struct.pack("<4sII", b"glTF", 2, 12 + len(chunks))
    Path(__file__).with_name("character.glb").write_bytes(header + chunks)


if __name__ == "__main__":
    main()
